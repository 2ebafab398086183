package dev.plumbline.ui.trail;

import dev.plumbline.app.accounts.LedgerLine;
import dev.plumbline.app.messages.Claim;
import dev.plumbline.app.messages.MessageDetail;
import dev.plumbline.app.messages.Trail;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.FieldList;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.navigation.Place;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** The content of the side panel for one message. */
public final class MessageView {

    private static final Words WORDS = Words.beside(MessageView.class);

    private MessageView() {}

    /** With a group, only that group's part of the trail, and a link to the whole. */
    public static List<Node> of(MessageDetail message, @Nullable String group, Consumer<Place> go) {
        FieldList facts = new FieldList().add(WORDS.get("key"), message.key().value());
        Trail trail = message.trail().orElse(null);
        if (trail != null) {
            facts.add(WORDS.get("topic"), trail.topic()).add(WORDS.get("tenant"), trail.tenant());
        }
        message.entry().ifPresent(line -> addEntry(facts, line, go));
        if (trail == null) {
            return List.of(facts, new Callout(Tone.NEUTRAL, WORDS.get("gone"), WORDS.get("gone.text")));
        }
        Optional<Claim> own = trail.claims().stream()
                .filter(claim -> claim.group().equals(group))
                .findFirst();
        TrailView steps = own.map(claim -> new TrailView(trail, claim)).orElseGet(() -> new TrailView(trail, go));
        own.ifPresent(claim -> steps.getChildren()
                .add(Nodes.link(
                        WORDS.get("wholeTrail"),
                        () -> go.accept(Place.Messages.of(message.key().value())))));
        return List.of(facts, steps, new PayloadView(message));
    }

    private static void addEntry(FieldList facts, LedgerLine line, Consumer<Place> go) {
        String account = line.entry().accountId();
        LocalDate day = line.day();
        facts.add(WORDS.get("account"), Nodes.link(account, () -> go.accept(new Place.Account(account))))
                .add(
                        WORDS.get("entry"),
                        Nodes.link(
                                Formats.period(DayRange.of(day)),
                                () -> go.accept(new Place.Account(
                                        account, null, day, line.entry().id()))))
                .add(
                        WORDS.get("amount"),
                        Nodes.money(
                                line.entry().amount().amount(),
                                line.entry().amount().currency()));
    }
}
