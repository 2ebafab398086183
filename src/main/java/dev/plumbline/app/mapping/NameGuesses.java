package dev.plumbline.app.mapping;

import dev.plumbline.app.outside.SourceMapping;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Proposes a mapping from the names and types of tables and columns. It reads no row. */
final class NameGuesses {
    private NameGuesses() {}

    static Draft of(Catalog catalog) {
        var draft = new Draft("USD", false, Map.of());
        for (Role role : Role.values()) {
            Draft soFar = draft;
            Optional<Draft.Part> best = catalog.tables().stream()
                    .filter(table -> role == Role.COUNTER
                            || soFar.parts().values().stream()
                                    .noneMatch(part -> part.table().equals(table)))
                    .filter(table -> role.isUsualName(table.name()) || (role == Role.SUMMARY && hasDays(table)))
                    .map(table -> part(role, table))
                    .filter(part -> !part.like().isEmpty()
                            || role.settings().stream()
                                    .allMatch(setting -> !setting.required()
                                            || part.settings().containsKey(setting.key())))
                    .filter(part -> suits(role, part, soFar))
                    .max(Comparator.comparing((Draft.Part part) -> !part.like().isEmpty())
                            .thenComparing(part -> isOfTheLedgersAccounts(part, soFar))
                            .thenComparing(part -> part.settings().size()));
            draft = draft.with(role, best.orElse(null));
        }
        // A table of events is no ledger unless something is summed from it.
        return draft.part(Role.SUMMARY).isEmpty() && draft.part(Role.COUNTER).isEmpty()
                ? draft.with(Role.LEDGER, null).with(Role.ACCOUNTS, null)
                : draft;
    }

    /** The table in that role, with the columns whose names fit. */
    static Draft.Part part(Role role, Catalog.Table table) {
        Optional<String> queue = SourceMapping.QUEUES.stream()
                .filter(name -> role == Role.JOBS
                        && SourceMapping.of(name)
                                .fitsJobs(
                                        table.name(),
                                        table.columns().stream()
                                                .map(Catalog.Attribute::name)
                                                .toList()))
                .findFirst();
        var settings = new HashMap<String, Draft.Value>();
        if (queue.isEmpty()) {
            role.settings()
                    .forEach(setting -> setting.likeliest(table)
                            .ifPresent(column -> settings.put(setting.key(), new Draft.Value(column, ""))));
        }
        Optional.ofNullable(settings.get("amount"))
                .map(amount -> Setting.bare(amount.column()))
                .map(name -> name.endsWith("cents") ? "100" : name.endsWith("micros") ? "1000000" : null)
                .ifPresent(divisor -> settings.put("amount_divisor", new Draft.Value("", divisor)));
        String name = Setting.bare(table.name());
        if (role == Role.INBOX && !name.contains("inbox") && !settings.containsKey("done_at")) {
            settings.put("done", Draft.Value.ALWAYS); // A list of processed messages.
        } else if (role == Role.JOBS && name.contains("deadletter")) {
            // A row that is marked for another try is dead no longer.
            settings.put(
                    "dead",
                    Setting.optional("dead", "bool", "replayable")
                            .likeliest(table)
                            .map(flag -> new Draft.Value(flag, "not true"))
                            .orElse(Draft.Value.ALWAYS));
        }
        return new Draft.Part(table, queue.orElse(""), settings);
    }

    private static boolean hasDays(Catalog.Table table) {
        return table.columns().stream()
                .anyMatch(column -> column.type().equals("date")
                        && Setting.bare(column.name()).matches("day|date"));
    }

    private static boolean suits(Role role, Draft.Part part, Draft soFar) {
        return switch (role) {
            case JOBS -> soFar.part(Role.INBOX).isEmpty();
            // A balance also holds top-ups, so it is proposed only where the ledger is not that of a usage summary.
            case COUNTER ->
                isOfTheLedgersAccounts(part, soFar)
                        && (soFar.part(Role.SUMMARY).isEmpty()
                                || !Setting.bare(part.get("amount").column()).endsWith("balance"));
            case LEDGER, SUMMARY, ACCOUNTS, OUTBOX, INBOX -> true;
        };
    }

    /** As {@code customers} is for a ledger with {@code customer_id}. */
    private static boolean isOfTheLedgersAccounts(Draft.Part part, Draft soFar) {
        return soFar.part(Role.LEDGER)
                .map(ledger -> Setting.bare(ledger.get("account").column()).replaceFirst("id$", ""))
                .filter(Setting.bare(part.table().name())::contains)
                .isPresent();
    }
}
