package dev.plumbline.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.PGProperty;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/**
 * Reads a database URL in JDBC's form or in psql's. No error quotes any part of it: in a mistyped URL, any part may be
 * a piece of the password.
 */
public final class DatabaseUrl {

    private static final Pattern URL = Pattern.compile("(?<jdbc>jdbc:)?postgres(?:ql)?://"
            + "(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?(?<hosts>[^@/?]*)"
            + "(?:/(?<database>[^@/?&;=]*))?(?:\\?(?<query>.*))?");
    private static final Pattern HOST =
            Pattern.compile("(?<name>[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?<port>\\d{1,5}))?");
    private static final Pattern THIS_MACHINE = Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");
    private static final Set<String> TLS_MODES =
            Set.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full");
    /** These would send the connection to another host than the one whose need of TLS was judged. */
    private static final Set<String> REDIRECTING = Set.of("PGHOST", "PGPORT", "PGDBNAME", "service");

    private static final Map<String, String> DRIVER_NAMES = Map.of(
            "application_name", "ApplicationName",
            "connect_timeout", "connectTimeout",
            "channel_binding", "channelBinding",
            "gssencmode", "gssEncMode",
            "sslnegotiation", "sslNegotiation");

    private DatabaseUrl() {}

    /** With no password in the URL or in {@code PGPASSWORD}, the driver looks in {@code .pgpass} when it connects. */
    public static Endpoint parse(String text, Map<String, String> environment) {
        Matcher url = URL.matcher(text.strip());
        if (!url.matches()) {
            throw malformed();
        }
        var properties = new HashMap<String, String>();
        properties.put("user", environment.getOrDefault("PGUSER", System.getProperty("user.name")));
        if (!environment.getOrDefault("PGPASSWORD", "").isEmpty()) {
            properties.put("password", environment.getOrDefault("PGPASSWORD", ""));
        }
        for (String part : List.of("user", "password")) {
            if (url.group(part) != null && !url.group(part).isEmpty()) {
                properties.put(part, decode(url.group(part), false));
            }
        }
        boolean jdbc = url.group("jdbc") != null;
        if (url.group("query") != null && !url.group("query").isEmpty()) {
            readQuery(url.group("query"), jdbc, properties);
        }
        String database = url.group("database") == null ? "" : decode(url.group("database"), jdbc);
        String hosts = url.group("hosts").isEmpty() ? "localhost" : url.group("hosts");
        return endpoint(
                List.of(hosts.split(",", -1)),
                database.isEmpty() ? properties.getOrDefault("user", "") : database,
                properties);
    }

    private static void readQuery(String query, boolean jdbc, Map<String, String> properties) {
        List<String> pairs = List.of(query.split("&"));
        for (int i = 0; i < pairs.size(); i++) {
            String[] pair = pairs.get(i).split("=", 2);
            String name = DRIVER_NAMES.getOrDefault(pair[0], pair[0]);
            if (PGProperty.forName(name) == null || REDIRECTING.contains(name)) {
                throw Problem.badInput("Setting " + (i + 1) + " after the ? in the database URL is not one that"
                        + " Plumbline can use. Check its spelling, and write an & in a password as %26.");
            }
            properties.put(name, pair.length == 1 ? "" : decode(pair[1], jdbc));
        }
    }

    static Endpoint endpoint(List<String> hosts, String database, Map<String, String> given) {
        if (!hosts.stream().allMatch(DatabaseUrl::isHost)) {
            throw malformed();
        }
        var properties = new HashMap<>(given);
        boolean local = hosts.stream().allMatch(THIS_MACHINE.asMatchPredicate());
        if (!local
                || properties.containsKey("sslrootcert")
                || Set.of("", "true").contains(given.getOrDefault("ssl", "no"))) {
            properties.putIfAbsent("sslmode", "verify-full");
        }
        String mode = properties.getOrDefault("sslmode", "prefer");
        if (!TLS_MODES.contains(mode)) {
            throw Problem.badInput("sslmode must be verify-full, verify-ca, require, prefer, allow or disable.");
        }
        properties.remove("sslrootcert", "system");
        // Java's factory trusts what the JVM trusts, but cannot present a client's certificate file.
        if (mode.startsWith("verify") && !properties.containsKey("sslrootcert") && !properties.containsKey("sslcert")) {
            properties.putIfAbsent("sslfactory", DefaultJavaSSLFactory.class.getName());
        }
        return new Endpoint(
                "jdbc:postgresql://" + String.join(",", hosts) + "/" + URLEncoder.encode(database, UTF_8), properties);
    }

    static boolean isHost(String hostAndPort) {
        Matcher host = HOST.matcher(hostAndPort);
        if (!host.matches()) {
            return false;
        }
        int port = host.group("port") == null ? 5432 : Integer.parseInt(host.group("port"));
        return port >= 1 && port <= 65_535;
    }

    /** JDBC reads a plus as a space; psql does not. */
    private static String decode(String text, boolean plusIsSpace) {
        try {
            return URLDecoder.decode(plusIsSpace ? text : text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException quotesTheText) {
            throw malformed();
        }
    }

    private static Problem malformed() {
        return Problem.badInput("The database URL should look like postgresql://user@host:5432/database. Give the"
                + " password in PGPASSWORD or .pgpass, or percent-encode its special characters.");
    }
}
