package dev.plumbline.app.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.internal.Sql;
import dev.plumbline.testing.PrivateServer;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SeveralHostsTest {

    @AutoClose
    private static final PrivateServer PRIMARY = PrivateServer.start();

    @AutoClose
    private static final PrivateServer STANDBY = PRIMARY.replica();

    @ParameterizedTest
    @CsvSource({
        "'', false, false",
        "any, true, false",
        "read-write, false, false",
        "primary, false, false",
        "read-only, true, true",
        "standby, true, true",
        "prefer-standby, true, true"
    })
    void takesThePrimaryUnlessAskedForAnother(String wanted, String standbyFirst, String primaryFirst) {
        String query = wanted.isEmpty() ? "" : "?target_session_attrs=" + wanted;

        assertThat(isStandby(url(address(STANDBY) + "," + address(PRIMARY), query)))
                .isEqualTo(standbyFirst);
        assertThat(isStandby(url(address(PRIMARY) + "," + address(STANDBY), query)))
                .isEqualTo(primaryFirst);
    }

    @Test
    void saysWhenNoServerIsOfTheKindAskedFor() {
        assertThat(ConnectionTest.signIn(url(address(STANDBY), "?target_session_attrs=read-write"))
                        .message())
                .startsWith("No primary PostgreSQL server answers");
    }

    @Test
    void aPoolReturnsToThePrimaryAfterItsOutage() {
        Endpoint both = url(address(PRIMARY) + "," + address(STANDBY), "?hostRecheckSeconds=0");
        Sql write = Sql.of("CREATE TABLE written ()");
        PRIMARY.stop();
        try (var database = Database.open(both, Database.Use.WORKER)) {
            assertThatThrownBy(() -> database.execute(write)).hasMessageContaining("standby");
            assertThat(database.now()).isNotNull();

            PRIMARY.restart();

            await().ignoreExceptions().untilAsserted(() -> database.execute(write));
        } finally {
            PRIMARY.restart();
        }
    }

    private static String address(PrivateServer server) {
        return URI.create(server.endpoint().url().replace("jdbc:", "")).getAuthority();
    }

    private static Endpoint url(String hosts, String query) {
        return DatabaseUrl.parse(
                "postgresql://postgres@" + hosts + "/plumbline" + query,
                Map.of("PGPASSWORD", PRIMARY.endpoint().properties().get("password")));
    }

    private static String isStandby(Endpoint endpoint) {
        try (var database = Database.open(endpoint, Database.Use.COMMAND)) {
            return database.read(Sql.of("SELECT pg_is_in_recovery()::text")::texts)
                    .get(0);
        }
    }
}
