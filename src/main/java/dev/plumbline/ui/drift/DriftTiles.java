package dev.plumbline.ui.drift;

import dev.plumbline.app.drift.DifferenceSums;
import dev.plumbline.app.drift.DriftTotal;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Money;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.StatTile;
import dev.plumbline.ui.kit.display.Tone;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.layout.HBox;

/** A period's open differences in five figures, whatever the table's filter. */
public final class DriftTiles extends HBox {

    private static final Words WORDS = Words.beside(DriftTiles.class);

    private final StatTile over = tile("over");
    private final StatTile under = tile("under");
    private final StatTile ratio = tile("ratio");
    private final StatTile internal = tile("internal");
    private final StatTile accepted = tile("accepted");

    public DriftTiles() {
        getStyleClass().add("tiles");
        setMinHeight(USE_PREF_SIZE);
        getChildren().addAll(over, under, ratio, internal, accepted);
        // Each asks for the whole row, so that they shrink to equal widths unless a figure needs more.
        List.of(over, under, ratio, internal, accepted).forEach(tile -> tile.setPrefWidth(1000));
    }

    /** Only Plumbline's own tables know internal accounts and accepted differences. */
    void suit(boolean own, boolean ledgerIsRight) {
        if (!ledgerIsRight) {
            over.setTitle(WORDS.get("tile.summaryHigher"));
            under.setTitle(WORDS.get("tile.logHigher"));
        }
        Nodes.show(internal, own);
        Nodes.show(accepted, own);
    }

    /** "None" would be a finding. */
    void showUnknown() {
        List.of(over, under, ratio, internal, accepted).forEach(tile -> tile.show(Tone.NEUTRAL, Formats.NONE, ""));
    }

    void show(List<DriftTotal> totals) {
        DifferenceSums customers = DifferenceSums.of(totals, DriftTotal::customers);
        showMoney(over, Tone.DANGER, customers.overstated());
        showMoney(under, Tone.WARNING, customers.understated());
        ratio.show(
                Tone.NEUTRAL,
                customers
                        .worst()
                        .flatMap(SummaryCell::ratio)
                        .map(Differences::ratio)
                        .orElse(Formats.NONE),
                WORDS.get("tile.accounts", customers.accounts()));
        showApart(internal, DifferenceSums.of(totals, DriftTotal::internal));
        showApart(accepted, DifferenceSums.of(totals, DriftTotal::accepted));
    }

    private static void showMoney(StatTile tile, Tone tone, List<Money> sums) {
        if (sums.isEmpty()) {
            tile.show(Tone.NEUTRAL, WORDS.get("tile.none"), WORDS.get("tile.customers"));
            return;
        }
        String others = sums.stream()
                .skip(1)
                .map(sum -> Formats.money(sum.amount(), sum.currency()))
                .collect(Collectors.joining(", "));
        tile.show(
                tone,
                sums.get(0).amount(),
                sums.get(0).currency(),
                others.isEmpty() ? WORDS.get("tile.customers") : WORDS.get("tile.and", others));
        tile.setExact(sums.stream().map(Money::toString).collect(Collectors.joining("\n")));
    }

    private static void showApart(StatTile tile, DifferenceSums sums) {
        long cells = sums.cells();
        String amounts = Stream.concat(
                        sums.overstated().stream().map(sum -> Formats.signed(sum.amount(), sum.currency())),
                        sums.understated().stream()
                                .map(sum -> Formats.signed(sum.amount().negate(), sum.currency())))
                .collect(Collectors.joining(", "));
        tile.show(
                Tone.NEUTRAL,
                cells == 0 ? WORDS.get("tile.none") : WORDS.get("tile.cells", cells),
                amounts.isEmpty() ? WORDS.get("tile.apart") : amounts);
    }

    private static StatTile tile(String name) {
        return new StatTile(WORDS.get("tile." + name), Formats.NONE, "");
    }
}
