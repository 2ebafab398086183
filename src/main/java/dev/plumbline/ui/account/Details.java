package dev.plumbline.ui.account;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.EntryFilter;
import dev.plumbline.app.drift.Measures;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.messages.Trail;
import dev.plumbline.app.requests.Corrections;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Dimension;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Quantity;
import dev.plumbline.ledger.Usage;
import dev.plumbline.ui.drift.Differences;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.FieldList;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.trail.TrailView;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The side panel's content: an entry with its arithmetic and trail, or a cell with its terms. */
final class Details {

    private static final Words WORDS = Words.beside(Details.class);

    private Details() {}

    static List<Node> of(EntriesModel.Detail detail, Kit kit, Consumer<String> openEntry) {
        Entry entry = detail.line().entry();
        Usage usage = entry.usage();
        Instant recorded = detail.line().recordedAt();
        var facts = new FieldList()
                .add(WORDS.get("entry.id"), entry.id())
                .add(WORDS.get("usedAt"), Formats.time(entry.usedAt()));
        if (recorded != null) {
            facts.add(WORDS.get("entry.recorded"), Formats.time(recorded));
        }
        facts.add(
                WORDS.name("kind", entry.kind()),
                Stream.of(usage.model(), usage.feature(), usage.apiKey())
                        .filter(label -> !label.isEmpty())
                        .collect(Collectors.joining(" · ")));
        Long importId = detail.line().importId();
        if (importId != null) {
            facts.add(WORDS.get("entry.source"), WORDS.get("import", importId.toString()));
        }
        String corrected = entry.corrects();
        if (corrected != null) {
            facts.add(WORDS.get("entry.corrects"), Nodes.link(corrected, () -> openEntry.accept(corrected)));
        }
        var content = new ArrayList<Node>(
                List.of(facts, Nodes.label(WORDS.get("entry.arithmetic"), "section-title"), arithmetic(entry)));
        if (!detail.corrections().isEmpty()) {
            content.add(0, corrections(detail, kit, openEntry));
        }
        if (detail.tracked()) {
            Trail trail = detail.trail();
            content.add(Nodes.label(WORDS.get("entry.trail"), "section-title"));
            content.add(
                    trail == null
                            ? Nodes.paragraph(
                                    WORDS.get(detail.line().recordedAt() == null ? "entry.noMessage" : "entry.pruned"),
                                    "muted")
                            : new TrailView(trail, kit::go));
        }
        return content;
    }

    private static Node corrections(EntriesModel.Detail detail, Kit kit, Consumer<String> openEntry) {
        Money charged = detail.line().entry().amount();
        BigDecimal now = detail.corrections().stream()
                .map(Corrections.Correction::amount)
                .reduce(charged.amount(), BigDecimal::add);
        var lines = new VBox(
                4,
                Nodes.paragraph(
                        WORDS.get("entry.corrected", new Money(now, charged.currency()).exact(Locale.ENGLISH)),
                        "strong"));
        for (Corrections.Correction correction : detail.corrections()) {
            var line = new HBox(
                    12,
                    Nodes.link(
                            WORDS.get("entry.correction", Formats.signed(correction.amount(), charged.currency())),
                            () -> openEntry.accept(correction.id())));
            Long request = correction.requestId();
            if (request != null) {
                line.getChildren()
                        .add(Nodes.link(
                                WORDS.get("entry.request", request.toString()),
                                () -> kit.go(Place.Cases.ofRequest(request))));
            }
            lines.getChildren().add(line);
        }
        return lines;
    }

    private static Node arithmetic(Entry entry) {
        Usage usage = entry.usage();
        String currency = entry.amount().currency();
        var lines = new FieldList();
        for (Quantity quantity : usage.quantities()) {
            lines.add(
                    quantity.tokenClass()
                            .map(tokens -> WORDS.name("tokens", tokens))
                            .orElse(WORDS.get("entry.other")),
                    product(quantity));
        }
        usage.cost().ifPresent(cost -> lines.add(WORDS.get("entry.cost"), Formats.exact(cost, currency)));
        return lines.add(
                WORDS.get("entry.charged"),
                Nodes.paragraph(Formats.exact(entry.amount().amount(), currency), "strong"));
    }

    private static String product(Quantity quantity) {
        boolean tokens = quantity.tokenClass().isPresent();
        String count = tokens
                ? Formats.count(quantity.count().longValueExact())
                : Formats.exact(quantity.count(), quantity.unit());
        BigDecimal price = quantity.price();
        return price == null
                ? WORDS.get("entry.noPrice", count)
                : WORDS.get(
                        tokens ? "entry.perMillion" : "entry.perUnit",
                        count,
                        Formats.exact(price, ""),
                        Formats.exact(quantity.cost().orElseThrow(), ""));
    }

    static Node[] of(Session session, SummaryCell cell, Consumer<EntryFilter> showEntries) {
        List<Measures> terms =
                List.of(cell.ledger(), cell.inFlight(), cell.deadLettered(), cell.unexplained(), cell.summary());
        var facts =
                new FieldList().add(WORDS.get("cell.day"), Formats.period(DayRange.of(cell.day()), session.dayZone()));
        if (cell.summaryType().dimension() != Dimension.NONE) {
            facts.add(WORDS.name("dimension", cell.summaryType().dimension()), cell.dimension());
        }
        return new Node[] {
            facts,
            Differences.badge(cell),
            Nodes.paragraph(Differences.outlook(cell)),
            Differences.equation(
                    session,
                    List.of(cell.account().currency(), WORDS.get("entries"), WORDS.get("tokens")),
                    List.of(
                            Differences.amounts(terms, cell.currency(), 7),
                            counts(terms, Measures::entries),
                            counts(terms, Measures::tokens))),
            Nodes.link(WORDS.get("showEntries"), () -> showEntries.accept(EntryFilter.of(cell)))
        };
    }

    private static List<Node> counts(List<Measures> terms, Function<Measures, Long> measure) {
        return terms.stream()
                .<Node>map(term -> Nodes.label(Formats.count(measure.apply(term))))
                .toList();
    }
}
