package dev.plumbline.app.workspace;

import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;

/**
 * A saved connection. It never holds a password.
 *
 * @param colour the name of the colour that marks the console while it is connected here
 * @param host one host, or several that are separated by commas
 * @param caFile the certificate authority to trust; null for those that the JVM trusts
 * @param useKeychain whether the password is in the {@link Keychain}, rather than asked for each time
 * @param source the name or file of the mapping of a third party's tables; null for Plumbline's own
 * @param allowRequeue whether dead letters in that source may be requeued
 * @param auditIn the saved connection in whose audit log that is recorded; null for the local workspace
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
        @Nullable String source,
        boolean allowRequeue,
        @Nullable String auditIn) {

    public enum Tls {
        /** Verified, unless the server is on this machine and no CA file is given. */
        AUTOMATIC,
        VERIFIED,
        /** The certificate must come from the CA file's authority, but need not name the host. */
        VERIFIED_CA,
        /** Encrypted to whoever answers, unless a CA file is given: then as {@link #VERIFIED_CA}. */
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
        if (tls == Tls.VERIFIED_CA && caFile == null) {
            throw Problem.badInput("A connection that checks only the certificate's authority needs a CA file.");
        }
        if (!Hosts.of(host, String.valueOf(port)).areValid()) {
            throw Problem.badInput("A connection needs a host such as db.example.com, and a port from 1 to 65535.");
        }
    }

    private static String required(@Nullable String value, String what) {
        if (value == null || value.isBlank()) {
            throw Problem.badInput("A connection needs " + what + ".");
        }
        return value.strip();
    }

    public Profile withSource(@Nullable String other) {
        return new Profile(
                name, colour, host, port, database, user, tls, caFile, useKeychain, other, allowRequeue, auditIn);
    }

    /** Who signs in where, as {@code user@host:port/database}. */
    public String login() {
        return user + "@" + Hosts.of(host, String.valueOf(port)) + "/" + database;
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
            case VERIFIED_CA -> properties.put("sslmode", "verify-ca");
            case UNVERIFIED -> properties.put("sslmode", "require");
            case OFF -> properties.put("sslmode", "disable");
        }
        return DatabaseUrl.endpoint(Hosts.of(host, String.valueOf(port)), database, properties);
    }
}
