package dev.plumbline.ui.drift;

import dev.plumbline.app.Session;
import dev.plumbline.app.drift.DriftFilter;
import dev.plumbline.app.drift.Measures;
import dev.plumbline.app.drift.Outlook;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Money;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;

/** How a difference is put in words and colours, on every screen that shows one. */
public final class Differences {

    private static final Words WORDS = Words.beside(Differences.class);

    private Differences() {}

    public static Tone tone(Outlook outlook) {
        return switch (outlook) {
            case AGREES -> Tone.SUCCESS;
            case ARRIVING -> Tone.INFO;
            case ACCEPTED, BEFORE_LEDGER, NOT_COVERED -> Tone.NEUTRAL;
            case NEEDS_REQUEUE, NEXT_REBUILD, POSSIBLY_LAG -> Tone.WARNING;
            case OUTSIDE_WINDOW, RETURNED, SUMMARY_HIGHER, LOG_HIGHER, NOT_A_NUMBER, MIXED_CURRENCIES, NEEDS_REPAIR ->
                Tone.DANGER;
        };
    }

    public static Node badge(SummaryCell cell) {
        Label badge = Nodes.badge(tone(cell.outlook()), cell.outlook().label());
        badge.setOnMouseEntered(event -> badge.setTooltip(Nodes.tooltip(outlook(cell))));
        return badge;
    }

    public static String outlook(SummaryCell cell) {
        SummaryCell.Acceptance acceptance = cell.acceptance();
        return cell.outlook() == Outlook.ACCEPTED && acceptance != null
                ? WORDS.get("acceptedBy", acceptance.actor(), Formats.time(acceptance.at()), acceptance.reason())
                : cell.outlook().explanation();
    }

    static String cause(SummaryCell cell) {
        if (cell.hasNoLedger()) {
            return WORDS.get("cause.noLedger");
        }
        if (cell.isMissing()
                && cell.unexplained().equals(cell.difference())
                && cell.discarded().isZero()) {
            return WORDS.get("cause.missing");
        }
        return Stream.of(DriftFilter.Cause.values())
                .filter(cause -> !cause.of(cell).isZero())
                .map(cause -> WORDS.name("cause", cause))
                .collect(Collectors.joining(", "));
    }

    static String ratio(BigDecimal ratio) {
        return ratio.setScale(2, RoundingMode.HALF_UP).toPlainString() + "×";
    }

    /** The invariant as a sum, term under term, with one column for each heading. Where messages are not known, it has no terms for them. */
    public static GridPane equation(Session session, List<String> headings, List<List<Node>> columns) {
        GridPane grid = Nodes.styled(new GridPane(), "equation");
        grid.setHgap(16);
        grid.setVgap(4);
        List<String> terms = List.of("ledger", "inFlight", "dead", "unexplained", "summary");
        for (int row = 0; row < terms.size(); row++) {
            Label term = Nodes.label(WORDS.get("term." + terms.get(row)), row == terms.size() - 1 ? "strong" : "muted");
            term.setMinWidth(Region.USE_PREF_SIZE);
            GridPane.setHgrow(term, Priority.ALWAYS);
            grid.add(term, 0, row + 1);
        }
        for (int column = 0; column < columns.size(); column++) {
            var figures = new ArrayList<>(columns.get(column));
            figures.get(figures.size() - 1).getStyleClass().add("strong");
            figures.add(0, Nodes.label(headings.get(column), "hint"));
            figures.forEach(figure -> GridPane.setHalignment(figure, HPos.RIGHT));
            grid.addColumn(column + 1, figures.toArray(Node[]::new));
        }
        if (!session.drift().knowsCauses()) {
            List<Integer> ofMessages = List.of(terms.indexOf("inFlight"), terms.indexOf("dead"));
            grid.getChildren().removeIf(node -> ofMessages.contains(GridPane.getRowIndex(node) - 1));
        }
        return grid;
    }

    /** Every digit where that takes no more than so many characters, and otherwise rounded, with the rest on hover. */
    public static List<Node> amounts(List<Measures> terms, String currency, int room) {
        int decimals = Math.max(
                Money.decimals(currency),
                terms.stream().mapToInt(term -> term.amount().scale()).max().orElseThrow());
        Function<Measures, String> exact = term -> String.format(Locale.ENGLISH, "%,." + decimals + "f", term.amount())
                .replace('-', '−');
        boolean fits = terms.stream().map(exact).allMatch(text -> text.length() <= room);
        return terms.stream()
                .<Node>map(term -> {
                    Label label = fits ? Nodes.label(exact.apply(term)) : Nodes.money(term.amount(), currency);
                    if (!fits) {
                        label.setText(Formats.amount(term.amount(), currency));
                    }
                    label.setMinWidth(Region.USE_PREF_SIZE);
                    return label;
                })
                .toList();
    }
}
