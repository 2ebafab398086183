package dev.plumbline.ui.account;

import dev.plumbline.app.accounts.Review;
import dev.plumbline.app.drift.Measures;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Summary;
import dev.plumbline.ui.kit.loading.Loader;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** One of the account's daily summaries beside the ledger. It lists the review's own cells, and so agrees with the verdict. */
final class SummariesModel {

    /** What was asked for. While that stays the same, a table keeps its selection and scroll position. */
    record Question(Account account, DayRange period, Summary summary, boolean differingOnly) {}

    /** Newest first. */
    record Listed(Question question, List<SummaryCell> cells) {

        BigDecimal sum(Function<SummaryCell, Measures> side) {
            return cells.stream()
                    .filter(cell -> cell.outlook().isCompared())
                    .map(side)
                    .reduce(Measures.ZERO, Measures::plus)
                    .amount();
        }

        long differing() {
            return cells.stream().filter(SummaryCell::differs).count();
        }
    }

    final List<Summary> offered;
    final ObjectProperty<Summary> summary;
    final BooleanProperty differingOnly = new SimpleBooleanProperty();
    final ObjectProperty<@Nullable Listed> listed = new SimpleObjectProperty<>();

    /** The cell whose detail is open. It follows each new review, so it never shows a difference that a rebuild has removed. */
    final ObjectProperty<@Nullable SummaryCell> open = new SimpleObjectProperty<>();

    SummariesModel(Loader<Review> review, List<Summary> offered) {
        this.offered = offered;
        summary = new SimpleObjectProperty<>(offered.get(0));
        summary.subscribe(() -> review.value().ifPresent(this::list));
        differingOnly.subscribe(() -> review.value().ifPresent(this::list));
        review.onValue(latest -> {
            list(latest);
            Optional.ofNullable(open.get())
                    .ifPresent(shown -> open.set(latest.cells().stream()
                            .filter(cell -> cell.key().equals(shown.key()))
                            .findFirst()
                            .orElse(null)));
        });
    }

    void close() {
        open.set(null);
    }

    private void list(Review review) {
        listed.set(new Listed(
                new Question(review.account(), review.period(), summary.get(), differingOnly.get()),
                review.cellsOf(summary.get()).stream()
                        .filter(cell -> cell.differs() || !differingOnly.get())
                        .sorted(Comparator.comparing(SummaryCell::day).reversed())
                        .toList()));
    }
}
