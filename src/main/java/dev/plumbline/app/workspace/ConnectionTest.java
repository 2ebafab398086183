package dev.plumbline.app.workspace;

import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import dev.plumbline.db.Schema;
import java.io.File;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** What came of trying a connection, and a sentence that says what to do about it. */
public record ConnectionTest(Outcome outcome, String message) {

    public enum Outcome {
        READY,
        UNREACHABLE,
        NO_TLS,
        BAD_CERTIFICATE,
        WRONG_PASSWORD,
        REFUSED,
        UNKNOWN_DATABASE,
        NO_ROLE,
        SCHEMA_MISSING,
        /** It has no Plumbline schema, but tables that a mapping could describe. */
        UNKNOWN_TABLES,
        SCHEMA_OLDER,
        SCHEMA_NEWER,
        SOURCE_UNUSABLE
    }

    /** Signs in, and checks the login's role and the schema's version. Changes nothing. */
    public static ConnectionTest of(Endpoint endpoint) {
        ConnectionTest signIn = signIn(endpoint);
        if (!signIn.ready()) {
            return signIn;
        }
        try (Database database = Database.open(endpoint, Database.Use.CONSOLE)) {
            Outcome outcome =
                    switch (Schema.state(database)) {
                        case CURRENT -> Outcome.READY;
                        case MISSING -> Outcome.SCHEMA_MISSING;
                        case OLDER -> Outcome.SCHEMA_OLDER;
                        case NEWER -> Outcome.SCHEMA_NEWER;
                    };
            try {
                Schema.require(database);
                return signIn;
            } catch (Problem advice) {
                return new ConnectionTest(outcome, advice.getMessage());
            }
        } catch (Problem problem) {
            return new ConnectionTest(
                    problem.kind() == Problem.Kind.DENIED ? Outcome.NO_ROLE : Outcome.UNREACHABLE,
                    problem.getMessage());
        }
    }

    /** Only signs in. */
    public static ConnectionTest signIn(Endpoint endpoint) {
        var properties = new Properties();
        properties.setProperty("ApplicationName", "Plumbline connection test");
        properties.setProperty("connectTimeout", "5");
        properties.setProperty("socketTimeout", "10");
        properties.putAll(endpoint.properties());
        try (var connection = DriverManager.getConnection(endpoint.url(), properties)) {
            var server = connection.getMetaData();
            return new ConnectionTest(
                    Outcome.READY,
                    "Connected to PostgreSQL " + server.getDatabaseMajorVersion() + " as " + server.getUserName()
                            + ".");
        } catch (SQLException failure) {
            LoggerFactory.getLogger(ConnectionTest.class).info("Could not connect to {}", endpoint, failure);
            return explain(endpoint, failure);
        }
    }

    private static ConnectionTest explain(Endpoint endpoint, SQLException failure) {
        String state = Objects.requireNonNullElse(failure.getSQLState(), "");
        String server = endpoint.url().replaceFirst(".*//([^/]*)/.*", "$1");
        String user = endpoint.properties().getOrDefault("user", "this user");
        if (state.equals("28P01")) {
            return new ConnectionTest(
                    Outcome.WRONG_PASSWORD, "The password for " + user + " is wrong, or there is no such login.");
        }
        if (state.equals("3D000")) {
            return new ConnectionTest(
                    Outcome.UNKNOWN_DATABASE, "The server at " + server + " has no database of that name.");
        }
        if (causes(failure).anyMatch(ConnectionTest::isNetworkFailure) || state.equals("08001")) {
            return new ConnectionTest(
                    Outcome.UNREACHABLE,
                    "No " + wanted(endpoint) + " server answers at " + server
                            + ". Check the host, the port and your network.");
        }
        // The driver gives these causes one SQLSTATE and translates its messages, so only their origin tells them
        // apart.
        if (thrownIn(failure, frame -> frame.getClassName().startsWith("org.postgresql.ssl."))) {
            String authority = endpoint.properties().get("sslrootcert");
            if (authority != null && !new File(authority).canRead()) {
                return new ConnectionTest(
                        Outcome.BAD_CERTIFICATE, "The CA file " + authority + " is missing or cannot be read.");
            }
            return new ConnectionTest(
                    Outcome.BAD_CERTIFICATE,
                    "The certificate of " + server + " could not be verified. Check the CA file (sslrootcert in a"
                            + " URL), and that the certificate is current and names this host.");
        }
        if (state.equals("08004")) {
            return thrownIn(failure, frame -> frame.getMethodName().equals("enableSSL"))
                    ? new ConnectionTest(
                            Outcome.NO_TLS,
                            "The server at " + server + " does not offer TLS. Turn it on there or, on a network that"
                                    + " you trust, connect with TLS off (sslmode=disable in a URL).")
                    : new ConnectionTest(Outcome.WRONG_PASSWORD, "The server asks for the password of " + user + ".");
        }
        Problem problem = Problem.of(failure);
        return new ConnectionTest(
                problem.kind() == Problem.Kind.UNREACHABLE ? Outcome.UNREACHABLE : Outcome.REFUSED,
                problem.getMessage());
    }

    private static String wanted(Endpoint endpoint) {
        return switch (endpoint.properties().getOrDefault("targetServerType", "any")) {
            case "primary" -> "primary PostgreSQL";
            case "secondary" -> "standby PostgreSQL";
            default -> "PostgreSQL";
        };
    }

    private static boolean isNetworkFailure(Throwable cause) {
        return cause instanceof SocketException
                || cause instanceof SocketTimeoutException
                || cause instanceof UnknownHostException;
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
    }

    private static boolean thrownIn(Throwable failure, Predicate<StackTraceElement> place) {
        return Arrays.stream(failure.getStackTrace()).anyMatch(place);
    }

    public boolean ready() {
        return outcome == Outcome.READY;
    }
}
