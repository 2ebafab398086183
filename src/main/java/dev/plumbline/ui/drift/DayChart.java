package dev.plumbline.ui.drift;

import static java.util.Objects.requireNonNull;

import dev.plumbline.app.drift.UsageTotals;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.filter.Segments;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.chart.BarChart;
import javafx.scene.chart.CategoryAxis;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.converter.NumberStringConverter;
import org.jspecify.annotations.Nullable;

/** Usage by day, in one currency at a time. A long period puts several days in a bar. */
public final class DayChart extends VBox {
    private static final Words WORDS = Words.beside(DayChart.class);
    private static final int MOST_BARS = 62;

    private record Bar(DayRange span, BigDecimal amount) {}

    private final Label title = Nodes.label("", "hint");
    private final Label first = Nodes.label("", "hint");
    private final Label last = Nodes.label("", "hint");
    private final Segments<String> currencies = new Segments<>();
    private final BarChart<String, Number> chart = plain();
    private List<Bar> drawn = List.of();
    private String currency = "";
    private Runnable latest = () -> {};

    public DayChart() {
        getStyleClass().addAll("panel", "day-chart");
        // The axis would crowd its labels or turn them on end, so only the first and last day are named.
        chart.getXAxis().setTickLabelsVisible(false);
        VBox.setVgrow(chart, Priority.ALWAYS);
        var ends = new HBox(first, Nodes.spacer(), last);
        ends.paddingProperty()
                .bind(chart.getYAxis().widthProperty().map(width -> new Insets(0, 0, 0, width.doubleValue())));
        getChildren().addAll(Nodes.styled(new HBox(title, Nodes.spacer(), currencies), "bar-row"), chart, ends);
    }

    static BarChart<String, Number> plain() {
        var amounts = new NumberAxis();
        var chart = new BarChart<>(new CategoryAxis(), amounts);
        chart.setAnimated(false);
        chart.setLegendVisible(false);
        chart.setVerticalGridLinesVisible(false);
        chart.setBarGap(0);
        chart.setCategoryGap(2);
        chart.setMinSize(0, 0);
        chart.setPrefSize(0, 0);
        amounts.setMinorTickVisible(false);
        amounts.setTickLabelFormatter(new NumberStringConverter(Locale.ENGLISH, "#,##0.######"));

        chart.getXAxis().setTickMarkVisible(false);
        return chart;
    }

    /** With null, while the totals load, it keeps its place and shows no figure. */
    void show(@Nullable UsageTotals usage, ZoneId zone) {
        List<UsageTotals.Line> days = usage == null ? List.of() : usage.days();
        List<String> offered = days.stream()
                .map(UsageTotals.Line::currency)
                .distinct()
                .sorted()
                .toList();
        if (!offered.equals(
                currencies.getButtons().stream().map(Node::getUserData).toList())) {
            currencies.getButtons().clear();
        }
        if (usage == null || days.isEmpty()) {
            drawn = List.of();
            Stream.of(title, first, last).forEach(label -> label.setText(""));
            chart.getData().clear();
            return;
        }
        if (!offered.contains(currency)) {
            currency = days.stream()
                    .max(Comparator.comparing(line -> Objects.requireNonNullElse(line.entries(), 0L)))
                    .orElseThrow()
                    .currency();
        }
        latest = () -> draw(usage, zone);
        if (currencies.getButtons().isEmpty()) {
            currencies.offer(offered, code -> code, code -> {
                currency = code;
                latest.run();
            });
        }
        Nodes.show(currencies, offered.size() > 1);
        latest.run();
    }

    private void draw(UsageTotals usage, ZoneId zone) {
        List<Bar> bars = usage
                .period()
                .narrowedTo(usage.days().stream()
                        .map(line -> requireNonNull(line.day()))
                        .toList())
                .split(MOST_BARS)
                .stream()
                .map(span -> new Bar(
                        span,
                        usage.days().stream()
                                .filter(line ->
                                        line.currency().equals(currency) && span.contains(requireNonNull(line.day())))
                                .map(UsageTotals.Line::amount)
                                .reduce(BigDecimal.ZERO, BigDecimal::add)))
                .toList();
        currencies.show(currency);
        String heading = WORDS.get("chart", currency, bars.get(0).span().length(), zone);
        // Drawing the same again would take the pointer's tooltip away.
        if (bars.equals(drawn) && heading.equals(title.getText())) {
            return;
        }
        drawn = bars;
        title.setText(heading);
        chart.setAccessibleText(heading);
        first.setText(Formats.day(bars.get(0).span().from()));
        last.setText(Formats.day(bars.get(bars.size() - 1).span().to()));
        var series = new XYChart.Series<String, Number>();
        for (Bar bar : bars) {

            var data = new XYChart.Data<String, Number>(bar.span().toString(), bar.amount());
            data.setNode(new StackPane());
            Nodes.onHover(
                    data.getNode(), Formats.period(bar.span(), zone) + "\n" + Formats.exact(bar.amount(), currency));
            series.getData().add(data);
        }
        chart.getData().clear();
        chart.getData().add(series);
    }
}
