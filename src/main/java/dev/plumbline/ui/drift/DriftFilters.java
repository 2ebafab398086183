package dev.plumbline.ui.drift;

import dev.plumbline.app.drift.DriftFilter;
import dev.plumbline.app.drift.Outlook;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Summary;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.filter.FilterMenu;
import dev.plumbline.ui.kit.filter.Segments;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.scene.layout.HBox;

/** The row that chooses a projection and narrows its differences. */
public final class DriftFilters extends HBox {

    private static final Words WORDS = Words.beside(DriftFilters.class);
    private static final List<String> SIZES = List.of("0.01", "1", "10", "100", "1000");

    private final Segments<Summary> projection = new Segments<>();
    private final FilterMenu cause = menu("cause");
    private final FilterMenu outlook = menu("outlook");
    private final FilterMenu tenant = menu("tenant");
    private final FilterMenu size = menu("size");

    public DriftFilters() {
        getStyleClass().add("bar-row");
        getChildren().addAll(projection, Nodes.spacer(), cause, outlook, tenant, size);
    }

    /** The listener gets a change to make to the present filter. */
    void setUp(List<Summary> projections, Consumer<UnaryOperator<DriftFilter>> change) {
        projection.offer(
                projections,
                Summary::title,
                chosen -> change.accept(
                        old -> new DriftFilter(chosen, old.cause(), old.outlook(), old.tenant(), old.atLeast())));
        cause.wording(name -> WORDS.get("cause." + name));
        cause.offer(Stream.of(DriftFilter.Cause.values()).map(Enum::name).toList());
        cause.onChoice(name -> change.accept(old -> new DriftFilter(
                old.projection(),
                name == null ? null : DriftFilter.Cause.valueOf(name),
                old.outlook(),
                old.tenant(),
                old.atLeast())));
        outlook.wording(name -> Outlook.valueOf(name).label());
        outlook.onChoice(name -> change.accept(old -> new DriftFilter(
                old.projection(),
                old.cause(),
                name == null ? null : Outlook.valueOf(name),
                old.tenant(),
                old.atLeast())));
        tenant.onChoice(name -> change.accept(
                old -> new DriftFilter(old.projection(), old.cause(), old.outlook(), name, old.atLeast())));
        size.wording(amount -> WORDS.get("filter.atLeast", amount));
        size.offer(SIZES);
        size.onChoice(amount -> change.accept(old -> new DriftFilter(
                old.projection(),
                old.cause(),
                old.outlook(),
                old.tenant(),
                amount == null ? null : new BigDecimal(amount))));
    }

    void showCause(boolean known) {
        Nodes.show(cause, known);
    }

    void show(Listing listing) {
        DriftFilter filter = listing.filter();
        projection.show(listing.projection());
        projection.getButtons().forEach(button -> {
            var which = (Summary) button.getUserData();
            button.setText(WORDS.get(
                    "filter.projection", which.title(), listing.counts().getOrDefault(which, 0L)));
        });
        cause.show(filter.cause() == null ? null : filter.cause().name());
        outlook.offer(listing.report().differences().stream()
                .map(SummaryCell::outlook)
                .distinct()
                .sorted()
                .map(Enum::name)
                .toList());
        outlook.show(filter.outlook() == null ? null : filter.outlook().name());
        tenant.offer(listing.tenants());
        tenant.show(filter.tenant());
        Nodes.show(tenant, !listing.tenants().isEmpty() || filter.tenant() != null);
        size.show(filter.atLeast() == null ? null : filter.atLeast().toPlainString());
    }

    private static FilterMenu menu(String name) {
        var menu = new FilterMenu();
        menu.setId(name);
        menu.setName(WORDS.get("filter." + name));
        return menu;
    }
}
