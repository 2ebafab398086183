package dev.plumbline.testing;

import dev.plumbline.db.Endpoint;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/**
 * The one real PostgreSQL server that a test run shares. With {@code -Dtest.server=HOST:PORT} the tests use that
 * server instead, as its superuser {@code postgres}, whose password is in {@code PGPASSWORD}.
 */
public final class TestServer {

    private static final String ADDRESS =
            System.getProperty("test.server", "").isEmpty() ? start() : System.getProperty("test.server");

    private TestServer() {}

    public static Endpoint endpoint(String database) {
        return new Endpoint("jdbc:postgresql://" + ADDRESS + "/" + database, Map.of())
                .as("postgres", System.getenv().getOrDefault("PGPASSWORD", "postgres"));
    }

    private static String start() {
        try {
            EmbeddedPostgres server = EmbeddedPostgres.builder()
                    .setServerConfig("timezone", "America/St_Johns")
                    .setServerConfig("full_page_writes", "off")
                    .start();
            return "localhost:" + server.getPort();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
