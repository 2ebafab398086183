package dev.plumbline.ui.messages;

import dev.plumbline.app.messages.Activity;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.scene.chart.BarChart;
import javafx.scene.chart.CategoryAxis;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.converter.NumberStringConverter;
import org.jspecify.annotations.Nullable;

/** One figure over time, on an axis of its own: a few failures would vanish beside the deliveries. */
final class ActivityChart extends VBox {

    private static final Words WORDS = Words.beside(ActivityChart.class);
    private static final PseudoClass UNKNOWN = PseudoClass.getPseudoClass("unknown");
    private static final int MOST_TICKS = 4;

    private final String name;
    private final Function<Activity.Step, @Nullable Long> figure;
    private final Function<Activity, @Nullable Long> overall;
    private final NumberAxis values = new NumberAxis(0, 1, 1);
    private final CategoryAxis times = new CategoryAxis();
    private final BarChart<String, Number> chart = new BarChart<>(times, values);
    private final Label total = Nodes.label("", "tile-value");
    private final Label note = Nodes.label("", "hint");
    private final Label first = Nodes.label("", "hint");
    private final Label legend = key("", "known");
    private final Label unknown = key(WORDS.get("activity.unknown"), "unknown");
    private List<Activity.Step> drawn = List.of();

    /** The name is both a style class and the key of the chart's words. */
    ActivityChart(
            String name, Function<Activity.Step, @Nullable Long> figure, Function<Activity, @Nullable Long> overall) {
        this.name = name;
        this.figure = figure;
        this.overall = overall;
        getStyleClass().addAll("panel", "activity-chart", name);
        total.setId(name);
        chart.setAnimated(false);
        chart.setLegendVisible(false);
        chart.setVerticalGridLinesVisible(false);
        chart.setBarGap(0);
        chart.setCategoryGap(0);
        chart.setMinSize(0, 0);
        chart.setPrefSize(0, 0);
        times.setStartMargin(0);
        times.setEndMargin(0);
        times.setTickLabelsVisible(false);
        times.setTickMarkVisible(false);
        values.setMinorTickVisible(false);
        values.setTickMarkVisible(false);
        values.setTickLabelFormatter(new NumberStringConverter(Locale.ENGLISH, "#,##0"));
        VBox.setVgrow(chart, Priority.ALWAYS);
        HBox.setHgrow(this, Priority.ALWAYS);
        setMinWidth(0);
        setPrefWidth(0);
        var ends = new HBox(first, Nodes.spacer(), Nodes.label(WORDS.get("activity.now"), "hint"));
        ends.paddingProperty().bind(values.widthProperty().map(width -> new Insets(0, 0, 0, width.doubleValue())));
        getChildren()
                .addAll(
                        Nodes.label(WORDS.get(name), "tile-title"),
                        Nodes.styled(new HBox(total, note), "headline"),
                        chart,
                        ends,
                        new HBox(12, legend, unknown));
    }

    private static Label key(String text, String style) {
        Label label = Nodes.label(text, "hint");
        label.setGraphic(Nodes.styled(new Region(), "swatch", style));
        return label;
    }

    void show(Activity activity) {
        // Drawing the same again would take the pointer's tooltip away.
        if (activity.steps().equals(drawn)) {
            return;
        }
        drawn = activity.steps();
        Long all = overall.apply(activity);
        total.setText(all == null ? Formats.NONE : Formats.count(all));
        note.setText(all == null ? "" : WORDS.get(name + ".note"));
        legend.setText(WORDS.get(name + ".legend", WORDS.name("step", activity.period())));
        Nodes.show(unknown, drawn.stream().map(figure).anyMatch(Objects::isNull));
        first.setText(WORDS.get("activity.time", Formats.shortTime(drawn.get(0).start())));
        chart.setAccessibleText(WORDS.get(name) + ": " + total.getText() + " " + note.getText());
        scaleTo(drawn.stream().map(figure).filter(Objects::nonNull).reduce(1L, Long::max));

        var series = new XYChart.Series<String, Number>();
        drawn.forEach(step -> series.getData().add(bar(step, series.getData().size())));
        chart.getData().clear();
        chart.getData().add(series);
    }

    /** An unknown step is a pale band over the whole height, which no value looks like. */
    private XYChart.Data<String, Number> bar(Activity.Step step, int place) {
        Long value = figure.apply(step);
        var bar = new XYChart.Data<String, Number>(
                String.valueOf(place), value == null ? values.getUpperBound() : value.doubleValue());
        bar.setNode(new StackPane());
        bar.getNode().pseudoClassStateChanged(UNKNOWN, value == null);
        String time = Formats.shortTime(step.start());
        Nodes.onHover(
                bar.getNode(),
                value == null
                        ? WORDS.get("activity.bar.unknown", time)
                        : WORDS.get("activity.bar", time, WORDS.get(name), value, step.unknownMinutes()));
        return bar;
    }

    /** Ticks at whole multiples of 1, 2 or 5, since there is no half of a message. */
    private void scaleTo(long highest) {
        long tick = 1;
        for (int turn = 0; tick * MOST_TICKS < highest; turn++) {
            tick = turn % 3 == 1 ? tick * 5 / 2 : tick * 2;
        }
        values.setTickUnit((double) tick);
        values.setUpperBound(Math.ceil((double) highest / tick) * tick);
    }
}
