package dev.plumbline.ui.account;

import dev.plumbline.app.accounts.Review;
import dev.plumbline.app.drift.Measures;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Ledger against summary, a pair of bars for each day. Long periods put several days in a pair. */
public final class UsageChart extends VBox {

    private static final Words WORDS = Words.beside(UsageChart.class);
    private static final int MOST_PAIRS = 62;
    private static final double MARK_ROOM = 12;

    private record Pair(DayRange span, BigDecimal ledger, BigDecimal summary, boolean differs) {}

    private final Label scale = Nodes.label("", "hint");
    private final HBox plot = Nodes.styled(new HBox(), "plot");
    private final Label first = Nodes.label("", "hint");
    private final Label last = Nodes.label("", "hint");
    private List<Pair> pairs = List.of();
    private Consumer<DayRange> onChoice = span -> {};
    private String currency = "";
    private ZoneId zone = ZoneId.of("UTC");
    private int cursor = -1;

    public UsageChart() {
        getStyleClass().addAll("panel", "usage-chart");
        VBox.setVgrow(plot, Priority.ALWAYS);
        plot.setMinSize(0, 0);
        plot.setPrefSize(0, 0);
        plot.setFocusTraversable(true);
        plot.setAccessibleText(WORDS.get("chart.name"));
        plot.setOnKeyPressed(this::pressed);
        HBox legend =
                Nodes.styled(new HBox(key("ledger"), key("summary"), key("differs"), Nodes.spacer(), scale), "bar-row");
        getChildren().addAll(legend, plot, new HBox(first, Nodes.spacer(), last));
    }

    void onChoice(Consumer<DayRange> listener) {
        onChoice = listener;
    }

    void show(Review review) {
        List<SummaryCell> days = review.days();
        List<Pair> wanted =
                review.period().narrowedTo(days.stream().map(SummaryCell::day).toList()).split(MOST_PAIRS).stream()
                        .map(span -> pair(
                                span,
                                days.stream()
                                        .filter(cell -> span.contains(cell.day()))
                                        .toList()))
                        .toList();
        if (wanted.equals(pairs) && currency.equals(review.account().currency())) {
            return;
        }
        pairs = wanted;
        zone = review.basis().dayZone();
        List<BigDecimal> amounts = pairs.stream()
                .flatMap(pair -> Stream.of(pair.ledger(), pair.summary(), BigDecimal.ZERO))
                .toList();
        BigDecimal top = Collections.max(amounts);
        currency = review.account().currency();
        scale.setText(WORDS.get("chart.scale", Formats.money(top, currency)));
        first.setText(Formats.day(pairs.get(0).span().from()));
        last.setText(Formats.day(pairs.get(pairs.size() - 1).span().to()) + " " + zone);
        plot.getChildren()
                .setAll(pairs.stream()
                        .map(pair -> new Bars(
                                pair,
                                top.doubleValue(),
                                Collections.min(amounts).doubleValue()))
                        .toList());
    }

    /** Marks the pair that the entries are narrowed to, if any. */
    void mark(DayRange span) {
        cursor = pairs.stream().map(Pair::span).toList().indexOf(span);
        for (int i = 0; i < pairs.size(); i++) {
            plot.getChildren().get(i).pseudoClassStateChanged(PseudoClass.getPseudoClass("selected"), i == cursor);
        }
    }

    private void pressed(KeyEvent event) {
        int step = event.getCode() == KeyCode.LEFT ? -1 : event.getCode() == KeyCode.RIGHT ? 1 : 0;
        if (step != 0 && !pairs.isEmpty() && !event.isAltDown()) {
            event.consume();
            onChoice.accept(pairs.get(cursor < 0 ? pairs.size() - 1 : Math.floorMod(cursor + step, pairs.size()))
                    .span());
        }
    }

    private static Pair pair(DayRange span, List<SummaryCell> cells) {
        return new Pair(
                span,
                cells.stream()
                        .map(SummaryCell::ledger)
                        .reduce(Measures.ZERO, Measures::plus)
                        .amount(),
                cells.stream()
                        .map(SummaryCell::summary)
                        .reduce(Measures.ZERO, Measures::plus)
                        .amount(),
                cells.stream().anyMatch(SummaryCell::differs));
    }

    private static Label key(String name) {
        Label key = Nodes.label(WORDS.get("chart." + name), "hint");
        key.setMinWidth(USE_PREF_SIZE);
        key.setGraphic(Nodes.styled(new Region(), "swatch", name));
        return key;
    }

    private final class Bars extends Region {
        private final Pair pair;
        private final double top;
        private final double bottom;
        private final Region ledger = Nodes.styled(new Region(), "ledger");
        private final Region summary = new Region();
        private final Region mark = Nodes.styled(new Region(), "difference-mark");

        Bars(Pair pair, double top, double bottom) {
            this.pair = pair;
            this.top = top;
            this.bottom = bottom;
            setId("day-" + pair.span().from());
            getStyleClass().add("bars");
            summary.getStyleClass().add(pair.differs() ? "differs" : "summary");
            mark.setVisible(pair.differs());
            getChildren().addAll(ledger, summary, mark);
            setMinSize(0, 0);
            setPrefSize(1, 1);
            HBox.setHgrow(this, Priority.ALWAYS);
            String text = WORDS.get(
                    "chart.pair",
                    Formats.period(pair.span(), zone),
                    Formats.exact(pair.ledger(), currency),
                    Formats.exact(pair.summary(), currency));
            setAccessibleText(text);
            Tooltip.install(this, Nodes.tooltip(text));
            setOnMouseClicked(event -> onChoice.accept(pair.span()));
        }

        @Override
        protected void layoutChildren() {
            double width = Math.max(1, Math.min(18, Math.floor(getWidth() * 0.4)));
            double middle = Math.round(getWidth() / 2);
            double highest = Math.min(
                    place(ledger, pair.ledger(), middle - width, width), place(summary, pair.summary(), middle, width));
            mark.resizeRelocate(middle - 4, highest - 10, 8, 7);
        }

        /** Returns where the bar's top is. An amount that is not zero is never drawn as nothing. */
        private double place(Region bar, BigDecimal amount, double x, double width) {
            double perUnit = top == bottom ? 0 : (getHeight() - MARK_ROOM) / (top - bottom);
            double zero = getHeight() + bottom * perUnit;
            double height =
                    amount.signum() == 0 ? 0 : Math.max(1, Math.round(Math.abs(amount.doubleValue()) * perUnit));
            double y = amount.signum() < 0 ? zero : zero - height;
            bar.resizeRelocate(x, y, width, height);
            return y;
        }
    }
}
