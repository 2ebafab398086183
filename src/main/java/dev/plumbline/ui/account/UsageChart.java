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
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Ledger against summary, a pair of bars for each day. Long periods put several days in a pair. */
public final class UsageChart extends VBox {

    private static final Words WORDS = Words.beside(UsageChart.class);
    private static final int MOST_PAIRS = 62;
    private static final double MARK_ROOM = 12;

    private record Pair(DayRange span, BigDecimal ledger, BigDecimal summary, boolean differs) {}

    private final Label unit = Nodes.label("", "hint");
    private final Label summaryKey = key("summary", swatch("summary"));
    private final Label differsKey = key("differs", new VBox(1, swatch("difference-mark"), swatch("differs")));
    private final Axis axis = new Axis();
    private final HBox plot = Nodes.styled(new HBox(), "plot");
    private final Label first = Nodes.label("", "hint");
    private final Label last = Nodes.label("", "hint");
    private List<Pair> pairs = List.of();
    private AmountScale scale = AmountScale.covering(List.of());
    private Consumer<DayRange> onChoice = span -> {};
    private String currency = "";
    private ZoneId zone = ZoneId.of("UTC");
    private int cursor = -1;

    public UsageChart() {
        getStyleClass().addAll("panel", "usage-chart");

        plot.setMinSize(0, 0);
        plot.setPrefSize(0, 0);
        plot.setFocusTraversable(true);
        plot.setAccessibleText(WORDS.get("chart.name"));
        plot.setOnKeyPressed(this::pressed);
        HBox legend = Nodes.styled(
                new HBox(unit, Nodes.spacer(), key("ledger", swatch("ledger")), summaryKey, differsKey), "bar-row");
        var days = new HBox(first, Nodes.spacer(), last);
        var body = new GridPane();
        body.add(axis, 0, 0, 2, 1);
        body.add(axis.room, 0, 0);
        body.add(plot, 1, 0);
        body.add(days, 1, 1);
        GridPane.setHgrow(plot, Priority.ALWAYS);
        GridPane.setVgrow(plot, Priority.ALWAYS);
        GridPane.setMargin(days, new Insets(3, 0, 0, 0));
        VBox.setVgrow(body, Priority.ALWAYS);
        getChildren().addAll(legend, body);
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
        currency = review.account().currency();
        scale = AmountScale.covering(pairs.stream()
                .flatMap(pair -> Stream.of(pair.ledger(), pair.summary()))
                .toList());
        axis.draw();
        unit.setText(WORDS.get("chart.unit", currency, pairs.get(0).span().length()));
        Nodes.show(summaryKey, pairs.stream().anyMatch(pair -> !pair.differs()));
        Nodes.show(differsKey, pairs.stream().anyMatch(Pair::differs));
        first.setText(Formats.day(pairs.get(0).span().from()));
        last.setText(Formats.day(pairs.get(pairs.size() - 1).span().to()) + " " + zone);
        plot.getChildren().setAll(pairs.stream().map(Bars::new).toList());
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

    private static Label key(String name, Node swatch) {
        Label key = Nodes.label(WORDS.get("chart." + name), "hint");
        key.setMinWidth(USE_PREF_SIZE);
        key.setGraphic(swatch);
        return key;
    }

    private static Region swatch(String style) {
        return Nodes.styled(new Region(), "swatch", style);
    }

    /** How far below the plot's top an amount is. Bars and axis both go by this. */
    private double yOf(BigDecimal amount, double height) {
        return Math.round(height - (height - MARK_ROOM) * scale.share(amount));
    }

    /** The scale's amounts, left of the plot, and a line behind the bars for each. */
    private final class Axis extends Region {

        private static final double GAP = 6;

        private record Tick(BigDecimal amount, Label label, Region line) {}

        /** Keeps the plot clear of the widest label. */
        final StackPane room = new StackPane();

        private List<Tick> ticks = List.of();

        Axis() {
            setMinSize(0, 0);
            setPrefSize(0, 0);
            room.setVisible(false);
            room.setPadding(new Insets(0, GAP, 0, 0));
            room.setMinWidth(USE_PREF_SIZE);
        }

        void draw() {
            ticks = scale.ticks().stream()
                    .map(amount -> new Tick(
                            amount,
                            Nodes.label(scale.label(amount), "hint", "tick"),
                            Nodes.styled(new Region(), amount.signum() == 0 ? "zero-line" : "grid-line")))
                    .toList();
            getChildren().clear();
            ticks.forEach(tick -> getChildren().addAll(tick.line(), tick.label()));
            room.getChildren()
                    .setAll(ticks.stream()
                            .map(tick -> Nodes.label(tick.label().getText(), "hint"))
                            .toList());
        }

        @Override
        protected void layoutChildren() {
            double left = room.prefWidth(-1);
            for (Tick tick : ticks) {
                double y = yOf(tick.amount(), getHeight());
                Label label = tick.label();
                label.autosize();
                label.relocate(left - GAP - label.getWidth(), Math.rint(y - label.getHeight() / 2));
                tick.line().resizeRelocate(left, y, getWidth() - left, 1);
            }
        }
    }

    private final class Bars extends Region {
        private final Pair pair;

        private final Region ledger = Nodes.styled(new Region(), "ledger");
        private final Region summary = new Region();
        private final Region mark = Nodes.styled(new Region(), "difference-mark");

        Bars(Pair pair) {
            this.pair = pair;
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
            Nodes.onHover(this, text);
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
            double zero = yOf(BigDecimal.ZERO, getHeight());
            double height = amount.signum() == 0 ? 0 : Math.max(1, Math.abs(yOf(amount, getHeight()) - zero));
            double y = amount.signum() < 0 ? zero : zero - height;
            bar.resizeRelocate(x, y, width, height);
            return y;
        }
    }
}
