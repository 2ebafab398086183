package dev.plumbline.ui.account;

import dev.plumbline.app.accounts.Review;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Dimension;
import dev.plumbline.ledger.Summary;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.filter.Segments;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The period's charges by model, feature or API key, largest first. A click on a slice narrows the entries to it. */
public final class Breakdown extends VBox {

    private static final Words WORDS = Words.beside(Breakdown.class);
    private static final int MOST_SLICES = 50;

    private final Segments<Summary> which = new Segments<>();
    private final VBox slices = new VBox();
    private @Nullable Summary summaryType;
    private @Nullable Review review;
    private DayRange days = DayRange.ALL_TIME;
    private BiConsumer<Dimension, String> onChoice = (dimension, label) -> {};
    private List<?> drawn = List.of();

    public Breakdown() {
        getStyleClass().addAll("panel", "breakdown");
        var scroll = new ScrollPane(slices);
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        VBox.setVgrow(scroll, Priority.ALWAYS);
        getChildren().addAll(which, scroll);
    }

    void setUp(List<Summary> summaries, BiConsumer<Dimension, String> listener) {
        onChoice = listener;
        List<Summary> split = summaries.stream()
                .filter(each -> each.dimension() != Dimension.NONE)
                .toList();
        Nodes.show(this, !split.isEmpty());
        which.offer(split, each -> WORDS.name("dimension", each.dimension()), this::choose);
        split.stream().findFirst().ifPresent(this::choose);
    }

    void show(Review shown) {
        review = shown;
        draw();
    }

    /** Counts only these days, until it is called again. Days that hold the whole period narrow nothing. */
    void narrowTo(DayRange chosen) {
        days = chosen;
        draw();
    }

    private void choose(Summary chosen) {
        summaryType = chosen;
        which.show(chosen);
        draw();
    }

    private void draw() {
        if (review == null || summaryType == null) {
            return;
        }
        Dimension dimension = summaryType.dimension();
        String currency = review.account().currency();
        List<Map.Entry<String, BigDecimal>> sums = review.cellsOf(summaryType).stream()
                .filter(cell -> days.contains(cell.day()) && !cell.ledger().isZero())
                .collect(Collectors.toMap(
                        SummaryCell::dimension, cell -> cell.ledger().amount(), BigDecimal::add, TreeMap::new))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, BigDecimal>comparingByValue().reversed())
                .toList();
        boolean whole = days.contains(review.period().from())
                && days.contains(review.period().to());
        String heading = whole
                ? ""
                : WORDS.get(
                        "breakdown.days", Formats.period(days, review.basis().dayZone()));
        if (drawn.equals(List.of(sums, dimension, currency, heading))) {
            return;
        }
        drawn = List.of(sums, dimension, currency, heading);
        slices.getChildren().clear();
        if (!whole) {
            slices.getChildren().add(Nodes.paragraph(heading, "hint"));
        }
        sums.stream()
                .limit(MOST_SLICES)
                .forEach(sum -> slices.getChildren()
                        .add(slice(
                                dimension,
                                sum.getKey(),
                                sum.getValue(),
                                sums.get(0).getValue(),
                                currency)));
        if (sums.isEmpty() || sums.size() > MOST_SLICES) {
            slices.getChildren()
                    .add(Nodes.paragraph(WORDS.get("breakdown.rest", Math.max(0, sums.size() - MOST_SLICES)), "hint"));
        }
    }

    private Node slice(Dimension dimension, String label, BigDecimal amount, BigDecimal largest, String currency) {
        String name = label.isEmpty() ? WORDS.get("unlabelled") : label;
        Label money = Nodes.money(amount, currency);
        money.setMinWidth(USE_PREF_SIZE);
        var bar = Nodes.styled(new Region(), "share");
        var content = new VBox(2, new HBox(6, Nodes.label(name), Nodes.spacer(), money), bar);
        double share = amount.signum() > 0 ? amount.doubleValue() / largest.doubleValue() : 0;
        bar.maxWidthProperty().bind(content.widthProperty().multiply(share));
        Button slice = Nodes.button("", () -> onChoice.accept(dimension, label), "flat", "slice");
        slice.setId("slice-" + label);
        slice.setGraphic(content);
        slice.setMaxWidth(Double.MAX_VALUE);
        slice.setAccessibleText(name + ", " + money.getText());
        return slice;
    }
}
