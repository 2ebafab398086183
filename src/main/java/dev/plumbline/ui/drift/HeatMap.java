package dev.plumbline.ui.drift;

import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.navigation.Place;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.NumberFormat;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;

/** The worst accounts by day. A square's shade is the size of its difference, and its sign says the direction. */
public final class HeatMap extends GridPane {

    private static final Words WORDS = Words.beside(HeatMap.class);
    private static final int MOST_COLUMNS = 31;
    private static final int LABEL_EVERY = 7;

    private static final double LOW_SHARE = 0.1;
    private static final double MIDDLE_SHARE = 0.5;

    private List<?> drawn = List.of();
    private HBox legend = new HBox();

    public HeatMap() {
        getStyleClass().add("heat-map");
    }

    /** The box in which it says what the shades mean. */
    public HBox getLegend() {
        return legend;
    }

    public void setLegend(HBox box) {
        legend = box;
    }

    void show(Listing listing, Consumer<Place> go) {
        DayRange period = listing.report().compared().orElse(listing.report().period());
        // Drawing the same again would take the pointer's tooltip and the keyboard's focus away.
        if (drawn.equals(List.of(listing.worst(), period))) {
            return;
        }
        drawn = List.of(listing.worst(), period);
        getChildren().clear();
        legend.getChildren().clear();
        getColumnConstraints().setAll(new ColumnConstraints(150));
        if (listing.worst().isEmpty()) {
            add(Nodes.label(WORDS.get("heat.empty"), "muted"), 0, 0, REMAINING, 1);
            return;
        }
        List<DayRange> spans = period.narrowedTo(listing.worst().stream()
                        .flatMap(heat -> heat.days().keySet().stream())
                        .toList())
                .split(MOST_COLUMNS);
        double largest = listing.worst().stream()
                .flatMap(heat -> spans.stream().map(span -> SummaryCell.sizeOf(within(heat, span))))
                .mapToDouble(BigDecimal::doubleValue)
                .max()
                .orElseThrow();
        if (largest > 0) {
            legend.getChildren()
                    .setAll(
                            key("low", largest * LOW_SHARE),
                            key("middle", largest * MIDDLE_SHARE),
                            key("high", largest));
        }
        for (int column = 0; column < spans.size(); column++) {
            getColumnConstraints().add(new ColumnConstraints(6, 6, 60, Priority.ALWAYS, HPos.LEFT, true));
            if (column % LABEL_EVERY == 0 && (column == 0 || column + 3 < spans.size())) {
                Label day = Nodes.label(Formats.shortDay(spans.get(column).from()), "hint");
                day.setMinWidth(USE_PREF_SIZE);
                add(day, column + 1, listing.worst().size(), Math.min(LABEL_EVERY, spans.size() - column), 1);
            }
        }
        int row = 0;
        for (Listing.Heat heat : listing.worst()) {
            String id = heat.account().id();
            Hyperlink name =
                    Nodes.link(heat.account().name(), () -> go.accept(new Place.Account(id, period, null, null)));
            name.setMnemonicParsing(false);
            add(name, 0, row);
            for (int column = 0; column < spans.size(); column++) {
                add(
                        square(
                                heat,
                                spans.get(column),
                                listing.report().basis().dayZone(),
                                largest,
                                day -> go.accept(new Place.Account(id, period, day, null))),
                        column + 1,
                        row);
            }
            row++;
        }
    }

    private static Node key(String shade, double most) {
        Label key = Nodes.label(WORDS.get("heat.upTo", bound(most)), "hint");
        key.setGraphic(new HBox(
                1,
                Nodes.styled(new Region(), "heat-key", "over-" + shade),
                Nodes.styled(new Region(), "heat-key", "under-" + shade)));
        key.setMinWidth(USE_PREF_SIZE);
        return key;
    }

    /** Large bounds are rounded up and shortened, as in "1.3M", to leave room for all three. */
    private static String bound(double most) {
        NumberFormat compact = NumberFormat.getCompactNumberInstance(Locale.ENGLISH, NumberFormat.Style.SHORT);
        compact.setMaximumFractionDigits(1);
        compact.setRoundingMode(RoundingMode.UP);
        return most < 10_000 ? Formats.amount(BigDecimal.valueOf(most), "") : compact.format(most);
    }

    private static Node square(
            Listing.Heat heat, DayRange span, ZoneId zone, double largest, Consumer<LocalDate> open) {
        List<SummaryCell> cells = within(heat, span);
        if (cells.isEmpty()) {
            return Nodes.styled(new Region(), "heat");
        }
        BigDecimal net =
                cells.stream().map(cell -> cell.difference().amount()).reduce(BigDecimal.ZERO, BigDecimal::add);
        double share = largest == 0 ? 0 : SummaryCell.sizeOf(cells).doubleValue() / largest;
        Button square = Nodes.button(
                net.signum() > 0 ? "+" : net.signum() < 0 ? "−" : "±",
                () -> open.accept(cells.get(0).day()));
        square.getStyleClass()
                .setAll(
                        "heat",
                        net.signum() < 0 ? "under" : "over",
                        share > MIDDLE_SHARE ? "high" : share > LOW_SHARE ? "middle" : "low");
        square.setMaxWidth(Double.MAX_VALUE);
        square.setAccessibleText(WORDS.get(
                "heat.cell",
                heat.account().name(),
                Formats.period(span, zone),
                Formats.signed(net, heat.account().currency())));
        Nodes.onHover(square, square.getAccessibleText());
        return square;
    }

    private static List<SummaryCell> within(Listing.Heat heat, DayRange span) {
        return heat.days().entrySet().stream()
                .filter(day -> span.contains(day.getKey()))
                .flatMap(day -> day.getValue().stream())
                .toList();
    }
}
