package dev.plumbline.workspace;

import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A saved connection. It never holds a password.
 *
 * @param colour the name of the colour that marks the console while it is connected here
 * @param caFile the certificate authority to trust; null for those that the JVM trusts
 * @param useKeychain whether the password is in the {@link Keychain}, rather than asked for each time
 * @param source the name or file of the mapping of a third party's tables; null for Plumbline's own
 */
public record Profile(
        String name,
        String colour,
        String host,
        int port,
        String database,
        String user,
        Tls tls,
        @Nullable String caFile,
        boolean useKeychain,
        @Nullable String source) {

    public enum Tls {
        /** Verified, unless the server is on this machine and no CA file is given. */
        AUTOMATIC,
        VERIFIED,
        /** Encrypted, but to whoever answers. */
        UNVERIFIED,
        OFF
    }

    public Profile {
        name = required(name, "a name");
        colour = required(colour, "a colour");
        host = required(host, "a host");
        database = required(database, "a database");
        user = required(user, "a user");
        caFile = caFile == null || caFile.isBlank() ? null : caFile.strip();
        source = source == null || source.isBlank() ? null : source.strip();
        if (!DatabaseUrl.isHost(address(host, port))) {
            throw Problem.badInput("A connection needs a host such as db.example.com, and a port from 1 to 65535.");
        }
    }

    private static String required(@Nullable String value, String what) {
        if (value == null || value.isBlank()) {
            throw Problem.badInput("A connection needs " + what + ".");
        }
        return value.strip();
    }

    private static String address(String host, int port) {
        boolean bareIpv6 = host.indexOf(':') != host.lastIndexOf(':') && !host.startsWith("[");
        return (bareIpv6 ? "[" + host + "]" : host) + ":" + port;
    }

    public Profile withSource(@Nullable String other) {
        return new Profile(name, colour, host, port, database, user, tls, caFile, useKeychain, other);
    }

    /** Who signs in where, as {@code user@host:port/database}. */
    public String login() {
        return user + "@" + address(host, port) + "/" + database;
    }

    /** With no password, the driver looks in {@code .pgpass}. */
    public Endpoint endpoint(@Nullable String password) {
        var properties = new HashMap<String, String>();
        properties.put("user", user);
        if (password != null && !password.isEmpty()) {
            properties.put("password", password);
        }
        if (caFile != null) {
            properties.put("sslrootcert", caFile);
        }
        switch (tls) {
            case AUTOMATIC -> {}
            case VERIFIED -> properties.put("sslmode", "verify-full");
            case UNVERIFIED -> properties.put("sslmode", "require");
            case OFF -> properties.put("sslmode", "disable");
        }
        return DatabaseUrl.endpoint(List.of(address(host, port)), database, properties);
    }
}
