package dev.plumbline.app.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.workspace.ConnectionTest.Outcome;
import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Schema;
import dev.plumbline.testing.PrivateServer;
import dev.plumbline.testing.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectionOutcomesTest {

    @TempDir
    Path folder;

    @Test
    void tellsLoginsAndSchemasApart() {
        try (var test = TestDatabase.empty()) {
            Endpoint owner = test.endpoint();
            assertOutcome(owner, Outcome.SCHEMA_MISSING, "plumbline migrate");
            assertOutcome(owner.with("password", "guess"), Outcome.WRONG_PASSWORD, "password for postgres is wrong");
            assertOutcome(new Endpoint(owner.url(), Map.of("user", "postgres")), Outcome.WRONG_PASSWORD, "asks for");
            assertOutcome(new Endpoint(owner.url() + "x", owner.properties()), Outcome.UNKNOWN_DATABASE, "no database");

            test.sql("CREATE SCHEMA plumbline; CREATE TABLE plumbline.schema_history AS SELECT '" + Schema.VERSION
                    + "'::text AS version, true AS success");
            assertOutcome(owner, Outcome.READY, "as postgres");
            assertOutcome(test.login(), Outcome.NO_ROLE, "plumbline_support");
            test.sql("UPDATE plumbline.schema_history SET version = '9999'");
            assertOutcome(owner, Outcome.SCHEMA_NEWER, "Install the current release");
            test.sql("UPDATE plumbline.schema_history SET version = '-1'");
            assertOutcome(owner, Outcome.SCHEMA_OLDER, "upgrade");
        }
    }

    @Test
    void aClosedPortIsUnreachable() throws IOException {
        int port;
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }
        assertOutcome(
                DatabaseUrl.parse("postgresql://127.0.0.1:" + port + "/db", Map.of()),
                Outcome.UNREACHABLE,
                "127.0.0.1:" + port);
    }

    @Test
    void readsThePasswordFromPgpass() throws IOException {
        try (var test = TestDatabase.empty()) {
            String user = test.login().properties().get("user");
            Path pgpass = folder.resolve("pgpass");
            PrivateFiles.write(pgpass, "*:*:" + test.name() + ":" + user + ":secret\n");
            System.setProperty("org.postgresql.pgpassfile", pgpass.toString());
            try {
                assertThat(ConnectionTest.signIn(
                                        DatabaseUrl.parse(test.endpoint().url() + "?user=" + user, Map.of()))
                                .message())
                        .endsWith("as " + user + ".");
            } finally {
                System.clearProperty("org.postgresql.pgpassfile");
            }
        }
    }

    @Test
    void aRemoteServersDefaultsAcceptOnlyATrustedCertificateThatNamesTheHost() throws Exception {
        Path certificate = certificate("server");
        Path stranger = certificate("stranger");
        var files = Map.of(
                "ssl_cert_file", certificate.toString(),
                "ssl_key_file", folder.resolve("server.key").toString());
        try (var server = PrivateServer.start(files)) {
            assertOutcome(asIfRemote(server, certificate), Outcome.NO_TLS, "does not offer TLS");

            try (var database = Database.open(server.endpoint(), Database.Use.COMMAND);
                    var connection = database.dataSource().getConnection();
                    var statement = connection.createStatement()) {
                statement.execute("ALTER SYSTEM SET ssl = on");
            }
            server.stop();
            server.restart();

            Endpoint trusting = asIfRemote(server, certificate);
            assertOutcome(trusting, Outcome.SCHEMA_MISSING, "migrate");
            assertOutcome(asIfRemote(server, stranger), Outcome.BAD_CERTIFICATE, "CA file");
            assertOutcome(asIfRemote(server, null), Outcome.BAD_CERTIFICATE, "CA file");
            assertOutcome(asIfRemote(server, folder.resolve("absent.pem")), Outcome.BAD_CERTIFICATE, "CA file");
            assertOutcome(
                    new Endpoint(trusting.url().replace("127.0.0.1", "localhost"), trusting.properties()),
                    Outcome.BAD_CERTIFICATE,
                    "names this host");

            // The certificate does not name localhost, so these check its authority and nothing else.
            for (Profile.Tls tls : List.of(Profile.Tls.VERIFIED_CA, Profile.Tls.UNVERIFIED)) {
                assertOutcome(saved(server, tls, certificate.toString()), Outcome.SCHEMA_MISSING, "migrate");
                assertOutcome(saved(server, tls, stranger.toString()), Outcome.BAD_CERTIFICATE, "CA file");
            }
            assertOutcome(saved(server, Profile.Tls.UNVERIFIED, null), Outcome.SCHEMA_MISSING, "migrate");
            String require = server.endpoint().url() + "?user=postgres&sslmode=require&sslrootcert=";
            var password = Map.of("PGPASSWORD", server.endpoint().properties().get("password"));
            assertOutcome(DatabaseUrl.parse(require + certificate, password), Outcome.SCHEMA_MISSING, "migrate");
            assertOutcome(DatabaseUrl.parse(require + stranger, password), Outcome.BAD_CERTIFICATE, "CA file");
            assertOutcome(
                    DatabaseUrl.parse(require + "none.pem", password), Outcome.BAD_CERTIFICATE, "none.pem is missing");
        }
    }

    private static Endpoint saved(PrivateServer server, Profile.Tls tls, String caFile) {
        int port = URI.create(server.endpoint().url().replace("jdbc:", "")).getPort();
        return new Profile(
                        "p", "red", "localhost", port, "plumbline", "postgres", tls, caFile, false, null, false, null)
                .endpoint(server.endpoint().properties().get("password"));
    }

    /** The settings that a remote host gets, aimed at the test's own server. */
    private static Endpoint asIfRemote(PrivateServer server, Path caFile) {
        String query = caFile == null ? "" : "?sslrootcert=" + caFile;
        var properties = new HashMap<>(DatabaseUrl.parse("postgresql://db.example.com/billing" + query, Map.of())
                .properties());
        properties.putAll(server.endpoint().properties());
        return new Endpoint(server.endpoint().url(), properties);
    }

    private Path certificate(String name) throws Exception {
        Path store = folder.resolve(name + ".p12");
        var keytool = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        keytool.command()
                .addAll(List.of(("-genkeypair -alias key -keyalg EC -storepass changeit -startdate -1d"
                                + " -ext SAN=IP:127.0.0.1 -dname CN=" + name + " -keystore " + store.getFileName())
                        .split(" ")));
        assertThat(keytool.directory(folder.toFile()).start().waitFor()).isZero();
        char[] password = "changeit".toCharArray();
        KeyStore keys = KeyStore.getInstance(store.toFile(), password);
        pem(name + ".key", "PRIVATE KEY", keys.getKey("key", password).getEncoded());
        return pem(name + ".pem", "CERTIFICATE", keys.getCertificate("key").getEncoded());
    }

    private Path pem(String name, String kind, byte[] content) throws IOException {
        Path file = folder.resolve(name);
        PrivateFiles.write(
                file,
                "-----BEGIN %s-----\n%s\n-----END %s-----\n"
                        .formatted(kind, Base64.getMimeEncoder().encodeToString(content), kind));
        return file;
    }

    private static void assertOutcome(Endpoint endpoint, Outcome outcome, String advice) {
        ConnectionTest result = ConnectionTest.of(endpoint);
        assertThat(result.outcome()).as(result.message()).isEqualTo(outcome);
        assertThat(result.message()).contains(advice);
    }
}
