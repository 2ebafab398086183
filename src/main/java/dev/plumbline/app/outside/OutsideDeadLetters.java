package dev.plumbline.app.outside;

import dev.plumbline.app.deadletters.DeadLetter;
import dev.plumbline.app.deadletters.DeadLetterColumns;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.deadletters.DeadLetterPlan;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Dimension;
import dev.plumbline.ledger.Money;
import dev.plumbline.messaging.MessageKey;
import dev.plumbline.ui.kit.loading.Progress;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The dead rows of a third party's inbox or job table. */
public final class OutsideDeadLetters implements DeadLetters {
    /** A plan names each of its rows, since a source has no instant before which all deaths are known to be in. */
    private static final int MOST_IN_A_PLAN = 250_000;

    private final Database database;
    private final MappedMessages tables;
    private final Optional<CheckedMapping> ledger;
    private final SourceRequeues requeues;

    OutsideDeadLetters(
            Database database, MappedMessages tables, Optional<CheckedMapping> ledger, SourceRequeues requeues) {
        this.database = database;
        this.tables = tables;
        this.ledger = ledger.filter(present -> tables.namesEntries());
        this.requeues = requeues;
    }

    @Override
    public Optional<String> denial() {
        return requeues.denial();
    }

    @Override
    public boolean canDiscard() {
        return false;
    }

    @Override
    public DeadLetterFilter typed(DeadLetterFilter filter, List<String> keys) {
        if (filter.accountId() != null && ledger.isEmpty()) {
            throw Problem.badInput("These messages name no ledger row, so they have no account to choose by.");
        }
        if (filter.tenant() != null && !tables.claims().orElseThrow().hasTenants()) {
            throw Problem.badInput("The mapping names no tenant for these messages.");
        }
        return filter.group() == null && keys.isEmpty()
                ? filter
                : filter.typed(new OutsideMessages(database, tables, Optional.empty()).queues(), keys);
    }

    /** The sums of one consumer and cause, as its errors come in. */
    private static final class Sum {
        final Set<String> accounts = new HashSet<>();
        final Map<String, Money> amounts = new TreeMap<>();
        long messages;
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
    }

    @Override
    public List<DeadLetterGroup> groups(DeadLetterFilter filter) {
        var sums = new HashMap<List<String>, Sum>();
        Sql query = matching(filter)
                .within(
                        "SELECT consumer_group, error_line, count(*), (date_part('epoch', min(died_at)) * 1000)::bigint AS first,"
                                + " (date_part('epoch', max(died_at)) * 1000)::bigint AS last"
                                + (ledger.isPresent() ? ", account_id, currency, sum(amount)" : "") + " FROM (",
                        ") letters GROUP BY 1, 2" + (ledger.isPresent() ? ", 6, 7" : ""));
        // Not streamed: PostgreSQL gives a cursor no parallel workers.
        database.read(handle -> query.map(handle, row -> {
                    Sum sum = sums.computeIfAbsent(
                            List.of(row.text("consumer_group"), ErrorCause.of(row.text("error_line"))),
                            key -> new Sum());
                    sum.messages += row.number("count");
                    sum.first = Math.min(sum.first, row.number("first"));
                    sum.last = Math.max(sum.last, row.number("last"));
                    if (ledger.isPresent() && row.textOrNull("account_id") != null) {
                        sum.accounts.add(row.text("account_id"));
                        sum.amounts.merge(
                                row.text("currency"), new Money(row.decimal("sum"), row.text("currency")), Money::plus);
                    }
                    return true;
                })
                .list());
        return sums.entrySet().stream()
                .map(each -> group(each.getKey().get(0), each.getKey().get(1), each.getValue()))
                .filter(group -> filter.cause() == null || group.cause().equals(filter.cause()))
                .sorted(Comparator.comparingLong(DeadLetterGroup::messages)
                        .reversed()
                        .thenComparing(DeadLetterGroup::group)
                        .thenComparing(DeadLetterGroup::cause))
                .toList();
    }

    private DeadLetterGroup group(String consumer, String cause, Sum sum) {
        boolean feedsASummary = ledger.stream()
                .flatMap(source -> source.summaries().stream())
                .anyMatch(summary -> summary.consumer()
                        .map(consumer::equals)
                        .orElse(!tables.claims().orElseThrow().hasConsumers()));
        return new DeadLetterGroup(
                consumer,
                cause,
                null,
                sum.messages,
                0,
                sum.accounts.size(),
                Instant.ofEpochMilli(sum.first),
                Instant.ofEpochMilli(sum.last),
                feedsASummary ? List.copyOf(sum.amounts.values()) : List.of(),
                List.of());
    }

    @Override
    public Rows<DeadLetter> list(DeadLetterFilter filter) {
        Function<Sql, Rows<DeadLetter>> rows = query -> DeadLetterColumns.sortable(new Keyset<>(
                database,
                query,
                List.of(
                        new Keyset.Key("died_at", "timestamptz"), new Keyset.Key("consumer_group", "text"),
                        new Keyset.Key("message_key", "text"), new Keyset.Key("place", "text")),
                true,
                OutsideDeadLetters::letter));
        return new RequeriedRows<>(rows.apply(matching(filter)), () -> rows.apply(ofItsCause(filter)));
    }

    private static DeadLetter letter(Row row) {
        String account = row.textOrNull("account_id");
        return new DeadLetter(
                row.text("consumer_group"),
                new MessageKey(row.text("message_key")),
                ErrorCause.of(row.text("error_line")),
                row.textOrNull("tenant"),
                row.integer("attempts"),
                row.instant("died_at"),
                null,
                account,
                row.dayOrNull("day"),
                account == null ? null : new Money(row.decimal("amount"), row.text("currency")),
                row.textOrNull("topic"),
                null,
                null,
                null,
                null);
    }

    /** A cause is known only here, so the server is given each error that has it. */
    private Sql ofItsCause(DeadLetterFilter filter) {
        if (filter.cause() == null) {
            return matching(filter);
        }
        List<String> errors =
                database.read(matching(filter).within("SELECT DISTINCT error_line FROM (", ") letters")::texts);
        return matching(filter)
                .and(
                        "error_line IN (SELECT unnest(CAST(:errors AS text[])))",
                        "errors",
                        errors.stream()
                                .filter(error -> ErrorCause.of(error).equals(filter.cause()))
                                .toList());
    }

    /** By all but the cause. */
    private Sql matching(DeadLetterFilter filter) {
        String letters = ledger.map(source -> "e.account AS account_id, e.day, e.amount, e.currency FROM "
                        + tables.claimsWithEntries() + " LEFT JOIN " + source.entries(DayRange.ALL_TIME, Dimension.NONE)
                        + " ON " + source.isNamedBy(tables.entry()))
                .orElse(
                        "NULL::text AS account_id, NULL::date AS day, NULL::numeric AS amount, NULL::text AS currency FROM "
                                + tables.claims().orElseThrow().rows() + " c");
        Sql query = Sql.of(
                        "SELECT * FROM (SELECT consumer_group, message_key, place, tenant, topic, attempts, died_at, error_line, "
                                + ClaimTable.VERSION + " AS version, " + letters + " WHERE "
                                + (filter.discarded() ? ClaimTable.SET_ASIDE : "is_dead") + ") dead WHERE true")
                .and("consumer_group = :group", "group", filter.group())
                .and("account_id = :account", "account", filter.accountId())
                .and("tenant = :tenant", "tenant", filter.tenant())
                .and("died_at >= :from", "from", filter.from())
                .and("died_at < :until", "until", filter.until());
        List<DeadLetterFilter.Ref> chosen = filter.selection();
        if (chosen == null) {
            return query;
        }
        if (chosen.stream().allMatch(ref -> ref.version() != null)) {
            return query.and(
                    "version IN (SELECT unnest(CAST(:versions AS text[])))",
                    "versions",
                    chosen.stream().map(DeadLetterFilter.Ref::version).toList());
        }
        return query.and(
                        "(consumer_group, message_key) IN (SELECT * FROM unnest(CAST(:groups AS text[]), CAST(:keys AS text[])))",
                        "groups",
                        chosen.stream().map(DeadLetterFilter.Ref::group).toList())
                .with("keys", chosen.stream().map(DeadLetterFilter.Ref::key).toList());
    }

    /** It only reads, so it needs no leave to requeue. */
    @Override
    public DeadLetterPlan preview(DeadLetterPlan.Action action, DeadLetterFilter filter) {
        if (action != DeadLetterPlan.Action.REQUEUE) {
            throw Problem.badInput("In an outside source, dead letters can only be requeued.");
        }
        DeadLetterFilter dead = filter.discarded(false);
        return database.read(handle -> {
            List<DeadLetterGroup> groups = groups(dead);
            if (groups.stream().mapToLong(DeadLetterGroup::messages).sum() > MOST_IN_A_PLAN) {
                throw Problem.badInput(
                        "One requeue in an outside source takes up to 250,000 messages. Choose a group, a cause or a period.");
            }
            return new DeadLetterPlan(
                    action, dead.exactly(oldestFirst(ofItsCause(dead), null)), groups, requeues.effects(groups));
        });
    }

    private List<DeadLetterFilter.Ref> oldestFirst(Sql letters, @Nullable Long limit) {
        return database.read(handle -> letters.within(
                        "SELECT consumer_group, message_key, version FROM (",
                        ") letters ORDER BY died_at, version LIMIT CAST(:limit AS bigint)")
                .with("limit", limit)
                .list(
                        handle,
                        row -> new DeadLetterFilter.Ref(
                                row.text("consumer_group"), row.text("message_key"), row.text("version"))));
    }

    @Override
    public Outcome carryOut(DeadLetterPlan plan, String reason, @Nullable Long limit) {
        DeadLetters.requireSome(limit);
        return requeues.run(oldestFirst(matching(plan.filter()), limit), plan.messages(), reason);
    }

    @Override
    public Progress follow(long auditId) {
        return requeues.follow(auditId);
    }
}
