package dev.plumbline.ui.overview;

import dev.plumbline.app.Session;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.drift.DifferenceSums;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.health.Finding;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Money;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.StatTile;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.navigation.Place;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.layout.HBox;

/** The Overview's figures. Each leads to its screen. */
public final class OverviewTiles extends HBox {
    private static final Words WORDS = Words.beside(OverviewTiles.class);

    private final StatTile tooMuch = tile("tooMuch");
    private final StatTile tooLittle = tile("tooLittle");
    private final StatTile backlog = tile("backlog");
    private final StatTile deadLetters = tile("deadLetters");
    private final StatTile workers = tile("workers");
    private String note = "drift.note";

    public OverviewTiles() {
        getStyleClass().add("tiles");
        getChildren().addAll(tooMuch, tooLittle, backlog, deadLetters, workers);
    }

    private static StatTile tile(String name) {
        var tile = new StatTile(WORDS.get(name), Formats.NONE, "");
        tile.setId(name);
        return tile;
    }

    /** Leaves out what this database cannot tell. */
    void setUp(Kit kit, Session session, Supplier<Optional<DriftReport>> drift) {
        Stream.of(tooMuch, tooLittle).forEach(tile -> {
            tile.onOpen(() ->
                    kit.go(new Place.Drift(drift.get().map(DriftReport::period).orElse(null), null)));
            Nodes.show(tile, session.hasLedger());
        });
        if (session.hasLedger() && !session.drift().isAuthoritative()) {
            tooMuch.setTitle(WORDS.get("summaryHigher"));
            tooLittle.setTitle(WORDS.get("logHigher"));
            note = "drift.sides";
        }
        Stream.of(backlog, workers).forEach(tile -> tile.onOpen(() -> kit.go(new Place.Messages())));
        deadLetters.onOpen(() -> kit.go(new Place.DeadLetters()));
        Optional<Messages.Parts> parts = session.find(Messages.class).map(Messages::parts);
        Nodes.show(backlog, parts.filter(Messages.Parts::knowsBacklog).isPresent());
        Nodes.show(deadLetters, session.offers(DeadLetters.class));
        Nodes.show(workers, parts.filter(Messages.Parts::hasWorkers).isPresent());
    }

    /** Empty while nothing has been compared. */
    void showDrift(Optional<DifferenceSums> customers) {
        showDrift(tooMuch, customers.map(DifferenceSums::overstated));
        showDrift(tooLittle, customers.map(DifferenceSums::understated));
    }

    private void showDrift(StatTile tile, Optional<List<Money>> known) {
        List<Money> sums = known.orElse(List.of());
        if (known.isEmpty()) {
            tile.show(Tone.NEUTRAL, Formats.NONE, WORDS.get("notYet"));
        } else if (sums.isEmpty()) {
            tile.show(Tone.SUCCESS, WORDS.get("none"), WORDS.get(note));
        } else {
            List<Money> others = sums.subList(1, sums.size());
            tile.show(
                    Tone.WARNING,
                    Formats.money(sums.subList(0, 1)),
                    others.isEmpty()
                            ? WORDS.get(note)
                            : WORDS.get("drift.others", Formats.money(others), WORDS.get(note)));
            tile.setExact(sums.stream().map(Money::toString).collect(Collectors.joining("\n")));
        }
    }

    void showQueues(Queues queues, List<Finding> all) {
        boolean behind = all.stream().anyMatch(finding -> finding.kind() == Finding.Kind.BACKLOG);
        backlog.show(
                behind ? Tone.WARNING : Tone.SUCCESS,
                Formats.count(queues.backlog()),
                queues.oldestAge()
                        .map(age -> WORDS.get("backlog.oldest", Formats.age(age)))
                        .orElse(WORDS.get("backlog.none")));
        deadLetters.show(
                queues.deadLetters() > 0 ? Tone.WARNING : Tone.SUCCESS,
                Formats.count(queues.deadLetters()),
                WORDS.get(
                        "dead.note",
                        queues.groups().stream()
                                .filter(group -> group.dead() > 0)
                                .count()));
        long unserved =
                queues.groups().stream().filter(Queues.Group::lacksAWorker).count();
        workers.show(
                unserved > 0 ? Tone.DANGER : Tone.SUCCESS,
                Formats.count(queues.liveWorkers()),
                queues.liveWorkers() > 0 && unserved > 0
                        ? WORDS.get("workers.unserved", unserved)
                        : queues.workers().stream()
                                .findFirst()
                                .map(latest -> WORDS.get("workers.seen", Formats.ago(latest.seenAt(), queues.asOf())))
                                .orElse(WORDS.get("workers.never")));
    }
}
