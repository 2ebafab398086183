package dev.plumbline.ui.mapping;

import dev.plumbline.app.health.SourceReport;
import dev.plumbline.app.mapping.Catalog;
import dev.plumbline.app.mapping.Draft;
import dev.plumbline.app.mapping.Mappings;
import dev.plumbline.app.mapping.Role;
import dev.plumbline.app.mapping.Setting;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The mapping that is being made, and what it finds. */
final class MappingModel {
    final Loader<Mappings.Proposal> proposal;
    final Loader<SourceReport> preview;
    final ObjectProperty<Draft> draft = new SimpleObjectProperty<>(new Draft("", false, Map.of()));
    final ObjectProperty<Role> role = new SimpleObjectProperty<>(Role.LEDGER);

    private final Mappings mappings;

    MappingModel(Background background, Mappings mappings) {
        this.mappings = mappings;
        proposal = background.loader();
        preview = background.loader();
        draft.subscribe((before, now) -> preview.clear());
        proposal.onValue(proposed -> {
            draft.set(proposed.draft());
            role.set(Role.IN_ORDER.stream()
                    .filter(proposed.draft().parts()::containsKey)
                    .findFirst()
                    .orElse(Role.LEDGER));
            tryIt();
        });
    }

    void start() {
        proposal.load(mappings::propose);
    }

    void stop() {
        proposal.clear();
        preview.clear();
    }

    void tryIt() {
        Draft tried = draft.get();
        preview.load(() -> mappings.preview(tried));
    }

    Optional<Draft.Part> part() {
        return draft.get().part(role.get());
    }

    /** Null leaves the present role out. */
    void chooseTable(Catalog.@Nullable Table table) {
        draft.set(draft.get().with(role.get(), table == null ? null : Mappings.guess(role.get(), table)));
    }

    void change(Setting setting, UnaryOperator<Draft.Value> change) {
        Draft.Part part = part().orElseThrow();
        draft.set(draft.get().with(role.get(), part.with(setting.key(), change.apply(part.get(setting.key())))));
    }

    void declare(String currency, boolean authoritative) {
        draft.set(new Draft(currency, authoritative, draft.get().parts()));
    }
}
