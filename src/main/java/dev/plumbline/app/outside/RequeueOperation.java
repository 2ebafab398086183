package dev.plumbline.app.outside;

import static java.util.stream.Collectors.joining;

import dev.plumbline.internal.Sql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * The queue's own way to have dead rows run again: a function of the source, or the update that its client makes.
 *
 * @param statement takes the rows' {@code ids}, and beside each its consumer in {@code groups}
 * @param description what it does, to follow "by"
 * @param permitted whether the login has the grants that the catalog shows it to need
 * @param warning what the mapping wants a person to know first
 */
record RequeueOperation(String statement, String description, boolean permitted, Optional<String> warning) {
    private static final String IDS = "CAST(:ids AS text[])";

    record Signature(String argument, boolean takesArray, boolean permitted) {}

    static Optional<RequeueOperation> of(Handle handle, ClaimTable claims) {
        return claims.table()
                .section()
                .optionalSection("requeue", List.of("function", "schema", "arguments", "set", "add", "warning"))
                .map(section -> {
                    if (section.has("function") == section.has("set")) {
                        throw claims.table()
                                .section()
                                .mistake("requeue", "“requeue” needs either “function” or “set”.");
                    }
                    return section.has("function") ? call(handle, claims, section) : update(handle, claims, section);
                });
    }

    private static RequeueOperation call(Handle handle, ClaimTable claims, MappingSection section) {
        String schema =
                section.optional("schema").orElse(claims.table().relation().schema());
        String function = Quote.name(schema) + "." + Quote.name(section.text("function"));
        List<Signature> found = Sql.file(RequeueOperation.class, "functions")
                .with("schema", schema)
                .with("name", section.text("function"))
                .list(handle, Signature.class);
        if (found.size() != 1) {
            throw section.mistake(
                    "function",
                    found.isEmpty()
                            ? "there is no function " + function + " that takes an id, or an array of ids."
                            : "several functions are called " + function
                                    + ". Give the one that requeues a name of its own.");
        }
        Signature signature = found.get(0);
        String others = section.optionalSection("arguments", List.of()).stream()
                .flatMap(arguments -> arguments.keys().stream()
                        .map(name -> ", " + Quote.name(name) + " => " + value(arguments, name)))
                .collect(joining());
        String call = function + "(CAST(" + (signature.takesArray() ? IDS : "id") + " AS " + signature.argument() + ")"
                + others + ")";
        return new RequeueOperation(
                "SELECT count(*) FROM (SELECT " + call + (signature.takesArray() ? "" : " FROM unnest(" + IDS + ") id")
                        + ") called",
                "calling " + schema + "." + section.text("function"),
                signature.permitted(),
                section.optional("warning"));
    }

    private static RequeueOperation update(Handle handle, ClaimTable claims, MappingSection section) {
        SourceTable table = claims.table();
        var changes = new LinkedHashMap<String, String>();
        MappingSection set = section.section("set", List.of());
        set.keys()
                .forEach(name -> changes.put(name, table.named(set, name, name).sql() + " = " + value(set, name)));
        section.optionalSection("add", List.of())
                .ifPresent(add -> add.keys()
                        .forEach(name -> changes.put(
                                name,
                                "%1$s = %1$s + %2$s"
                                        .formatted(table.named(add, name, name).sql(), Quote.value(add.text(name))))));
        boolean permitted = Sql.of(
                        "SELECT bool_and(has_column_privilege(CAST(:oid AS oid), name, 'UPDATE')) FROM unnest(CAST(:names AS text[])) name")
                .with("oid", table.relation().oid())
                .with("names", List.copyOf(changes.keySet()))
                .texts(handle)
                .contains("t");
        return new RequeueOperation(
                "WITH changed AS (UPDATE " + table.sql() + " SET " + String.join(", ", changes.values()) + " WHERE "
                        + table.filter().orElse("true")
                        + " AND " + claims.dead() + " AND (" + claims.id().sql() + ", " + claims.consumer()
                        + ") IN (SELECT * FROM unnest(CAST(" + IDS + " AS "
                        + table.declaredType(claims.id())
                        + "[]), CAST(:groups AS text[]))) RETURNING 1) SELECT count(*) FROM changed",
                "changing " + String.join(", ", changes.keySet()) + " in " + table.name(),
                permitted,
                section.optional("warning"));
    }

    private static String value(MappingSection section, String key) {
        return section.is(key, "now") ? "now()" : section.is(key, "null") ? "NULL" : Quote.value(section.text(key));
    }
}
