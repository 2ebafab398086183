package dev.plumbline.app.workspace;

import static java.util.Map.entry;

import dev.plumbline.db.Problem;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.postgresql.PGProperty;

/** psql's connection settings: the variables that give them, and what the JDBC driver calls them. */
final class PsqlSettings {

    private static final Map<String, String> VARIABLES = Map.ofEntries(
            entry("PGHOST", "host"),
            entry("PGPORT", "port"),
            entry("PGDATABASE", "dbname"),
            entry("PGUSER", "user"),
            entry("PGPASSWORD", "password"),
            entry("PGSSLMODE", "sslmode"),
            entry("PGSSLROOTCERT", "sslrootcert"),
            entry("PGSSLCERT", "sslcert"),
            entry("PGSSLKEY", "sslkey"),
            entry("PGSSLNEGOTIATION", "sslnegotiation"),
            entry("PGCHANNELBINDING", "channel_binding"),
            entry("PGGSSENCMODE", "gssencmode"),
            entry("PGTARGETSESSIONATTRS", "target_session_attrs"),
            entry("PGLOADBALANCEHOSTS", "load_balance_hosts"),
            entry("PGCONNECT_TIMEOUT", "connect_timeout"),
            entry("PGAPPNAME", "application_name"),
            entry("PGOPTIONS", "options"));

    private static final Map<String, String> DRIVER_NAMES = Map.of(
            "application_name", "ApplicationName",
            "connect_timeout", "connectTimeout",
            "channel_binding", "channelBinding",
            "gssencmode", "gssEncMode",
            "sslnegotiation", "sslNegotiation",
            "target_session_attrs", "targetServerType",
            "load_balance_hosts", "loadBalanceHosts");

    private static final Map<String, Map<String, String>> DRIVER_VALUES = Map.of(
            "target_session_attrs",
            Map.of(
                    "any", "any",
                    "read-write", "primary",
                    "primary", "primary",
                    "read-only", "secondary",
                    "standby", "secondary",
                    "prefer-standby", "preferSecondary"),
            "load_balance_hosts",
            Map.of("disable", "false", "random", "true"));

    /** These driver settings would change the host after the TLS default was chosen for it. */
    private static final Set<String> REDIRECTING = Set.of("PGHOST", "PGPORT", "PGDBNAME", "service");

    private PsqlSettings() {}

    /** Whether a URL may hold the setting, under psql's name or the driver's. */
    static boolean isKnown(String name) {
        return VARIABLES.containsValue(name) || (PGProperty.forName(name) != null && !REDIRECTING.contains(name));
    }

    /** A URL's settings in the driver's words, with those that it lacks taken from the environment. */
    static Map<String, String> complete(Map<String, String> given, Map<String, String> environment) {
        var settings = new HashMap<String, String>();
        given.forEach((name, value) -> settings.put(driverName(name), driverValue(name, value)));
        VARIABLES.forEach((variable, name) -> {
            String value = environment.getOrDefault(variable, "");
            if (!value.isEmpty() && !settings.containsKey(driverName(name))) {
                settings.put(driverName(name), driverValue(name, SystemText.requireWhole(variable, value)));
            }
        });
        for (String variable : Set.of("PGSERVICE", "PGHOSTADDR")) {
            if (!given.containsKey("host")
                    && !environment.getOrDefault(variable, "").isEmpty()) {
                throw Problem.badInput("Plumbline does not read " + variable + ". Name the host in the database URL.");
            }
        }
        return settings;
    }

    private static String driverName(String name) {
        return DRIVER_NAMES.getOrDefault(name, name);
    }

    private static String driverValue(String name, String value) {
        Map<String, String> choices = DRIVER_VALUES.get(name);
        if (choices == null) {
            return value;
        }
        String translated = choices.get(value);
        if (translated == null) {
            throw Problem.badInput(
                    name + " must be one of " + String.join(", ", new TreeSet<>(choices.keySet())) + ".");
        }
        return translated;
    }
}
