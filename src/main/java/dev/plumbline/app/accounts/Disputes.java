package dev.plumbline.app.accounts;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.drift.CellColumns;
import dev.plumbline.app.drift.ComparisonBasis;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.requests.Corrections;
import dev.plumbline.app.tables.Export;
import dev.plumbline.app.tables.Facts;
import dev.plumbline.app.tables.Facts.Fact;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.app.text.Words;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Summary;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;

/** Support's job: was this customer overcharged, and what shows it? */
public final class Disputes implements UseCase {

    /** The review in a workbook, and how many rows that has. */
    public record Evidence(Review review, long rows) {}

    private final Database database;
    private final BillingSource source;
    private final Login login;
    private final Optional<Corrections> corrections;

    public Disputes(Database database, BillingSource source, Login login, Optional<Corrections> corrections) {
        this.corrections = corrections;
        this.database = database;
        this.source = source;
        this.login = login;
    }

    public Account account(String id) {
        return source.account(id).orElseThrow(() -> Problem.badInput("There is no account " + id + "."));
    }

    private Account account(String id, DayRange period) {
        return source.account(id, period).orElseGet(() -> account(id));
    }

    /** Ledger, summaries, wallet and counter, all at one instant. */
    public Review review(String accountId, DayRange period) {
        return database.read(handle -> {
            Account found = account(accountId, period);
            Summary page = source.summaries().get(0);
            List<SummaryCell> all = source.cells(accountId, period);
            Account account = mostPressing(all)
                    .filter(other -> !other.currency().equals(found.currency()))
                    .orElse(found);
            List<SummaryCell> cells = all.stream()
                    .filter(cell -> cell.currency().equals(account.currency()))
                    .toList();
            List<LocalDate> inflated = cells.stream()
                    .filter(cell -> cell.summaryType().equals(page)
                            && cell.unexplained().entries() > 0)
                    .map(SummaryCell::day)
                    .toList();
            Optional<Charges> charges = source.charges(accountId, period, inflated);
            List<Corrections.Waiting> waiting = waiting(accountId);
            var awaited = new HashMap<EntryFilter, Long>();
            if (!waiting.isEmpty()) {
                for (EntryFilter suspects : NextStep.correctable(accountId, period, charges.orElseThrow())) {
                    Coverage coverage = Coverage.of(handle, suspects, waiting);
                    if (coverage.unasked().isEmpty()) {
                        coverage.request().ifPresent(request -> awaited.put(suspects, request));
                    }
                }
            }
            return new Review(
                    account,
                    period,
                    database.now(),
                    page,
                    cells,
                    charges,
                    corrections.isPresent() ? Compensation.read(handle, accountId, period) : Compensation.NONE,
                    waiting,
                    awaited,
                    source.idsInOtherCase(accountId),
                    basis(account, all));
        });
    }

    /** An outside ledger can have one account in several currencies. A review takes the one with the most open differences. */
    private static Optional<Account> mostPressing(List<SummaryCell> cells) {
        Map<String, Long> open = cells.stream()
                .collect(groupingBy(
                        SummaryCell::currency,
                        summingLong(cell -> cell.outlook().alarms() ? 1 : 0)));
        return cells.stream()
                .max(Comparator.comparing((SummaryCell cell) -> open.getOrDefault(cell.currency(), 0L))
                        .thenComparing(SummaryCell::day))
                .map(SummaryCell::account);
    }

    private ComparisonBasis basis(Account account, List<SummaryCell> cells) {
        List<String> others = cells.stream()
                .map(SummaryCell::currency)
                .filter(currency -> !currency.equals(account.currency()))
                .distinct()
                .sorted()
                .toList();
        ComparisonBasis basis = source.basis(account.id());
        return others.isEmpty()
                ? basis
                : basis.withLimit(Words.of(Verdict.class).get("otherCurrencies", String.join(", ", others)));
    }

    /** The entries that a step would correct, without those for which a request waits. */
    public List<String> entriesOf(NextStep.Correct step) {
        return database.read(handle -> Coverage.of(
                        handle, step.entries(), waiting(step.entries().accountId()))
                .unasked());
    }

    private List<Corrections.Waiting> waiting(String accountId) {
        return corrections.map(all -> all.waiting(accountId)).orElse(List.of());
    }

    /** Makes a review and writes it as a workbook, with the account's entries from the same snapshot. */
    public Evidence exportEvidence(String accountId, DayRange period, Path file, LongConsumer progress) {
        return database.inOneSnapshot(() -> {
            Review review = review(accountId, period);
            long rows = Export.workbook(
                    file,
                    List.of(
                            verdict(review),
                            Sheet.of("Days", CellColumns.OF_DAYS, review.cellsOf(review.page()))
                                    .withDaysIn(source.dayZone()),
                            new Sheet<>(
                                    "Entries",
                                    EntryColumns.ALL,
                                    source.entries(EntryFilter.of(accountId, period), EntryOrder.OLDEST_FIRST))),
                    progress);
            return new Evidence(review, rows);
        });
    }

    private Facts verdict(Review review) {
        Verdict verdict = review.verdict();
        boolean outside = !review.basis().authoritative();
        var facts = new ArrayList<>(List.of(
                new Fact("Account", review.account().name()),
                new Fact("Account id", review.account().id()),
                new Fact("From (" + source.dayZone() + ")", review.period().from()),
                new Fact("To (" + source.dayZone() + ")", review.period().to()),
                new Fact("Verdict", verdict.headline())));
        verdict.statements().forEach(statement -> facts.add(new Fact("", statement.marked())));
        facts.addAll(List.of(
                new Fact("Currency", review.account().currency()),
                new Fact("Usage in the ledger", review.ledger().amount()),
                new Fact("Usage in the daily summary", review.shown().amount()),
                new Fact(
                        outside ? "Summary higher by" : "Overstated",
                        review.overstated().amount()),
                new Fact(
                        outside ? "Log higher by" : "Understated",
                        review.understated().amount()),
                new Fact("In flight", review.inFlight().amount())));
        review.charges().ifPresent(charges -> facts.add(new Fact("Wallet balance", charges.wallet())));
        facts.add(new Fact("Made by", login.user()));
        facts.add(new Fact("Made at (UTC)", review.asOf()));
        return new Facts("Verdict", facts);
    }
}
