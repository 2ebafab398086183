package dev.plumbline.app.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import java.io.File;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/**
 * Reads a database URL in JDBC's form or in psql's. No error quotes any part of it: in a mistyped URL, any part may be
 * a piece of the password.
 */
public final class DatabaseUrl {

    private static final Pattern URL = Pattern.compile("(?<jdbc>jdbc:)?postgres(?:ql)?://"
            + "(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?(?<hosts>[^@/?]*)"
            + "(?:/(?<dbname>[^@/?&;=]*))?(?:\\?(?<query>.*))?");
    private static final Pattern HOST = Pattern.compile("(?<name>\\[.*]|[^:]*)(?::(?<port>\\d*))?");
    private static final Set<String> TLS_MODES =
            Set.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full");

    private DatabaseUrl() {}

    /**
     * What the URL leaves out comes from psql's variables, such as {@code PGHOST}. With no password in either, the
     * driver looks in {@code .pgpass} when it connects.
     */
    public static Endpoint parse(String text, Map<String, String> environment) {
        Matcher url =
                URL.matcher(SystemText.requireWhole("The database URL", text).strip());
        if (!url.matches()) {
            throw malformed();
        }
        boolean jdbc = url.group("jdbc") != null;
        var given = new HashMap<String, String>();
        for (String part : List.of("user", "password", "dbname")) {
            if (url.group(part) != null) {
                given.put(part, decode(url.group(part), jdbc && part.equals("dbname")));
            }
        }
        readHosts(url.group("hosts"), given);
        given.values().removeIf(String::isEmpty);
        if (url.group("query") != null && !url.group("query").isEmpty()) {
            readQuery(url.group("query"), jdbc, given);
        }
        Map<String, String> settings = PsqlSettings.complete(given, environment);
        settings.putIfAbsent("user", System.getProperty("user.name"));
        Hosts hosts = Hosts.of(take(settings, "host"), take(settings, "port"));
        if (hosts.areThisMachine() && !given.containsKey("sslrootcert") && !settings.containsKey("sslmode")) {
            // PGSSLROOTCERT is usually set for remote servers, so on its own it does not require TLS of a local one.
            settings.remove("sslrootcert");
        }
        String database = take(settings, "dbname");
        return endpoint(hosts, database.isEmpty() ? settings.getOrDefault("user", "") : database, settings);
    }

    private static String take(Map<String, String> settings, String name) {
        return Objects.requireNonNullElse(settings.remove(name), "");
    }

    private static void readHosts(String text, Map<String, String> settings) {
        var names = new StringJoiner(",");
        var ports = new StringJoiner(",");
        for (String address : text.split(",", -1)) {
            Matcher host = HOST.matcher(address);
            if (!host.matches()) {
                throw malformed();
            }
            names.add(decode(host.group("name"), false));
            ports.add(Objects.requireNonNullElse(host.group("port"), ""));
        }
        settings.put("host", names.toString());
        settings.put("port", ports.toString().matches(",*") ? "" : ports.toString());
    }

    private static void readQuery(String query, boolean jdbc, Map<String, String> settings) {
        List<String> pairs = List.of(query.split("&"));
        for (int i = 0; i < pairs.size(); i++) {
            String[] pair = pairs.get(i).split("=", 2);
            if (!PsqlSettings.isKnown(pair[0])) {
                throw Problem.badInput("Setting " + (i + 1) + " after the ? in the database URL is not one that"
                        + " Plumbline can use. Check its spelling, and write an & in a password as %26.");
            }
            settings.put(pair[0], pair.length == 1 ? "" : decode(pair[1], jdbc));
        }
    }

    static Endpoint endpoint(Hosts hosts, String database, Map<String, String> given) {
        if (!hosts.areValid()) {
            throw malformed();
        }
        var properties = new HashMap<>(given);
        properties.remove("sslrootcert", "");
        if (!hosts.areThisMachine()
                || properties.containsKey("sslrootcert")
                || Set.of("", "true").contains(given.getOrDefault("ssl", "no"))) {
            properties.putIfAbsent("sslmode", "verify-full");
        }
        if ("require".equals(properties.get("sslmode"))) {
            psqlsAuthority(System.getenv()).ifPresent(file -> properties.putIfAbsent("sslrootcert", file.getPath()));
        }
        if (properties.containsKey("sslrootcert")) {
            // psql checks a certificate whenever it is given an authority; the driver would ignore it. Public
            // authorities sign for anyone, so with those the host's name must be checked too.
            properties.replace(
                    "sslmode", "require", "system".equals(properties.get("sslrootcert")) ? "verify-full" : "verify-ca");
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
        return new Endpoint("jdbc:postgresql://" + hosts + "/" + URLEncoder.encode(database, UTF_8), properties);
    }

    /** The file that psql checks a certificate against when none is named. */
    static Optional<File> psqlsAuthority(Map<String, String> environment) {
        // Java's user.home ignores $HOME, which psql prefers.
        return (File.separatorChar == '/'
                        ? Stream.concat(
                                        Stream.ofNullable(environment.get("HOME")),
                                        Stream.of(System.getProperty("user.home")))
                                .map(home -> new File(home, ".postgresql/root.crt"))
                        : Stream.of(new File(environment.get("APPDATA"), "postgresql/root.crt")))
                .filter(File::exists)
                .findFirst();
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
                + " password in PGPASSWORD or .pgpass, or percent-encode its special characters. If the URL names no host"
                + " or port, check PGHOST and PGPORT.");
    }
}
