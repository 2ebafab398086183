package dev.plumbline.ui.overview;

import dev.plumbline.app.drift.DifferenceSums;
import dev.plumbline.app.health.Finding;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.navigation.Place;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** What the Overview says alike of Plumbline's own tables and of an outside source. */
final class OverviewParts {
    private static final Words WORDS = Words.beside(OverviewParts.class);

    private OverviewParts() {}

    static void countFindings(Callout answer, List<Finding> all) {
        long critical = all.stream().filter(Finding::critical).count();
        answer.show(critical > 0 ? Tone.DANGER : Tone.WARNING, WORDS.get("answer.findings", all.size(), critical), "");
    }

    /** The account whose page is furthest above its ledger. */
    static Optional<Node> worst(DifferenceSums customers, Kit kit) {
        return customers.worst().map(cell -> {
            Hyperlink open = Nodes.link(
                    WORDS.get("worst.open"),
                    () -> kit.go(new Place.Account(cell.account().id(), null, cell.day(), null)));
            open.setMinWidth(Region.USE_PREF_SIZE);
            String text = WORDS.get(
                    "worst",
                    customers.accounts(),
                    cell.account().name(),
                    cell.ratio().orElseThrow(),
                    Formats.day(cell.day()),
                    Formats.money(cell.summary().amount(), cell.currency()),
                    Formats.money(cell.ledger().amount(), cell.currency()));
            return new HBox(12, Nodes.paragraph(text), Nodes.spacer(), open);
        });
    }

    static Label check(Tone tone, String text) {
        Label line = tone.paint(Nodes.paragraph(text, "check"));
        line.setGraphic(tone.icon());
        return line;
    }
}
