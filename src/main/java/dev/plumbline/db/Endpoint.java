package dev.plumbline.db;

import java.util.HashMap;
import java.util.Map;

/**
 * Where a database is and how to sign in to it.
 *
 * @param url a JDBC URL that holds no password, so that it can be shown and logged
 * @param properties driver properties, the user and the password among them
 */
public record Endpoint(String url, Map<String, String> properties) {

    public Endpoint {
        properties = Map.copyOf(properties);
    }

    /** A copy with this driver property set. */
    public Endpoint with(String property, String value) {
        var changed = new HashMap<>(properties);
        changed.put(property, value);
        return new Endpoint(url, changed);
    }

    /** Sets the property unless it is set already. */
    public Endpoint withDefault(String property, String value) {
        return properties.containsKey(property) ? this : with(property, value);
    }

    boolean hasSeveralHosts() {
        return url.matches("[^/]*//[^/?]*,.*");
    }

    /** The same database under another login. */
    public Endpoint as(String user, String password) {
        return with("user", user).with("password", password);
    }

    @Override
    public String toString() {
        return url;
    }
}
