package dev.plumbline.ui.messages;

import static java.util.Objects.requireNonNull;

import dev.plumbline.app.Session;
import dev.plumbline.app.messages.Claim;
import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.app.messages.GroupChange;
import dev.plumbline.app.messages.GroupChanges;
import dev.plumbline.app.messages.MessageDetail;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.OutboxMessage;
import dev.plumbline.app.messages.OwnMessages;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.app.messages.Retention;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.messaging.MessageKey;
import dev.plumbline.ui.kit.dialog.Action;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import dev.plumbline.ui.kit.navigation.Place;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The queues, the one among them that is listed, and the message that is open. */
final class MessagesModel {

    /**
     * What the lower table lists.
     *
     * @param claims null for the outbox
     * @param relayed which part of the outbox
     */
    record Listed(@Nullable ClaimFilter claims, boolean relayed) {}

    final Loader<Queues> queues;
    final Loader<Retention> retention;
    final Loader<Long> count;
    final Loader<MessageDetail> message;
    final ObjectProperty<Listed> listed = new SimpleObjectProperty<>(new Listed(null, true));

    /** Whether the charts and the workers are shown in place of the queues. */
    final BooleanProperty showsActivity = new SimpleBooleanProperty();

    final Optional<ActivityModel> activity;
    final Messages.Parts parts;

    private final Messages messages;
    private final Session session;
    private final Consumer<Place> remember;

    MessagesModel(Background background, Session session, Consumer<Place> remember) {
        this.remember = remember;
        messages = session.get(Messages.class);
        this.session = session;
        parts = messages.parts();
        activity = session.find(OwnMessages.class).map(own -> new ActivityModel(background, own));
        queues = background.loader();
        retention = background.loader();
        count = background.loader();
        message = background.loader();
        queues.onValue(now -> {
            if (listedName().filter(name -> now.group(name).isEmpty()).isPresent()) {
                list(null); // The group has been retired.
            }
        });
    }

    void show(Place.Messages place) {
        showsActivity.set(false);
        list(place.claims());
        Optional.ofNullable(place.key()).ifPresent(key -> open(new MessageKey(key), null));
    }

    /** The outbox comes first, as a queue with an empty name, which no group can have. */
    Rows<Queues.Group> lines(Queues now) {
        var outbox = new Queues.Group(
                "", List.of(), false, true, List.of(), 0, now.unrelayed(), 0, 0, 0, now.oldestUnrelayed(), null);
        return Rows.of(Stream.concat(Stream.of(outbox).filter(line -> parts.hasOutbox()), now.groups().stream())
                .toList());
    }

    static boolean isOutbox(Queues.Group queue) {
        return queue.name().isEmpty();
    }

    boolean isListed(Queues.Group queue) {
        return listed.get().claims() == null ? isOutbox(queue) : listedName().equals(Optional.of(queue.name()));
    }

    Optional<Queues.Group> listedGroup() {
        return listedName().flatMap(name -> queues.value().flatMap(all -> all.group(name)));
    }

    private Optional<String> listedName() {
        return Optional.ofNullable(listed.get().claims()).map(ClaimFilter::group);
    }

    void choose(Queues.Group queue) {
        list(isOutbox(queue) ? null : new ClaimFilter(queue.name(), null, null));
    }

    void choosePart(boolean relayed) {
        moveTo(new Listed(null, relayed));
    }

    void chooseState(Claim.@Nullable State state) {
        ClaimFilter now = requireNonNull(listed.get().claims());
        list(new ClaimFilter(now.group(), state, now.symptom()));
    }

    private void list(@Nullable ClaimFilter claims) {
        moveTo(new Listed(
                claims == null && !parts.hasOutbox() ? ClaimFilter.ALL : claims,
                listed.get().relayed()));
    }

    private void moveTo(Listed wanted) {
        ClaimFilter claims = wanted.claims();
        message.clear();
        remember.accept(new Place.Messages(claims, null));
        if (claims == null) {
            count.clear();
        } else if (!wanted.equals(listed.get())) {
            count.load(() -> messages.count(claims));
        }
        listed.set(wanted);
    }

    Rows<OutboxMessage> outbox(boolean relayed) {
        return messages.outbox(relayed);
    }

    Rows<Claim> claims(ClaimFilter filter) {
        return messages.claims(filter);
    }

    void open(MessageKey key, @Nullable String group) {
        remember.accept(new Place.Messages(listed.get().claims(), key.value()));
        message.load(() -> messages.detail(key, group));
    }

    /** False for an outside source. */
    boolean offersChanges() {
        return session.offers(GroupChanges.class);
    }

    Optional<String> denial() {
        return session.find(GroupChanges.class).flatMap(GroupChanges::denial);
    }

    Action<GroupChange, GroupChanges.Outcome> change(Function<GroupChanges, GroupChange> preview) {
        GroupChanges changes = session.get(GroupChanges.class);
        return new Action<>(() -> preview.apply(changes), (change, reason, progress) -> changes.make(change, reason));
    }

    Action<Queues.Group, String> setPaused(String name, boolean paused) {
        return new Action<>(() -> messages.queues().requireGroup(name), (group, reason, progress) -> {
            session.get(GroupChanges.class).setPaused(name, paused, reason);
            return name;
        });
    }

    void refresh() {
        queues.refresh(messages::queues);
        session.find(GroupChanges.class).ifPresent(changes -> retention.refresh(changes::retention));
        count.refresh();
        message.refresh();
        if (showsActivity.get()) {
            activity.ifPresent(ActivityModel::refresh);
        }
    }
}
