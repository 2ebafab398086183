package dev.plumbline.testing;

import dev.plumbline.app.workspace.Home;
import dev.plumbline.db.Endpoint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * The one real PostgreSQL server that a test run shares. With {@code -Dtest.server=HOST:PORT} the tests use that
 * server instead, as its superuser {@code postgres}, whose password is in {@code PGPASSWORD}.
 */
public final class TestServer {

    private static final String GIVEN = System.getProperty("test.server", "");
    private static PrivateServer own;

    private TestServer() {}

    public static synchronized Endpoint endpoint(String database) {
        if (!GIVEN.isEmpty()) {
            return new Endpoint("jdbc:postgresql://" + GIVEN + "/" + database, Map.of())
                    .as("postgres", System.getenv().getOrDefault("PGPASSWORD", "postgres"));
        }
        if (own == null) {
            own = PrivateServer.start(Map.of("full_page_writes", "off", "max_connections", "300"));
            Runtime.getRuntime().addShutdownHook(new Thread(own::close));
        }
        return own.endpoint(database);
    }

    /** A home whose local servers use the programs that the tests have unpacked already, which saves seconds. */
    public static Home home(Path folder) {
        Home home = Home.at(folder);
        try {
            Files.createSymbolicLink(home.path().resolve("runtime"), PrivateServer.programs());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return home;
    }
}
