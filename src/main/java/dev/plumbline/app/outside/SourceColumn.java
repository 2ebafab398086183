package dev.plumbline.app.outside;

import java.math.BigInteger;
import java.util.Set;
import java.util.UUID;

/**
 * A column, as the database's catalog describes it.
 *
 * @param sql its name, quoted
 * @param type the catalog's name of its type, such as int8; for a domain, of the type under it
 * @param indexed whether an index starts with it, which is never known of a view's column
 */
record SourceColumn(String sql, String type, boolean indexed) {
    private static final String UUID = "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}";
    private static final Set<String> INTEGERS = Set.of("int2", "int4", "int8");
    private static final Set<String> TEXTS = Set.of("text", "varchar", "bpchar");

    boolean isFloat() {
        return type.equals("float4") || type.equals("float8");
    }

    boolean isNumber() {
        return isFloat() || INTEGERS.contains(type) || type.equals("numeric");
    }

    boolean isInteger() {
        return INTEGERS.contains(type);
    }

    /** The same values under another name, as a subquery passes them on. */
    SourceColumn as(String name) {
        return new SourceColumn(name, type, indexed);
    }

    /** A condition that it equals another column's value, in a form that an index on this one can serve. */
    String equalTo(SourceColumn other) {
        String text = other.sql + "::text";
        if (type.equals(other.type) && !isText()) {
            return sql + " = " + other.sql;
        }
        if (isInteger() || type.equals("uuid")) {
            String form = isInteger() ? "-?[0-9]{1,18}" : UUID;
            return sql + " = CASE WHEN " + text + " ~* '^" + form + "$' THEN " + text
                    + (isInteger() ? "::bigint" : "::uuid") + " END";
        }
        return sql + "::text = " + text;
    }

    boolean isText() {
        return TEXTS.contains(type);
    }

    /** As a key: text, NULL and '' alike, in one collation whatever the two tables have. */
    String key() {
        return "coalesce(" + sql + "::text, '') COLLATE \"C\"";
    }

    /** A condition that the key equals the named parameter, in a form that an index on the column can serve. */
    String is(String parameter, String value) {
        if (value.isEmpty()) {
            return key() + " = ''";
        }
        if (INTEGERS.contains(type)) {
            boolean fits = value.matches("0|-?[1-9][0-9]{0,18}") && new BigInteger(value).bitLength() < Long.SIZE;
            return fits ? sql + " = CAST(:" + parameter + " AS bigint)" : "false";
        }
        if (type.equals("uuid")) {
            boolean fits = value.matches(UUID);
            return fits ? sql + " = CAST(:" + parameter + " AS uuid)" : "false";
        }
        return sql + "::text = :" + parameter;
    }
}
