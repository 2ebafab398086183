package dev.plumbline.app.outside;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.plumbline.app.drift.Comparison;
import dev.plumbline.app.drift.Measures;
import dev.plumbline.app.drift.Outlook;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Summary;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Compares every summary of a source, and says of each difference no more than the mapping lets be known. */
record OutsideCells(CheckedMapping source, OutsideAccounts accounts, OpenEntries open, Coverage coverage) {
    Comparison read(Handle handle, DayRange period, @Nullable String accountId, boolean agreeing) {
        var ledgers = new HashMap<Summary, Map<String, Measures>>();
        var whole = new HashMap<String, Measures>();
        var cells = new ArrayList<SummaryCell>();
        for (SummaryTable summary : source.summaries()) {
            // An account's own list shows the days that a summary does not cover. A comparison leaves them out.
            Optional<DayRange> days = agreeing ? Optional.of(period) : Coverage.since(coverage.from(summary), period);
            ledgers.put(summary.definition(), Map.of());
            if (days.isPresent()) {
                CellQuery.Result result = new CellQuery(source, summary, days.get(), accountId).run(handle, agreeing);
                ledgers.put(summary.definition(), result.ledger());
                whole.putAll(days.get().equals(period) ? result.ledger() : Map.of());
                cells.addAll(cells(handle, summary, days.get(), result.cells()));
            }
        }
        ledgers.replaceAll((summary, covered) -> whole.entrySet().stream()
                .collect(toMap(
                        Map.Entry::getKey,
                        all -> all.getValue().minus(covered.getOrDefault(all.getKey(), Measures.ZERO)))));
        return new Comparison(whole, ledgers, cells, 1);
    }

    private List<SummaryCell> cells(Handle handle, SummaryTable summary, DayRange days, List<CellQuery.Sums> found) {
        Map<String, Account> named = accounts.named(
                handle, found.stream().map(CellQuery.Sums::accountId).distinct().toList());
        Map<String, String> currencies = accounts.latestCurrencies(
                handle,
                found.stream()
                        .filter(sums -> sums.currency() == null)
                        .map(CellQuery.Sums::accountId)
                        .toList());
        Map<OpenEntries.Cell, OpenEntries.Sums> missing =
                open.explains(summary) && found.stream().anyMatch(OutsideCells::isShort)
                        ? open.read(handle, summary, days)
                        : Map.of();
        return found.stream()
                .map(sums -> {
                    String currency = sums.currency() == null
                            ? requireNonNull(currencies.get(sums.accountId()))
                            : sums.currency();
                    var place = new OpenEntries.Cell(sums.accountId(), sums.day(), sums.dimension(), currency);
                    return cell(
                            summary,
                            OutsideAccounts.in(currency, requireNonNull(named.get(sums.accountId()))),
                            sums,
                            isShort(sums) ? missing.getOrDefault(place, OpenEntries.Sums.NONE) : OpenEntries.Sums.NONE);
                })
                .toList();
    }

    /**
     * Another system may have counted a message and still hold it as open: that was the incident. So open messages are
     * taken to explain only a summary that is too low.
     */
    private static boolean isShort(CellQuery.Sums sums) {
        return sums.direction() < 0;
    }

    private SummaryCell cell(SummaryTable summary, Account account, CellQuery.Sums sums, OpenEntries.Sums missing) {
        Measures inFlight = compared(summary, sums, missing.inFlight());
        Measures dead = compared(summary, sums, missing.dead());
        BigDecimal rest =
                sums.summary().minus(sums.ledger()).plus(inFlight).plus(dead).amount();
        boolean noise = !missing.equals(OpenEntries.Sums.NONE) && rest.abs().compareTo(sums.tolerance()) <= 0;
        var cell = new SummaryCell(
                summary.definition(),
                account,
                sums.day(),
                sums.dimension(),
                sums.ledger(),
                noise ? sums.summary().minus(new Measures(rest, 0, 0)) : sums.summary(),
                inFlight,
                dead,
                Measures.ZERO,
                Outlook.AGREES,
                null,
                null);
        return cell.with(outlook(summary, sums, cell));
    }

    /** A measure that is not compared shows no difference, and so must have no part that explains one. */
    private Measures compared(SummaryTable summary, CellQuery.Sums sums, Measures part) {
        boolean noRow = sums.summary().isZero();
        return new Measures(
                part.amount(),
                noRow || (summary.entries().isPresent() && !summary.entriesPartial()) ? part.entries() : 0,
                noRow || source.ledger().tokens().countTheSameAs(summary.side().tokens()) ? part.tokens() : 0);
    }

    private Outlook outlook(SummaryTable summary, CellQuery.Sums sums, SummaryCell cell) {
        if (sums.day().isBefore(coverage.from(summary))) {
            return Outlook.NOT_COVERED;
        }
        if (sums.notANumber() || sums.mixed()) {
            return sums.mixed() ? Outlook.MIXED_CURRENCIES : Outlook.NOT_A_NUMBER;
        }
        if (sums.direction() == 0) {
            return Outlook.AGREES;
        }
        if (cell.unexplained().isZero()) {
            return cell.deadLettered().isZero() ? Outlook.ARRIVING : Outlook.NEEDS_REQUEUE;
        }
        // A summary that is made from an authoritative ledger can be behind it, and never ahead.
        if (!sums.day().isBefore(coverage.openFrom()) && (isShort(sums) || !source.authoritative())) {
            return Outlook.POSSIBLY_LAG;
        }
        if (source.authoritative()) {
            return Outlook.NEEDS_REPAIR;
        }
        return isShort(sums) ? Outlook.LOG_HIGHER : Outlook.SUMMARY_HIGHER;
    }
}
