package dev.plumbline.app.mapping;

import dev.plumbline.app.outside.Quote;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Completes a proposed mapping with what only the rows tell, from samples of them. */
record RowGuesses(Database database) {
    private static final int SAMPLE = 100_000;
    private static final int MOST_VALUES = 20;

    /** Larger than any time in seconds before the year 5000. */
    private static final double MILLISECONDS = 1e11;

    private static final Setting STATE = Setting.optional("state", Setting.ANY, "state status");
    private static final Setting TYPE =
            Setting.optional("type", Setting.ANY, "(entry|transaction|record|event|log)?(type|kind)");

    /** The values that make a row dead or done, and those that keep it from waiting. */
    private static final Map<String, String> STATES = Map.of(
            "dead",
            "dead|deadletter(ed)?|failed|discarded|error",
            "done",
            "done|completed?|succeeded|success|processed|consumed",
            "waiting",
            "cancell?ed");

    Draft complete(Draft proposed) {
        Draft draft = timeUnit(timeUnit(proposed, Role.LEDGER, "time"), Role.SUMMARY, "day");
        for (Role role : List.of(Role.INBOX, Role.JOBS)) {
            draft = consumer(entry(states(draft, role), role), role);
        }
        return entry(draft, Role.OUTBOX);
    }

    /** The ledger as it is, and then narrowed to each of its commonest types of row, if it has several. */
    List<Draft> ledgerFilters(Draft draft) {
        Stream<Draft> narrowed = draft
                .part(Role.LEDGER)
                .filter(ledger -> draft.part(Role.SUMMARY).isPresent())
                .stream()
                .flatMap(ledger -> TYPE.likeliest(ledger.table()).stream().flatMap(column -> {
                    List<String> types = commonest(ledger, column);
                    return types.stream()
                            .limit(types.size() > 1 ? 3 : 0)
                            .map(type -> draft.with(Role.LEDGER, "where", new Draft.Value(column, type)));
                }));
        return Stream.concat(Stream.of(draft), narrowed).toList();
    }

    private Draft timeUnit(Draft draft, Role role, String key) {
        return draft.part(role)
                .filter(part -> part.table().columns().stream()
                        .anyMatch(column -> column.name().equals(part.get(key).column()) && column.isNumber()))
                .filter(part -> commonest(part, part.get(key).column()).stream()
                        .anyMatch(time -> Double.parseDouble(time) > MILLISECONDS))
                .map(part -> draft.with(role, "time_unit", new Draft.Value("", "milliseconds")))
                .orElse(draft);
    }

    private Draft states(Draft draft, Role role) {
        Draft.Part part = draft.part(role).filter(own -> own.like().isEmpty()).orElse(null);
        Optional<String> column = part == null ? Optional.empty() : STATE.likeliest(part.table());
        if (part == null || column.isEmpty()) {
            return draft;
        }
        List<String> values = commonest(part, column.get());
        for (var state : STATES.entrySet()) {
            List<String> those = values.stream()
                    .filter(value -> Setting.bare(value).matches(state.getValue()))
                    .toList();
            if (!those.isEmpty()) {
                part = part.with(
                        state.getKey(),
                        new Draft.Value(
                                column.get(),
                                (state.getKey().equals("waiting") ? "not " : "") + String.join(", ", those)));
            }
        }
        return draft.with(role, part);
    }

    /** A message's key often is the id of its ledger row. Two counters that both start at 1 prove nothing, so numbers do not count. */
    private Draft entry(Draft draft, Role role) {
        return draft.part(role)
                .filter(part ->
                        part.like().isEmpty() && part.get("entry").column().isEmpty())
                .flatMap(part -> draft.part(Role.LEDGER)
                        .filter(ledger -> {
                            List<String> keys = commonest(part, part.get("key").column()).stream()
                                    .filter(key -> !key.matches("\\d+"))
                                    .toList();
                            return !keys.isEmpty()
                                    && !database.read(Sql.of("SELECT 1 FROM "
                                                            + ledger.table().sql() + " WHERE "
                                                            + Quote.name(ledger.get("id")
                                                                    .column())
                                                            + "::text = ANY (CAST(:keys AS text[])) LIMIT 1")
                                                    .with("keys", keys)::texts)
                                            .isEmpty();
                        })
                        .map(ledger -> draft.with(role, "entry", part.get("key"))))
                .orElse(draft);
    }

    /** The summary's consumer is the one that is named after its table. */
    private Draft consumer(Draft draft, Role role) {
        return draft.part(role)
                .filter(part -> !part.get("consumer").column().isEmpty())
                .flatMap(part -> draft.part(Role.SUMMARY)
                        .flatMap(summary -> commonest(part, part.get("consumer").column()).stream()
                                .filter(name -> Setting.bare(name)
                                        .contains(Setting.bare(summary.table().name())))
                                .findFirst()))
                .map(name -> draft.with(Role.SUMMARY, "consumer", new Draft.Value("", name)))
                .orElse(draft);
    }

    private List<String> commonest(Draft.Part part, String column) {
        return database.read(Sql.of("SELECT value FROM (SELECT " + Quote.name(column) + "::text AS value FROM "
                + part.table().sql() + " LIMIT " + SAMPLE
                + ") sample WHERE value IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT " + MOST_VALUES)::texts);
    }
}
