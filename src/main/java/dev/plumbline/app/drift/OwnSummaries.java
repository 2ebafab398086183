package dev.plumbline.app.drift;

import dev.plumbline.db.Database;
import dev.plumbline.internal.RebuildSteps;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Ledger;
import dev.plumbline.ledger.Summary;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the schema's comparison of summaries and ledger, and works out what will happen to each difference. */
public class OwnSummaries implements SummarySource {

    /**
     * Of the rows that are not listed, only a ledger total per currency comes back, as a row with no account. A cell
     * of an account that does not exist has ISO 4217's code for "no currency".
     */
    private static final String QUERY = """
            WITH c AS MATERIALIZED (
                SELECT * FROM plumbline.compare(plumbline.days_with_data(:from, :to), :account, :agreeing)),
            totals AS (
                SELECT coalesce(a.currency, 'XXX') AS total_currency, sum(ledger_amount) AS total_amount,
                       sum(ledger_entries) AS total_entries, sum(ledger_tokens) AS total_tokens
                FROM c LEFT JOIN plumbline.account a ON a.id = c.account_id
                WHERE projection = 'account' GROUP BY 1),
            listed AS (
                SELECT c.*, coalesce(a.name, c.account_id) AS name, a.email, a.tenant, coalesce(a.currency, 'XXX') AS currency,
                       a.monthly_cap, coalesce(a.internal, false) AS internal,
                       ok.actor AS accepted_by, ok.reason AS accepted_because, ok.at AS accepted_at,
                       c.differs AND EXISTS (
                           SELECT FROM plumbline.rebuild_cell r
                           WHERE r.day = c.day AND r.account_id = c.account_id AND r.projection = c.projection
                             AND r.dimension = c.dimension AND r.corrected) AS corrected_before,
                       (SELECT c.day > (greatest(next_due, now()) AT TIME ZONE 'UTC')::date - days
                           AND c.day <= (greatest(next_due, now()) AT TIME ZONE 'UTC')::date
                        FROM plumbline.rebuild_schedule) AS in_next_rebuild
                FROM c LEFT JOIN plumbline.account a ON a.id = c.account_id
                LEFT JOIN plumbline.accepted_difference ok
                    ON (ok.day, ok.account_id, ok.projection, ok.dimension) = (c.day, c.account_id, c.projection, c.dimension)
                   AND ok.gap_amount = c.summary_amount - c.ledger_amount + c.in_flight_amount
                   AND ok.gap_entries = c.summary_entries - c.ledger_entries + c.in_flight_entries
                   AND ok.gap_tokens = c.summary_tokens - c.ledger_tokens + c.in_flight_tokens
                   AND ok.dead_entries >= c.dead_entries
                WHERE c.differs OR :agreeing)
            SELECT * FROM listed FULL JOIN totals ON false
            ORDER BY projection, day, account_id COLLATE "C", dimension COLLATE "C"
            """;

    private static final String LOADED = """
            SELECT l.*, l.amount AS loaded_amount, l.entries AS loaded_entries, l.tokens AS loaded_tokens,
                   coalesce(a.name, l.account_id) AS name, a.email, a.tenant, coalesce(a.currency, 'XXX') AS currency,
                   a.monthly_cap, coalesce(a.internal, false) AS internal
            FROM plumbline.loaded_summary l LEFT JOIN plumbline.account a ON a.id = l.account_id
            WHERE day = ANY (plumbline.days_with_data(:from, :to)) AND (:account::text IS NULL OR account_id = :account)
            ORDER BY projection, day, account_id, dimension
            """;

    private final Database database;

    public OwnSummaries(Database database) {
        this.database = database;
    }

    @Override
    public List<Summary> summaries() {
        return Summary.OWN;
    }

    @Override
    public Optional<Account> account(String id, DayRange period) {
        return account(id);
    }

    public Optional<Account> account(String id) {
        return database.read(handle -> Ledger.account(handle.getConnection(), id));
    }

    @Override
    public ZoneId dayZone() {
        return ComparisonBasis.OWN.dayZone();
    }

    @Override
    public ComparisonBasis basis(@Nullable String accountId) {
        return ComparisonBasis.OWN;
    }

    @Override
    public Optional<DayRange> extent(@Nullable String accountId) {
        Sql query = accountId == null ? Sql.of("""
                        SELECT least(l.first, s.first) AS first, greatest(l.last, s.last) AS last
                        FROM (SELECT min(day) AS first, max(day) AS last FROM plumbline.ledger_entry) l,
                             (SELECT min(day) AS first, max(day) AS last FROM plumbline.daily_summary) s""") : Sql.of("""
                        SELECT (min(used_at) AT TIME ZONE 'UTC')::date AS first, (max(used_at) AT TIME ZONE 'UTC')::date AS last
                        FROM plumbline.ledger_entry WHERE account_id = :account""").with("account", accountId);
        return database.read(handle -> query.within("SELECT * FROM (", ") extent WHERE first IS NOT NULL")
                .map(handle, row -> new DayRange(row.day("first"), row.day("last")))
                .findOne());
    }

    @Override
    public Optional<DayRange> notCovered(DayRange period, @Nullable String accountId) {
        return database.read(handle -> Sql.of("""
                SELECT min(day) AS first, max(day) AS last FROM plumbline.loaded_summary
                WHERE day = ANY (plumbline.days_with_data(:from, :to)) AND (:account::text IS NULL OR account_id = :account)
                HAVING min(day) IS NOT NULL""")
                .with("from", period.from())
                .with("to", period.to())
                .with("account", accountId)
                .map(handle, row -> new DayRange(row.day("first"), row.day("last")))
                .findOne());
    }

    public List<LocalDate> daysWithData(DayRange period) {
        return RebuildSteps.daysWithData(database, period.from(), period.to());
    }

    /** A cell that has a loaded part and usage in the ledger comes as two. */
    @Override
    public List<SummaryCell> cells(String accountId, DayRange period) {
        return Stream.concat(loaded(period, accountId).stream(), read(period, accountId, true).differences().stream())
                .sorted(Comparator.comparing((SummaryCell cell) -> Summary.OWN.indexOf(cell.projection()))
                        .thenComparing(SummaryCell::day)
                        .thenComparing(SummaryCell::dimension))
                .toList();
    }

    @Override
    public void compare(DayRange period, @Nullable String accountId, Consumer<Comparison> pieces) {
        if (accountId != null) {
            pieces.accept(read(period, accountId, false));
            return;
        }
        DayByDay.run(
                daysWithData(period),
                day -> read(DayRange.of(day), null, false),
                (piece, progress) -> pieces.accept(new Comparison(piece.ledger(), piece.differences(), progress)));
    }

    /** What was loaded into the period's summaries before the ledger covered it, which {@link #compare} leaves out. */
    void uncovered(DayRange period, @Nullable String accountId, Consumer<SummaryCell> visitor) {
        DayByDay.run(
                daysWithData(period),
                day -> loaded(DayRange.of(day), accountId),
                (found, progress) -> found.forEach(visitor));
    }

    private List<SummaryCell> loaded(DayRange period, @Nullable String accountId) {
        return database.read(handle -> Sql.of(LOADED)
                .with("from", period.from())
                .with("to", period.to())
                .with("account", accountId)
                .list(
                        handle,
                        row -> new SummaryCell(
                                Summary.own(row.text("projection")),
                                Account.read(row),
                                row.day("day"),
                                row.text("dimension"),
                                Measures.ZERO,
                                Measures.read(row, "loaded"),
                                Measures.ZERO,
                                Measures.ZERO,
                                Measures.ZERO,
                                Outlook.BEFORE_LEDGER,
                                null)));
    }

    private Comparison read(DayRange period, @Nullable String accountId, boolean agreeing) {
        var ledger = new HashMap<String, Measures>();
        var accounts = new HashMap<String, Account>();
        var cells = new ArrayList<SummaryCell>();
        Sql query = Sql.of(QUERY)
                .with("from", period.from())
                .with("to", period.to())
                .with("account", accountId)
                .with("agreeing", agreeing);
        database.read(handle -> query.stream(handle, row -> {
            String currency = row.textOrNull("total_currency");
            if (currency == null) {
                cells.add(cell(row, accounts));
            } else {
                ledger.put(currency, Measures.read(row, "total"));
            }
        }));
        return new Comparison(ledger, cells, 1);
    }

    private static SummaryCell cell(Row row, Map<String, Account> accounts) {
        var cell = new SummaryCell(
                Summary.own(row.text("projection")),
                accounts.computeIfAbsent(row.text("account_id"), id -> Account.read(row)),
                row.day("day"),
                row.text("dimension"),
                Measures.read(row, "ledger"),
                Measures.read(row, "summary"),
                Measures.read(row, "in_flight"),
                Measures.read(row, "dead"),
                Measures.read(row, "discarded"),
                Outlook.AGREES,
                Optional.ofNullable(row.textOrNull("accepted_by"))
                        .map(by -> new SummaryCell.Acceptance(
                                by, row.text("accepted_because"), row.instant("accepted_at")))
                        .orElse(null));
        return cell.with(outlook(cell, row.flag("corrected_before"), row.flag("in_next_rebuild")));
    }

    private static Outlook outlook(SummaryCell cell, boolean correctedBefore, boolean inNextRebuild) {
        boolean unexplained = !cell.unexplained().isZero();
        if (!unexplained && cell.deadLettered().isZero()) {
            return cell.inFlight().isZero() ? Outlook.AGREES : Outlook.ARRIVING;
        }
        if (cell.acceptance() != null) {
            return Outlook.ACCEPTED;
        }
        if (!unexplained) {
            return Outlook.NEEDS_REQUEUE;
        }
        // A shortfall that a discard left is no sign of anything writing wrongly.
        if (correctedBefore && !cell.unexplained().plus(cell.discarded()).isZero()) {
            return Outlook.RETURNED;
        }
        return inNextRebuild ? Outlook.NEXT_REBUILD : Outlook.OUTSIDE_WINDOW;
    }
}
