package dev.plumbline.app.drift;

import dev.plumbline.app.audit.AuditedAction;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.tables.RowStream;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.RebuildSteps;
import dev.plumbline.ledger.DayRange;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;

/** Sets summaries to the ledger's sums, while producers and consumers go on. */
public final class Rebuilds implements UseCase {

    /**
     * What a rebuild would do now.
     *
     * @param changes compared anew each time that they are visited
     * @param leftAlone the days of the period whose summaries are older than the ledger, and stay
     */
    public record Preview(RowStream<RebuiltCell> changes, Optional<DayRange> leftAlone) {

        /** For a screen, which must hold them all. */
        public List<RebuiltCell> list() {
            var cells = new ArrayList<RebuiltCell>();
            changes.forEach(cell -> {
                if (cells.size() == Drift.LIST_LIMIT) {
                    throw Problem.badInput(String.format(
                            Locale.ENGLISH,
                            "More than %,d summary rows would change, which is too many to preview. Choose a shorter period, or let the worker catch up.",
                            Drift.LIST_LIMIT));
                }
                cells.add(cell);
            });
            return cells;
        }
    }

    private final Database database;
    private final Login login;
    private final OwnSummaries summaries;
    private final Drift drift;

    public Rebuilds(Database database, Login login) {
        this.database = database;
        this.login = login;
        this.summaries = new OwnSummaries(database);
        this.drift = new Drift(summaries);
    }

    public Optional<String> denial(RebuildScope scope) {
        return login.denial(permission(scope));
    }

    /** It needs no permission, because every role may compare. */
    public Preview preview(RebuildScope scope) {
        requireAccount(scope);
        if (scope.removesUncovered()) {
            return new Preview(
                    visitor -> summaries.uncovered(
                            scope.period(), scope.accountId(), cell -> visitor.accept(RebuiltCell.foreseen(cell))),
                    Optional.empty());
        }
        Set<SummaryCell.Key> selected =
                scope.cells().stream().map(SummaryCell::key).collect(Collectors.toSet());
        return new Preview(
                visitor -> drift.scan(scope.period(), scope.accountId(), cell -> {
                    if (selected.isEmpty() || selected.contains(cell.key())) {
                        visitor.accept(RebuiltCell.foreseen(cell));
                    }
                }),
                summaries.notCovered(scope.period(), scope.accountId()));
    }

    /**
     * If it is cancelled or fails, the days that it reached stay repaired, and the rest are as they were.
     *
     * @param progress gets the share that is done, from 0 to 1
     */
    public Rebuild rebuild(RebuildScope scope, String reason, DoubleConsumer progress) {
        login.require(permission(scope));
        requireAccount(scope);
        String opening = scope.removesUncovered()
                ? "remove_uncovered(:account, :from, :to, :reason)"
                : scope.accountId() == null
                        ? "rebuild_window(:from, :to, :reason, <cells>)"
                        : "rebuild_account(:account, :from, :to, :reason, <cells>)";
        long id = AuditedAction.run(
                database,
                SelectedCells.in("SELECT plumbline." + opening, scope.cells())
                        .with("account", scope.accountId())
                        .with("from", scope.period().from())
                        .with("to", scope.period().to())
                        .with("reason", reason)::number);
        var steps = new RebuildSteps(database, id);
        steps.run(() -> DayByDay.run(daysOf(scope), steps::rebuildDay, (day, done) -> progress.accept(done)));
        return new RebuildHistory(database).get(id);
    }

    private static Permission permission(RebuildScope scope) {
        return scope.accountId() == null || scope.removesUncovered()
                ? Permission.REBUILD_WINDOW
                : Permission.REBUILD_ACCOUNT;
    }

    private void requireAccount(RebuildScope scope) {
        if (scope.cells().isEmpty()) {
            drift.requireAccount(scope.period(), scope.accountId());
        }
    }

    private List<LocalDate> daysOf(RebuildScope scope) {
        return scope.cells().isEmpty()
                ? summaries.daysWithData(scope.period())
                : scope.cells().stream().map(SummaryCell::day).distinct().toList();
    }
}
