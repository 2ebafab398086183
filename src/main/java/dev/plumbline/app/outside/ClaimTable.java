package dev.plumbline.app.outside;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * An inbox or a job table. {@link #rows} gives its rows the columns of Plumbline's own inbox, as a subquery that the
 * planner merges into its caller, so that only what is asked for is computed and the table's indexes serve.
 */
final class ClaimTable {
    /** The condition, over {@link #rows}, of one that is neither waiting, done nor dead. */
    static final String SET_ASIDE = "(is_open OR is_done OR is_dead) IS NOT TRUE";

    /** Over {@link #rows}, what tells a row from the others, and from itself after it has been tried again. */
    static final String VERSION =
            "concat_ws(' ', length(row_id), row_id, attempts, date_part('epoch', died_at), date_part('epoch', due_at), consumer_group) COLLATE \"C\"";

    /** Over {@link #rows}, the condition of those whose id is in {@code ids}, with their consumer beside it in {@code groups}. */
    static final String AMONG =
            "(consumer_group, row_id) IN (SELECT * FROM unnest(CAST(:groups AS text[]), CAST(:ids AS text[])))";

    private final SourceTable table;
    private final boolean inbox;
    private final SourceColumn key;
    private final SourceColumn id;
    private final Optional<SourceColumn> consumer;
    private final Optional<SourceColumn> entry;
    private final Optional<SourceColumn> tenant;
    private final Optional<SourceColumn> deliveries;
    private final Optional<String> done;
    private final Optional<String> dead;
    private final List<String> uniqueKey;
    private final Optional<PayloadColumn> payload;
    private final String select;

    ClaimTable(Handle handle, MappingSection section, boolean inbox) {
        this.inbox = inbox;
        table = SourceTable.of(handle, section);
        key = table.column("key");
        id = table.optional("id").orElse(key);
        consumer = table.optional("consumer");
        entry = table.optionalValue("entry");
        tenant = table.optionalValue("tenant");
        deliveries = table.optionalNumber("deliveries");
        payload = PayloadColumn.of(handle, table);
        uniqueKey = section.has("unique")
                ? section.texts("unique")
                : Stream.concat(
                                consumer.map(column -> section.text("consumer")).stream(),
                                Stream.of(section.text("key")))
                        .toList();

        Optional<String> waiting = RowCondition.of(handle, table, "waiting");
        Optional<String> said = RowCondition.of(handle, table, "done").or(() -> isSet("done_at"));
        dead = RowCondition.of(handle, table, "dead")
                .or(() -> isSet("died_at"))
                .map(rows -> said.map(finished -> "(" + rows + " AND " + finished + " IS NOT TRUE)")
                        .orElse(rows));
        done = said.or(() -> waiting.map(rows -> "(" + rows + " IS NOT TRUE AND " + dead() + " IS NOT TRUE)"));
        String open = "(" + waiting.orElse("true") + " AND " + done.orElse("false") + " IS NOT TRUE AND " + dead()
                + " IS NOT TRUE)";
        select = "SELECT " + columns(open, RowCondition.of(handle, table, "running")) + " FROM " + table.sql();
    }

    private Optional<String> isSet(String time) {
        return table.optional(time).map(column -> "(" + column.sql() + " IS NOT NULL)");
    }

    private String columns(String open, Optional<String> running) {
        table.column("time");
        String isDone = done.orElse("false");
        String opened = "coalesce(" + TimeColumn.instant(table, "time").orElseThrow() + ", timestamptz 'epoch')";
        String died = "coalesce(" + TimeColumn.instant(table, "died_at").orElse("NULL") + ", " + opened + ")";
        String due = "coalesce(" + TimeColumn.instant(table, "due").orElse("NULL") + ", " + opened + ")";
        String error = error();
        String attempts = failedAttempts(error, running);
        return String.join(
                ", ",
                key.sql() + " AS raw_key",
                "coalesce(nullif(left(" + key.key() + ", 250), ''), '(no key)') AS message_key",
                id.key() + " AS row_id",
                table.place(id) + " AS place",
                consumer() + " AS consumer_group",
                entry.map(SourceColumn::sql).orElse("NULL::text") + " AS entry",
                uniqueColumns().map(SourceColumn::sql).collect(joining(", ", "ROW(", ")::text")) + " AS claim_key",
                text(tenant) + " AS tenant",
                text(table.optionalValue("topic")) + " AS topic",
                attempts + " AS attempts",
                deliveries
                                .map(column -> "coalesce(" + column.sql() + ", 0)::int")
                                .orElse(attempts + " + (" + isDone + " IS TRUE OR " + running.orElse("false")
                                        + " IS TRUE)::int")
                        + " AS deliveries",
                opened + " AS opened_at",
                due + " AS due_at",
                died + " AS died_at",
                TimeColumn.instant(table, "done_at").orElse("NULL::timestamptz") + " AS done_at",
                error + " AS error",
                "coalesce(left(split_part(ltrim(" + error
                        + ", chr(10) || chr(13) || ' '), chr(10), 1), 300), '') COLLATE \"C\" AS error_line",
                isDone + " AS is_done",
                dead() + " AS is_dead",
                open + " AS is_open",
                running.orElse("false") + " AS is_running");
    }

    /** Of an array, the last. Of JSON, the fields that the mapping names or else the usual ones, and failing those all of it. */
    private String error() {
        MappingSection section = table.section();
        Optional<SourceColumn> named = table.optionalValue("error");
        Optional<SourceColumn> whole = section.isSection("error") ? Optional.of(table.columnOfField("error")) : named;
        return whole.map(column -> {
                    String last = column.type().startsWith("_")
                            ? "%1$s[cardinality(%1$s)]".formatted(column.sql())
                            : column.sql();
                    String fields = section.isSection("error")
                            ? named.orElseThrow().sql()
                            : "%1$s ->> 'error', %1$s ->> 'message'".formatted(last);
                    return "nullif("
                            + (column.type().matches("_?jsonb?")
                                    ? "coalesce(" + fields + ", " + last + " #>> '{}')"
                                    : last + "::text")
                            + ", '')";
                })
                .orElse("NULL::text");
    }

    /** A queue that marks a running job has counted the attempt that is under way, or that succeeded, already. */
    private String failedAttempts(String error, Optional<String> running) {
        String lastIsNoFailure = "(" + running.orElse("false") + " OR " + done.orElse("false") + ") IS TRUE";
        String hasFailed = "(" + dead() + " IS TRUE OR " + error + " IS NOT NULL)";
        return table.optionalNumber("attempts")
                .map(column -> "greatest(" + column.sql() + "::int - "
                        + running.map(rows -> "(" + lastIsNoFailure + ")::int").orElse("0") + ", 0)")
                .or(() -> table.optionalNumber("retries")
                        .map(column -> "(coalesce(" + column.sql() + "::int, 0) + (" + hasFailed + " AND NOT "
                                + lastIsNoFailure + ")::int)"))
                .orElseGet(() -> "CASE WHEN " + hasFailed + " THEN "
                        + deliveries
                                .map(column -> "greatest(" + column.sql() + "::int, 1)")
                                .orElse("1") + " ELSE 0 END");
    }

    static String text(Optional<SourceColumn> column) {
        return column.map(each -> "nullif(" + each.sql() + "::text, '')").orElse("NULL::text");
    }

    String rows() {
        return "(" + select + " WHERE " + table.filter().orElse("true") + ")";
    }

    /** The same with those that the mapping leaves out. */
    String allRows() {
        return "(" + select + ")";
    }

    SourceTable table() {
        return table;
    }

    /** Whether it holds claims on messages, of which each should have one for each consumer, and not jobs. */
    boolean isInbox() {
        return inbox;
    }

    SourceColumn key() {
        return key;
    }

    /** What a requeue names a row by. */
    SourceColumn id() {
        return id;
    }

    /** A row's consumer. With none, the table's name stands in. */
    String consumer() {
        return "coalesce(" + text(consumer) + ", " + Quote.value(table.name()) + ") COLLATE \"C\"";
    }

    boolean hasConsumers() {
        return consumer.isPresent();
    }

    boolean hasTenants() {
        return tenant.isPresent();
    }

    boolean countsDeliveries() {
        return deliveries.isPresent();
    }

    Optional<SourceColumn> entry() {
        return entry;
    }

    Optional<PayloadColumn> payload() {
        return payload;
    }

    /** False where a finished row is deleted. */
    boolean keepsDoneRows() {
        return done.isPresent();
    }

    boolean hasDeadLetters() {
        return dead.isPresent();
    }

    /** The condition of a dead row, over the table's own columns. */
    String dead() {
        return dead.orElse("false");
    }

    /** The columns that the mapping declares to tell one claim from another. */
    List<String> uniqueKey() {
        return uniqueKey;
    }

    private Stream<SourceColumn> uniqueColumns() {
        return table.section().has("unique")
                ? uniqueKey.stream().map(name -> table.named(table.section(), "unique", name))
                : Stream.concat(consumer.stream(), Stream.of(key));
    }
}
