package dev.plumbline.ui.account;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.EntryFilter;
import dev.plumbline.app.accounts.EntryOrder;
import dev.plumbline.app.accounts.EntryTotals;
import dev.plumbline.app.accounts.LedgerLine;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.Trail;
import dev.plumbline.app.requests.Corrections;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The account's entries under the present filter, their totals, and the one that is open. */
final class EntriesModel {

    /**
     * An entry with its message's trail.
     *
     * @param tracked false where no message is known to name an entry
     */
    record Detail(
            LedgerLine line, boolean tracked, @Nullable Trail trail, List<Corrections.Correction> corrections) {}

    final ObjectProperty<EntryOrder> order = new SimpleObjectProperty<>(EntryOrder.NEWEST_FIRST);
    final ObjectProperty<@Nullable Kind> kind = new SimpleObjectProperty<>();
    final Loader<EntryTotals> totals;
    final Loader<Detail> detail;

    private final Session session;
    private final ReadOnlyObjectWrapper<@Nullable EntryFilter> filter = new ReadOnlyObjectWrapper<>();

    EntriesModel(Background background, Session session) {
        this.session = session;
        totals = background.loader();
        detail = background.loader();
        kind.subscribe((before, now) -> Optional.ofNullable(filter.get())
                .filter(shown -> shown.kind() != now)
                .ifPresent(shown -> show(shown.withKind(now))));
    }

    ReadOnlyObjectProperty<@Nullable EntryFilter> filterProperty() {
        return filter.getReadOnlyProperty();
    }

    void show(EntryFilter wanted) {
        filter.set(wanted);
        kind.set(wanted.kind());
        totals.load(() -> session.accounts().totals(wanted));
    }

    void change(UnaryOperator<EntryFilter> change) {
        Optional.ofNullable(filter.get()).map(change).ifPresent(this::show);
    }

    Rows<LedgerLine> rows(EntryFilter wanted) {
        return session.accounts().entries(wanted, order.get());
    }

    void open(String entryId) {
        detail.load(() -> detailOf(session.accounts()
                .entry(entryId)
                .orElseThrow(() -> Problem.badInput("There is no entry " + entryId + "."))));
    }

    void open(LedgerLine line) {
        detail.load(() -> detailOf(line));
    }

    private Detail detailOf(LedgerLine line) {
        Optional<Messages> messages =
                session.find(Messages.class).filter(all -> all.parts().namesEntries());
        return new Detail(
                line,
                messages.isPresent(),
                messages.flatMap(all -> all.trailOf(line.entry())).orElse(null),
                session.find(Corrections.class)
                        .map(all -> all.of(line.entry().id()))
                        .orElse(List.of()));
    }
}
