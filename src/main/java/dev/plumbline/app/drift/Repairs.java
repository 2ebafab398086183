package dev.plumbline.app.drift;

import dev.plumbline.app.audit.AuditedAction;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.RebuildSteps;
import dev.plumbline.internal.Sql;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What people and the worker do about drift. Each action is audited by the database function that performs it. */
public final class Repairs {

    private static final String CELLS = """
            plumbline.cells_of(:projections::plumbline.projection[], :days::date[], :accounts, :dimensions,
                               :amounts::numeric[], :entries::bigint[], :tokens::bigint[])""";

    private final Database database;
    private final OwnSummaries books;
    private final RebuildHistory history;

    public Repairs(Database database) {
        this.database = database;
        this.books = new OwnSummaries(database);
        this.history = new RebuildHistory(database);
    }

    /** The cells that a rebuild would change now: each summary becomes its ledger's sum. */
    public List<SummaryCell> preview(RebuildScope scope) {
        Set<SummaryCell.Key> selected =
                scope.cells().stream().map(SummaryCell::key).collect(Collectors.toSet());
        var cells = new ArrayList<SummaryCell>();
        Consumer<SummaryCell> listing = cell -> {
            if (selected.isEmpty() || selected.contains(cell.key())) {
                cells.add(cell);
            }
            if (cells.size() > Drift.LIST_LIMIT) {
                throw Problem.badInput(String.format(
                        Locale.ENGLISH,
                        "More than %,d cells would change, which is too many to preview. Choose a shorter period, or let the worker catch up.",
                        Drift.LIST_LIMIT));
            }
        };
        if (scope.removesUncovered()) {
            requireAccount(scope);
            books.uncovered(scope.period(), scope.accountId(), listing);
        } else {
            new Drift(books).scan(scope.period(), scope.accountId(), listing);
        }
        return cells;
    }

    /**
     * Rebuilds while producers and consumers go on. If it is cancelled or fails, the days that it reached stay
     * repaired, and the rest are as they were.
     *
     * @param progress gets the share that is done, from 0 to 1
     */
    public Rebuild rebuild(RebuildScope scope, String reason, DoubleConsumer progress) {
        requireAccount(scope);
        String function = scope.accountId() == null ? "rebuild_window(" : "rebuild_account(:account, ";
        Sql opening = scope.removesUncovered()
                ? Sql.of("SELECT plumbline.remove_uncovered(:account, :from, :to, :reason)")
                : withCells("SELECT plumbline." + function + ":from, :to, :reason, " + CELLS + ")", scope.cells());
        long id = AuditedAction.run(
                database,
                opening.with("account", scope.accountId())
                        .with("from", scope.period().from())
                        .with("to", scope.period().to())
                        .with("reason", reason)::number);
        var steps = new RebuildSteps(database, id);
        steps.run(() -> DayByDay.run(daysOf(scope), steps::rebuildDay, (day, done) -> progress.accept(done)));
        return history.get(id);
    }

    /** Marks differences as known. Each stays listed, stops alarming, and reopens if it changes. */
    public void accept(List<SummaryCell> cells, String reason) {
        AuditedAction.run(
                database,
                withCells("SELECT plumbline.accept_differences(" + CELLS + ", :reason)", cells)
                        .with("reason", reason)::number);
    }

    /** Sets a month's budget counter right. No rebuild does that, since the counter decides who may spend. */
    public void recountBudget(String accountId, YearMonth month, String reason) {
        AuditedAction.run(
                database,
                Sql.of("SELECT plumbline.recount_budget(:account, :month, :reason)")
                        .with("account", accountId)
                        .with("month", month.atDay(1))
                        .with("reason", reason)::number);
    }

    private void requireAccount(RebuildScope scope) {
        String accountId = scope.accountId();
        if (accountId != null
                && scope.cells().isEmpty()
                && books.account(accountId).isEmpty()) {
            throw Problem.badInput("There is no account " + accountId + ".");
        }
    }

    private List<LocalDate> daysOf(RebuildScope scope) {
        return scope.cells().isEmpty()
                ? books.daysWithData(scope.period())
                : scope.cells().stream().map(SummaryCell::day).distinct().toList();
    }

    private static Sql withCells(String statement, List<SummaryCell> cells) {
        return Sql.of(statement)
                .with("projections", each(cells, cell -> cell.projection().name()))
                .with("days", each(cells, SummaryCell::day))
                .with("accounts", each(cells, cell -> cell.account().id()))
                .with("dimensions", each(cells, SummaryCell::dimension))
                .with("amounts", each(cells, cell -> cell.gap().amount()))
                .with("entries", each(cells, cell -> cell.gap().entries()))
                .with("tokens", each(cells, cell -> cell.gap().tokens()));
    }

    private static List<Object> each(List<SummaryCell> cells, Function<SummaryCell, Object> value) {
        return cells.stream().map(value).toList();
    }
}
