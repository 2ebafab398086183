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
                        SELECT least(l.first, s.first) AS "from", greatest(l.last, s.last) AS "to"
                        FROM (SELECT min(day) AS first, max(day) AS last FROM plumbline.ledger_entry) l,
                             (SELECT min(day) AS first, max(day) AS last FROM plumbline.daily_summary) s""") : Sql.of("""
                        SELECT (min(used_at) AT TIME ZONE 'UTC')::date AS "from", (max(used_at) AT TIME ZONE 'UTC')::date AS "to"
                        FROM plumbline.ledger_entry WHERE account_id = :account""").with("account", accountId);
        return database.read(handle -> query.within("SELECT * FROM (", ") extent WHERE extent.from IS NOT NULL")
                .map(handle, DayRange.class)
                .findOne());
    }

    @Override
    public Optional<DayRange> notCovered(DayRange period, @Nullable String accountId) {
        return database.read(handle -> Sql.of("""
                SELECT min(day) AS "from", max(day) AS "to" FROM plumbline.loaded_summary
                WHERE day = ANY (plumbline.days_with_data(:from, :to)) AND (:account::text IS NULL OR account_id = :account)
                HAVING min(day) IS NOT NULL""")
                .with("from", period.from())
                .with("to", period.to())
                .with("account", accountId)
                .map(handle, DayRange.class)
                .findOne());
    }

    public List<LocalDate> daysWithData(DayRange period) {
        return database.read(RebuildSteps.daysWithData(period.from(), period.to()));
    }

    /** A cell that has a loaded part and usage in the ledger is returned as two cells. */
    @Override
    public List<SummaryCell> cells(String accountId, DayRange period) {
        return Stream.concat(loaded(period, accountId).stream(), read(period, accountId, true).differences().stream())
                .sorted(Comparator.comparing((SummaryCell cell) -> Summary.OWN.indexOf(cell.summaryType()))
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
                (piece, progress) ->
                        pieces.accept(new Comparison(piece.ledger(), Map.of(), piece.differences(), progress)));
    }

    /** What was loaded into the period's summaries before the ledger covered it, which {@link #compare} leaves out. */
    void uncovered(DayRange period, @Nullable String accountId, Consumer<SummaryCell> visitor) {
        DayByDay.run(
                daysWithData(period),
                day -> loaded(DayRange.of(day), accountId),
                (found, progress) -> found.forEach(visitor));
    }

    private List<SummaryCell> loaded(DayRange period, @Nullable String accountId) {
        return database.read(handle -> Sql.file(OwnSummaries.class, "loaded")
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
        Sql query = Sql.file(OwnSummaries.class, "compare")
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
        return new Comparison(ledger, Map.of(), cells, 1);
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
