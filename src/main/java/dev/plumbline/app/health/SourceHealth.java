package dev.plumbline.app.health;

import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.drift.ComparisonBasis;
import dev.plumbline.app.drift.Drift;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.drift.Outlook;
import dev.plumbline.app.drift.Reconciliation;
import dev.plumbline.app.outside.CounterLine;
import dev.plumbline.app.outside.Counters;
import dev.plumbline.app.outside.MappedSource;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.DayRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Looks for the faults that raise no error in a third party's tables. */
public final class SourceHealth implements UseCase {
    private static final Words WORDS = Words.of(SourceHealth.class);

    private final MappedSource source;

    public SourceHealth(MappedSource source) {
        this.source = source;
    }

    /** The title of each other built-in mapping of this database, by its name. It asks the database nothing. */
    public Map<String, String> otherMappings() {
        return source.relatedTitles();
    }

    /** Messages only. */
    public SourceReport quick() {
        return source.messages()
                .map(messages -> messages.inOneSnapshot(() -> new SourceMessageChecks(messages).run()))
                .orElse(SourceReport.EMPTY);
    }

    /** Also hands over the report so far each time a check has answered. */
    public SourceReport all(DayRange period, Consumer<SourceReport> soFar) {
        var checks = new ArrayList<Supplier<SourceReport>>();
        source.ledger()
                .ifPresent(ledger -> checks.add(() -> summaries(source.title(), new Drift(ledger), period, null)));
        source.counters().ifPresent(counters -> checks.add(() -> counters(counters.compare())));
        MappedSource.Others others = source.others();
        others.readable().forEach(other -> checks.add(() -> summaries(other.title(), other.drift(), period, other)));
        SourceReport report = quick();
        for (Supplier<SourceReport> check : checks) {
            soFar.accept(report);
            report = report.plus(check.get());
        }
        return report.plus(SourceReport.of(List.of(), List.of(), others.unchecked()));
    }

    /** Differences that messages explain are left to the findings about those messages. */
    private static SourceReport summaries(
            String title, Drift drift, DayRange period, MappedSource.@Nullable Related other) {
        var seen = new SeenCells();
        DriftReport report = drift.scan(period, null, cell -> {
            if (cell.outlook().alarms()
                    && cell.outlook() != Outlook.NEEDS_REQUEUE
                    && (other == null || !other.repeated().contains(cell.summaryType()))) {
                seen.add(cell);
            }
        });
        Function<DayRange, Finding.Evidence> evidence = days -> other == null
                ? new Finding.Evidence.Differences(days, null)
                : new Finding.Evidence.OtherSource(other.name(), days);
        ComparisonBasis basis = report.basis();
        String tables = String.join(", ", basis.summaryTables());
        var findings = new ArrayList<Finding>();
        seen.span()
                .ifPresent(days -> findings.add(finding(
                        Finding.Kind.SUMMARY_DIFFERS,
                        basis.authoritative() ? "page" : "sides",
                        evidence.apply(days),
                        seen.cells(),
                        seen.accounts(),
                        days.toString(),
                        other == null ? "" : ": " + title)));
        new TreeMap<>(basis.unreadable())
                .forEach((table, rows) -> findings.add(
                        finding(Finding.Kind.ROWS_UNREADABLE, "unreadable", evidence.apply(period), rows, table)));
        Optional<DriftReport> totals = Optional.of(report).filter(own -> other == null);
        if (report.comparedNothing()) {
            return new SourceReport(
                    findings,
                    List.of(),
                    List.of(title + ": " + Reconciliation.conclusion(report)),
                    Optional.empty(),
                    totals);
        }
        var unchecked = new ArrayList<>(basis.limits());
        DayRange days = report.compared().orElseThrow();
        if (report.notCovered() != null) {
            unchecked.add(WORDS.get("unchecked.days", days.from().toString()));
        }

        String checked = WORDS.get(
                days.to().equals(DayRange.ALL_TIME.to()) ? "checked.summaries.from" : "checked.summaries",
                title,
                tables,
                days.toString(),
                days.from().toString());
        return new SourceReport(findings, List.of(checked), unchecked, Optional.empty(), totals);
    }

    private static SourceReport counters(Counters.Report report) {
        List<Finding> findings = report.alarming().stream()
                .limit(1)
                .map(worst -> finding(
                        Finding.Kind.COUNTER_DIFFERS,
                        "counters",
                        new Finding.Evidence.Counters(),
                        report.alarming().size(),
                        worst.describe()))
                .toList();
        long first = report.count(CounterLine.Status.FIRST_READING);
        var unchecked = new ArrayList<>(report.unchecked());
        if (report.byChange() > 0) {
            unchecked.add(WORDS.get("unchecked.totals", report.byChange()));
        }
        if (first > 0) {
            unchecked.add(WORDS.get("unchecked.first", first));
        }
        return SourceReport.of(
                findings,
                report.comparedNothing()
                        ? List.of()
                        : List.of(WORDS.get(
                                "checked.counters",
                                report.lines().size() - first,
                                String.join(", ", report.compared()))),
                unchecked);
    }

    private static Finding finding(Finding.Kind kind, String key, Finding.Evidence evidence, Object... figures) {
        return new Finding(
                kind,
                WORDS.get(key + ".title", figures),
                WORDS.get(key + ".seen", figures),
                WORDS.get(key + ".matters"),
                WORDS.get(key + ".do"),
                evidence);
    }

    /** The usual advice speaks of Plumbline's own workers and rebuilds. */
    static Finding reworded(Finding usual) {
        BinaryOperator<String> own = (part, otherwise) ->
                WORDS.bundle().containsKey(usual.kind() + part) ? WORDS.get(usual.kind() + part) : otherwise;
        return new Finding(
                usual.kind(),
                usual.title(),
                usual.seen(),
                own.apply(".matters", usual.whyItMatters()),
                own.apply(".do", usual.whatToDo()),
                usual.evidence());
    }
}
