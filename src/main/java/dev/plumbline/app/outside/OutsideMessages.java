package dev.plumbline.app.outside;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.app.accounts.Accounts;
import dev.plumbline.app.messages.Claim;
import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.app.messages.MessageDetail;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.OutboxMessage;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.app.messages.Trail;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Entry;
import dev.plumbline.messaging.MessageKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** A third party's outbox and inbox or jobs, read through a mapping. Its workers are not known. */
public final class OutsideMessages implements Messages {
    private static final Keyset.Key KEY = new Keyset.Key("message_key", "text");
    private static final Keyset.Key PLACE = new Keyset.Key("place", "text");
    private static final int MOST_IN_A_TRAIL = 200;

    private final Database database;
    private final MappedMessages tables;
    private final Optional<? extends Accounts> ledger;

    OutsideMessages(Database database, MappedMessages tables, Optional<? extends Accounts> ledger) {
        this.database = database;
        this.tables = tables;
        this.ledger = ledger;
    }

    @Override
    public Parts parts() {
        return new Parts(
                tables.outbox().isPresent(),
                tables.outbox().filter(OutboxTable::tracksRelay).isPresent(),
                tables.claims().isPresent(),
                false,
                ledger.isPresent() && tables.namesEntries(),
                tables.claims().filter(ClaimTable::hasTenants).isPresent());
    }

    @Override
    public Queues queues() {
        return database.read(handle -> {
            List<Queues.Group> groups = tables.claims()
                    .map(claims -> Sql.file(OutsideMessages.class, "groups")
                            .define("claims", claims.rows())
                            .list(handle, Queues.Group.class))
                    .orElse(List.of());
            return Sql.of("SELECT now(), count(*), min(created_at) FROM "
                            + tables.outbox()
                                    .map(outbox -> outbox.rows() + " o WHERE is_waiting")
                                    .orElse("(SELECT now() AS created_at) o WHERE false"))
                    .one(
                            handle,
                            row -> new Queues(
                                    row.instant("now"),
                                    row.number("count"),
                                    row.instantOrNull("min"),
                                    groups,
                                    List.of(),
                                    List.of()));
        });
    }

    /** Newest first or, for a symptom, by key, so that the claims of one message stand together. */
    @Override
    public Rows<Claim> claims(ClaimFilter filter) {
        if (tables.claims().isEmpty()) {
            return Rows.of(List.of());
        }
        var group = new Keyset.Key("consumer_group", "text");
        boolean newestFirst = filter.symptom() == null;
        return new Keyset<>(
                        database,
                        select(filter),
                        newestFirst
                                ? List.of(new Keyset.Key("opened_at", "timestamptz"), KEY, group, PLACE)
                                : List.of(KEY, group, PLACE),
                        newestFirst,
                        OutsideMessages::claim)
                .withoutIndex()
                .sortable("attempts", "attempts", "int")
                .sortable("deliveries", "deliveries", "int")
                .sortable("openedAt", "opened_at", "timestamptz");
    }

    @Override
    public long count(ClaimFilter filter) {
        return tables.claims().isEmpty()
                ? 0
                : database.read(
                        select(filter).within("SELECT count(*) FROM (", "LIMIT " + COUNT_LIMIT + ") counted")::number);
    }

    private Sql select(ClaimFilter filter) {
        Claim.State state = filter.state();
        String inState = state == null
                ? "true"
                : switch (state) {
                    case WAITING -> "is_open AND attempts = 0";
                    case RETRYING -> "is_open AND attempts > 0";
                    case DONE -> "is_done";
                    case DEAD -> "is_dead";
                    case DISCARDED -> ClaimTable.SET_ASIDE;
                };
        ClaimFilter.Symptom symptom = filter.symptom();
        return Sql.of("SELECT * FROM " + tables.claims().orElseThrow().rows() + " c WHERE " + inState + " AND "
                        + (symptom == null ? "true" : condition(symptom).orElse("false")))
                .and("consumer_group = :group", "group", filter.group());
    }

    /** Makes all that the work reads see the same instant. */
    public <T> T inOneSnapshot(Supplier<T> work) {
        return database.inOneSnapshot(work);
    }

    /** Whether the mapping names what it takes to see the symptom. */
    public boolean canShow(ClaimFilter.Symptom symptom) {
        return condition(symptom).isPresent();
    }

    private Optional<String> condition(ClaimFilter.Symptom symptom) {
        return switch (symptom) {
            case NO_TENANT ->
                tables.claims()
                        .filter(ClaimTable::hasTenants)
                        .flatMap(claims -> tables.outbox().filter(OutboxTable::hasTenants))
                        .map(outbox -> "tenant IS NULL AND EXISTS (SELECT FROM " + outbox.rows()
                                + " o WHERE o.tenant IS NOT NULL AND " + tables.sameMessage() + ")");
            case SEVERAL_CLAIMS ->
                tables.claims()
                        .filter(ClaimTable::isInbox)
                        .map(claims -> "claim_key IN (SELECT claim_key FROM " + claims.rows()
                                + " twin GROUP BY 1 HAVING count(*) > 1)");
            case REDELIVERED ->
                tables.claims()
                        .filter(ClaimTable::countsDeliveries)
                        .map(
                                claims ->
                                        "deliveries - attempts >= 5 AND (is_open OR coalesce(done_at, died_at) > now() - interval '1 day')");
            // A job can be scheduled for next year.
            case OPEN_TOO_LONG -> Optional.empty();
        };
    }

    public boolean hasInbox() {
        return tables.claims().filter(ClaimTable::isInbox).isPresent();
    }

    public boolean hasDeadLetters() {
        return tables.claims().filter(ClaimTable::hasDeadLetters).isPresent();
    }

    /** Empty for a view, whose indexes are not known. */
    public Optional<InboxGuard> guard() {
        return tables.claims()
                .filter(claims -> claims.isInbox() && claims.table().relation().isTable())
                .map(claims -> database.read(handle -> InboxGuard.of(handle, claims)));
    }

    /** The tables of which row security may keep some rows from this login. */
    public List<String> partlyHidden() {
        return tables.tables()
                .filter(SourceTable::hidesRows)
                .map(SourceTable::name)
                .toList();
    }

    @Override
    public Rows<OutboxMessage> outbox(boolean relayed) {
        return tables.outbox()
                .<Rows<OutboxMessage>>map(outbox -> new Keyset<>(
                                database,
                                Sql.of("SELECT * FROM " + outbox.rows() + " o WHERE is_waiting"
                                        + (relayed ? " IS NOT TRUE" : "")),
                                List.of(new Keyset.Key("created_at", "timestamptz"), KEY, PLACE),
                                relayed,
                                OutsideMessages::written)
                        .withoutIndex())
                .orElse(Rows.of(List.of()));
    }

    @Override
    public Optional<Trail> trail(MessageKey key) {
        return database.read(handle -> {
            Optional<OutboxMessage> written = tables.outbox()
                    .flatMap(outbox -> having(outbox.rows(), outbox.key().as("raw_key"), key.value())
                            .map(handle, OutsideMessages::written)
                            .findFirst());
            var events = new ArrayList<Trail.Event>();
            List<Claim> claims = tables.claims()
                    .map(table -> having(table.rows(), table.key().as("raw_key"), key.value())
                            .then("ORDER BY consumer_group, opened_at LIMIT " + MOST_IN_A_TRAIL)
                            .list(handle, row -> {
                                Claim claim = claim(row);
                                lastFailure(claim, row).ifPresent(events::add);
                                return claim;
                            }))
                    .orElse(List.of());
            return written.isEmpty() && claims.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Trail(key, written.orElse(null), claims, events, false));
        });
    }

    @Override
    public Optional<Trail> trailOf(Entry entry) {
        Stream<Sql> lookups = Stream.concat(
                tables
                        .outbox()
                        .flatMap(outbox ->
                                outbox.entry().map(column -> having(outbox.rows(), column.as("entry"), entry.id())))
                        .stream(),
                tables
                        .claims()
                        .flatMap(claims ->
                                claims.entry().map(column -> having(claims.rows(), column.as("entry"), entry.id())))
                        .stream());
        return database.read(handle -> lookups.flatMap(query ->
                        query.then("LIMIT 1").list(handle, row -> new MessageKey(row.text("message_key"))).stream())
                .findFirst()
                .flatMap(this::trail));
    }

    private static Sql having(String rows, SourceColumn column, String value) {
        return Sql.of("SELECT * FROM " + rows + " m WHERE " + column.is("value", value))
                .with("value", value);
    }

    @Override
    public MessageDetail detail(MessageKey key, @Nullable String group) {
        return database.read(handle -> {
            Optional<PayloadColumn> own = tables.claims().flatMap(ClaimTable::payload);
            List<PayloadColumn> places = Stream.concat(
                            own.stream(), tables.outbox().flatMap(OutboxTable::payload).stream())
                    .toList();
            Optional<String> payload = places.stream()
                    .flatMap(place -> place instanceof PayloadColumn.Granted body
                            ? body
                                    .read(handle, key.value(), ofGroup(body, group), requireNonNullElse(group, ""))
                                    .stream()
                            : Stream.<String>empty())
                    .findFirst();
            Optional<String> denial = places.isEmpty()
                    ? Optional.of("The mapping names no payload.")
                    : places.stream()
                            .flatMap(place -> place instanceof PayloadColumn.Denied denied
                                    ? Stream.of("This login may not read the payloads in " + denied.table() + ".")
                                    : Stream.<String>empty())
                            .findFirst();
            return new MessageDetail(
                    key,
                    trail(key),
                    payload,
                    Optional.empty(),
                    payload.isPresent() ? Optional.empty() : denial,
                    ledger.flatMap(entries -> entryId(handle, key).flatMap(entries::entry)),
                    false);
        });
    }

    private String ofGroup(PayloadColumn.Granted body, @Nullable String group) {
        return tables.claims()
                .filter(claims -> group != null && claims.table().equals(body.table()))
                .map(claims -> claims.consumer() + " = :group")
                .orElse("true");
    }

    private Optional<String> entryId(Handle handle, MessageKey key) {
        return Stream.concat(
                        tables
                                .claims()
                                .map(claims ->
                                        having(claims.rows(), claims.key().as("raw_key"), key.value()))
                                .stream(),
                        tables
                                .outbox()
                                .map(outbox ->
                                        having(outbox.rows(), outbox.key().as("raw_key"), key.value()))
                                .stream())
                .flatMap(
                        query -> query
                                .within("SELECT entry::text FROM (", "AND entry IS NOT NULL LIMIT 1) named")
                                .texts(handle)
                                .stream())
                .findFirst();
    }

    private static OutboxMessage written(Row row) {
        return new OutboxMessage(
                new MessageKey(row.text("message_key")),
                row.text("topic"),
                row.textOrNull("tenant"),
                row.instant("created_at"),
                row.instantOrNull("relayed_at"),
                is(row, "is_waiting"));
    }

    private static Claim claim(Row row) {
        int attempts = row.integer("attempts");
        Claim.State state;
        if (is(row, "is_open")) {
            state = attempts > 0 ? Claim.State.RETRYING : Claim.State.WAITING;
        } else {
            state = is(row, "is_done")
                    ? Claim.State.DONE
                    : is(row, "is_dead") ? Claim.State.DEAD : Claim.State.DISCARDED;
        }
        return new Claim(
                row.text("consumer_group"),
                new MessageKey(row.text("message_key")),
                row.textOrNull("tenant"),
                row.textOrNull("topic"),
                state,
                attempts,
                row.integer("deliveries"),
                row.instant("opened_at"),
                is(row, "is_open") ? row.instant("due_at") : null,
                is(row, "is_open") ? null : row.instantOrNull(state == Claim.State.DONE ? "done_at" : "died_at"),
                state == Claim.State.DEAD || state == Claim.State.RETRYING
                        ? ErrorCause.of(row.text("error_line"))
                        : null,
                null);
    }

    /** A source keeps only the latest error, and the time of it only if the message died of it. */
    private static Optional<Trail.Event> lastFailure(Claim claim, Row row) {
        return Optional.ofNullable(claim.cause())
                .map(cause -> new Trail.Event(
                        claim.group(),
                        claim.closedAt(),
                        Trail.Event.Kind.FAILED,
                        (long) claim.attempts(),
                        cause,
                        row.textOrNull("error"),
                        null,
                        null,
                        null));
    }

    /** A condition on a column that is NULL is not met. */
    private static boolean is(Row row, String condition) {
        return "t".equals(row.textOrNull(condition));
    }
}
