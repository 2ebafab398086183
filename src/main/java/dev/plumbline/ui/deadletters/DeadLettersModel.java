package dev.plumbline.ui.deadletters;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.app.Session;
import dev.plumbline.app.deadletters.DeadLetter;
import dev.plumbline.app.deadletters.DeadLetterEdits;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.deadletters.DeadLetterPlan;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.deadletters.EditPlan;
import dev.plumbline.app.messages.MessageDetail;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ui.kit.dialog.Action;
import dev.plumbline.ui.kit.filter.Span;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The dead letters under the user's filter, the group among them that is open, and the actions on them. */
final class DeadLettersModel {

    /** A consumer group and a cause. */
    record GroupKey(String group, String cause) {
        static GroupKey of(DeadLetterGroup group) {
            return new GroupKey(group.group(), group.cause());
        }
    }

    /** An action that was carried out, on some or all of those. */
    record Done(DeadLetterFilter those, String reason, DeadLetters.Outcome outcome) {}

    final ObjectProperty<Boolean> discarded = new SimpleObjectProperty<>(false);
    final ObjectProperty<@Nullable String> consumerGroup = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable String> account = new SimpleObjectProperty<>();
    final StringProperty tenant = new SimpleStringProperty("");
    final ObjectProperty<DayRange> period = new SimpleObjectProperty<>(DayRange.ALL_TIME);
    final ObjectProperty<@Nullable GroupKey> opened = new SimpleObjectProperty<>();

    /** What the groups are made of. */
    final ObservableValue<DeadLetterFilter> filter =
            Bindings.createObjectBinding(this::build, discarded, consumerGroup, account, tenant, period);

    /** What is listed and acted on: the open group, or all that match. */
    final ObservableValue<DeadLetterFilter> scope = Bindings.createObjectBinding(this::narrow, filter, opened);

    final Loader<List<DeadLetterGroup>> groups;
    final Loader<List<String>> consumerGroups;
    final Loader<MessageDetail> message;
    final ObjectProperty<@Nullable DeadLetter> openLetter = new SimpleObjectProperty<>();

    /** Whether the listed messages include usage records that the ledger refused. */
    final ObservableValue<Boolean> listsUnbilled;

    private final DeadLetters deadLetters;
    private final Session session;
    private final Messages messages;

    DeadLettersModel(Background background, Session session) {
        deadLetters = session.get(DeadLetters.class);
        messages = session.get(Messages.class);
        groups = background.loader();
        consumerGroups = background.loader();
        message = background.loader();
        this.session = session;
        listsUnbilled = Bindings.createBooleanBinding(
                () -> groupsInScope().anyMatch(DeadLetterGroup::isUnbilled), groups.valueProperty(), opened);
        filter.subscribe(asked -> {
            opened.set(null);
            groups.load(() -> deadLetters.groups(asked));
        });
        scope.subscribe(asked -> message.clear());
    }

    /** What the main button does with the listed messages. */
    DeadLetterPlan.Action forward() {
        return discarded.get() ? DeadLetterPlan.Action.RESTORE : DeadLetterPlan.Action.REQUEUE;
    }

    Rows<DeadLetter> letters() {
        return deadLetters.list(narrow());
    }

    void open(DeadLetter letter) {
        openLetter.set(letter);
        message.load(() -> messages.detail(letter.key(), letter.group()));
    }

    long messagesInScope() {
        return groupsInScope().mapToLong(DeadLetterGroup::messages).sum();
    }

    private Stream<DeadLetterGroup> groupsInScope() {
        return groups.value().orElse(List.of()).stream()
                .filter(group -> opened.get() == null || GroupKey.of(group).equals(opened.get()));
    }

    boolean isNarrowed() {
        return !build().discarded(false).equals(DeadLetterFilter.ALL);
    }

    void goTo(DeadLetterFilter wanted) {
        if (!wanted.equals(narrow())) {
            String group = wanted.group();
            String cause = wanted.cause();
            discarded.set(wanted.discarded());
            tenant.set(requireNonNullElse(wanted.tenant(), ""));
            period.set(Span.days(wanted.from(), wanted.until()));
            account.set(wanted.accountId());
            consumerGroup.set(cause == null ? group : null);
            opened.set(group == null || cause == null ? null : new GroupKey(group, cause));
        }
    }

    /** False for an outside source, whose dead letters can only be requeued. */
    boolean canDiscard() {
        return deadLetters.canDiscard();
    }

    Messages.Parts parts() {
        return messages.parts();
    }

    Optional<String> denial() {
        return deadLetters.denial();
    }

    /** The limit is asked for when the user confirms, and is null for all. */
    Action<DeadLetterPlan, Done> action(
            DeadLetterPlan.Action action, DeadLetterFilter those, Supplier<@Nullable Long> limit) {
        return new Action<>(
                () -> deadLetters.preview(action, those),
                (plan, reason, progress) ->
                        new Done(plan.filter(), reason, deadLetters.carryOut(plan, reason, limit.get())));
    }

    /** Blocks, and fails with the reason if the message cannot be edited. */
    DeadLetterEdits.Editable editable(DeadLetter letter) {
        return session.get(DeadLetterEdits.class)
                .open(letter.group(), letter.key().value());
    }

    Action<EditPlan, Done> edit(DeadLetter letter, DeadLetterEdits.Editable seen, String payload) {
        DeadLetterEdits edits = session.get(DeadLetterEdits.class);
        return new Action<>(
                () -> edits.preview(seen, payload),
                (plan, reason, progress) ->
                        new Done(DeadLetterFilter.ALL.only(List.of(letter)), reason, edits.carryOut(plan, reason)));
    }

    void refresh() {
        groups.refresh();
        message.refresh();
        consumerGroups.refresh(() -> messages.queues().names());
    }

    private DeadLetterFilter build() {

        return new DeadLetterFilter(
                discarded.get(),
                consumerGroup.get(),
                null,
                account.get(),
                tenant.get().isEmpty() ? null : tenant.get(),
                Span.from(period.get()),
                Span.until(period.get()),
                null);
    }

    private DeadLetterFilter narrow() {
        GroupKey key = opened.get();
        return key == null ? build() : build().inGroup(key.group(), key.cause());
    }
}
