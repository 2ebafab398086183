package dev.plumbline.app.outside;

import dev.plumbline.app.accounts.AccountLine;
import dev.plumbline.app.accounts.BillingSource;
import dev.plumbline.app.accounts.Charges;
import dev.plumbline.app.accounts.EntryFilter;
import dev.plumbline.app.accounts.EntryOrder;
import dev.plumbline.app.accounts.EntryTotals;
import dev.plumbline.app.accounts.LedgerLine;
import dev.plumbline.app.drift.Comparison;
import dev.plumbline.app.drift.ComparisonBasis;
import dev.plumbline.app.drift.DayByDay;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.drift.SummaryTotals;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Summary;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A ledger and its summaries in a third party's tables, read through a mapping. Every statement runs in a read-only
 * transaction.
 */
public final class OutsideSource implements BillingSource {
    private static final int MOST_PIECES = 400;

    private final Database database;
    private final CheckedMapping source;
    private final OpenEntries open;
    private final List<String> otherTables;
    private final OutsideAccounts accounts;
    private final OutsideEntries entries;

    /** The other tables are those that the source is known to have, and that this mapping does not compare. */
    OutsideSource(Database database, CheckedMapping source, MappedMessages messages, List<String> otherTables) {
        this.database = database;
        this.source = source;
        this.open = new OpenEntries(source, messages);
        this.otherTables = otherTables;
        this.accounts = new OutsideAccounts(database, source);
        this.entries = new OutsideEntries(database, source);
    }

    @Override
    public boolean isAuthoritative() {
        return source.authoritative();
    }

    @Override
    public boolean countsTokens() {
        return source.ledger().tokens().hasAny();
    }

    @Override
    public boolean knowsCauses() {
        return source.summaries().stream().anyMatch(open::explains);
    }

    @Override
    public List<Column<AccountLine>> columns() {
        return source.ledger().currencies().isPresent() ? List.of(NAME, ID, EMAIL) : BillingSource.super.columns();
    }

    @Override
    public List<Summary> summaries() {
        return source.summaries().stream().map(SummaryTable::definition).toList();
    }

    @Override
    public ZoneId dayZone() {
        return source.ledger().times().dayZone();
    }

    @Override
    public ComparisonBasis basis(@Nullable String accountId) {
        List<Side> summaries =
                source.summaries().stream().map(SummaryTable::side).toList();
        Map<String, Long> unreadable = database.read(handle -> {
            var counts = new HashMap<String, Long>();
            // A table that is listed once per label still counts once.
            Stream.concat(Stream.of(source.ledger()), summaries.stream())
                    .forEach(side ->
                            counts.merge(side.table().name(), side.unreadableRows(handle, accountId), Math::max));
            counts.values().removeIf(rows -> rows == 0);
            return counts;
        });
        return new ComparisonBasis(
                dayZone(),
                summaries.stream().map(side -> side.table().name()).distinct().toList(),
                Stream.concat(
                                source.summaries().stream().flatMap(this::limits),
                                cells().coverage().limits(source))
                        .distinct()
                        .toList(),
                unreadable,
                accountId == null ? otherTables : List.of(),
                source.authoritative());
    }

    private Stream<String> limits(SummaryTable summary) {
        Stream<String> unsplit = open.messages().namesEntries() && !open.explains(summary)
                ? Stream.of("Differences in " + summary.side().table().name()
                        + " are not split by cause, because the mapping names no consumer for it.")
                : Stream.of();
        return Stream.concat(summary.limits(source.ledger()).stream(), unsplit);
    }

    @Override
    public Rows<Account> matching(String text) {
        return accounts.search(text);
    }

    @Override
    public Optional<Account> account(String id) {
        return accounts.find(id);
    }

    @Override
    public Optional<Account> account(String id, DayRange period) {
        return accounts.find(id, period);
    }

    @Override
    public Optional<LedgerLine> entry(String id) {
        return entries.find(id);
    }

    @Override
    public Rows<LedgerLine> entries(EntryFilter filter, EntryOrder order) {
        return entries.list(filter, order);
    }

    @Override
    public EntryTotals totals(EntryFilter filter) {
        return entries.totals(filter);
    }

    @Override
    public Optional<DayRange> extent(@Nullable String accountId) {
        Side ledger = source.ledger();
        Side summary = source.accountSummary().side();
        return database.read(handle -> {
            Stream<Optional<DayRange>> sides = accountId == null
                    ? Stream.concat(
                                    Stream.of(ledger),
                                    source.summaries().stream().map(SummaryTable::side))
                            .map(side -> side.days(handle))
                    : Stream.of(
                            summary.days(handle, summary.rows(DayRange.ALL_TIME, accountId), accountId),
                            ledger.days(handle, OutsideAccounts.ledgerRows(ledger, accountId), accountId));
            return sides.flatMap(Optional::stream)
                    .reduce((one, other) ->
                            new DayRange(earlier(one.from(), other.from()), later(one.to(), other.to())));
        });
    }

    @Override
    public Optional<DayRange> notCovered(DayRange period, @Nullable String accountId) {
        return Optional.of(cells().coverage().from())
                .filter(first -> first.isAfter(period.from()))
                .map(first -> new DayRange(period.from(), earlier(period.to(), first.minusDays(1))));
    }

    @Override
    public List<SummaryCell> cells(String accountId, DayRange period) {
        return database.read(handle -> cells().read(handle, period, accountId, true))
                .differences();
    }

    @Override
    public void compare(DayRange period, @Nullable String accountId, Consumer<Comparison> pieces) {
        OutsideCells cells = cells();
        DayRange covered = Coverage.since(cells.coverage().from(), period).orElse(null);
        if (covered == null) {
            return;
        }
        LocalDate last = extent(null)
                .map(extent -> later(covered.from(), earlier(covered.to(), extent.to())))
                .orElse(covered.from());
        int length = Math.toIntExact(new DayRange(covered.from(), last).length());
        // Without an index on time, each piece would read the whole table again.
        int step = source.indexedByTime() ? (length + MOST_PIECES - 1) / MOST_PIECES : length;
        DayByDay.run(
                covered.from().datesUntil(last.plusDays(1), Period.ofDays(step)).toList(),
                first -> database.read(handle -> cells.read(
                        handle, new DayRange(first, earlier(last, first.plusDays(step - 1L))), accountId, false)),
                (piece, progress) ->
                        pieces.accept(new Comparison(piece.ledger(), piece.leftOut(), newestFirst(piece), progress)));
    }

    @Override
    public Optional<Charges> charges(String accountId, DayRange period, List<LocalDate> differingDays) {
        return Optional.empty();
    }

    @Override
    public SummaryTotals summaryTotals() {
        return new OutsideTotals(database, source, accounts);
    }

    OutsideCells cells() {
        return new OutsideCells(source, accounts, open, database.read(handle -> Coverage.of(handle, source)));
    }

    private static List<SummaryCell> newestFirst(Comparison piece) {
        return piece.differences().stream()
                .sorted(Comparator.comparing(SummaryCell::day).reversed())
                .toList();
    }

    private static LocalDate earlier(LocalDate one, LocalDate other) {
        return Collections.min(List.of(one, other));
    }

    private static LocalDate later(LocalDate one, LocalDate other) {
        return Collections.max(List.of(one, other));
    }
}
