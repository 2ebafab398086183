package dev.plumbline.ui.audit;

import dev.plumbline.app.Session;
import dev.plumbline.app.audit.AuditEntry;
import dev.plumbline.app.audit.AuditLog;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ui.kit.filter.Span;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The audit log under the user's filter. */
final class AuditModel {

    static final int ACCOUNTS_NAMED = 20;

    static final int MESSAGES_NAMED = 5;

    /** An action, and one more of its accounts and its messages than are named, if it has so many. */
    record Detail(
            AuditEntry entry, List<String> accounts, List<AuditLog.Message> messages, Optional<AuditLog.Edit> edit) {}

    /** What the screen shows beside the rows. */
    record Totals(long entries, List<String> people) {}

    final ObjectProperty<@Nullable String> person = new SimpleObjectProperty<>();
    final ObjectProperty<AuditEntry.@Nullable Action> action = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable String> account = new SimpleObjectProperty<>();
    final ObjectProperty<DayRange> period = new SimpleObjectProperty<>(DayRange.ALL_TIME);
    final ObservableValue<AuditLog.Filter> filter =
            Bindings.createObjectBinding(this::filter, person, action, account, period);
    final Loader<Totals> totals;
    final Loader<Detail> detail;

    private final AuditLog log;

    AuditModel(Background background, Session session) {
        log = session.get(AuditLog.class);
        totals = background.loader();
        detail = background.loader();
        filter.subscribe(asked -> {
            detail.clear();
            if (denial().isEmpty()) {
                totals.load(() -> new Totals(log.count(asked), log.actors()));
            }
        });
    }

    Optional<String> denial() {
        return log.denial();
    }

    Rows<AuditEntry> rows() {
        return denial().isPresent() ? Rows.of(List.of()) : log.entries(filter());
    }

    void open(AuditEntry entry) {
        detail.load(() -> new Detail(
                entry,
                log.accounts(entry.id(), ACCOUNTS_NAMED + 1),
                entry.hasMessages() ? messages(entry).first(MESSAGES_NAMED + 1) : List.of(),
                entry.action() == AuditEntry.Action.EDIT ? log.edit(entry.id()) : Optional.empty()));
    }

    Rows<AuditLog.Message> messages(AuditEntry entry) {
        return log.messages(entry.id());
    }

    Optional<String> payloadDenial() {
        return log.payloadDenial();
    }

    void goTo(AuditLog.Filter wanted) {
        person.set(wanted.actor());
        action.set(wanted.action());
        account.set(wanted.accountId());
        period.set(Span.days(wanted.from(), wanted.until()));
    }

    boolean isNarrowed() {
        return !filter().equals(AuditLog.Filter.ALL);
    }

    private AuditLog.Filter filter() {

        return new AuditLog.Filter(
                person.get(), action.get(), account.get(), Span.from(period.get()), Span.until(period.get()));
    }
}
