package dev.plumbline.ui.messages;

import dev.plumbline.app.Operations;
import dev.plumbline.app.Session;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.messages.Claim;
import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.app.messages.GroupChange;
import dev.plumbline.app.messages.GroupChanges;
import dev.plumbline.app.messages.OutboxMessage;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.app.messages.Retention;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Problem;
import dev.plumbline.ui.kit.Roles;
import dev.plumbline.ui.kit.dialog.Action;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import dev.plumbline.ui.trail.MessageDetail;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The queues, the one among them that is listed, and the message that is open. */
final class MessagesModel {

    final Loader<Queues> queues;
    final Loader<Retention> retention;
    final Loader<Long> count;
    final Loader<MessageDetail> message;

    private final Session session;
    private final Operations operations;

    MessagesModel(Background background, Session session) {
        this.session = session;
        operations = session.requireOperations();
        queues = background.loader();
        retention = background.loader();
        count = background.loader();
        message = background.loader();
    }

    /** The queues as rows, which the table fetches like any others. */
    Rows<QueueLine> lines() {
        return Rows.of(queues.value().map(QueueLine::of).orElse(List.of()));
    }

    Rows<OutboxMessage> outbox(boolean relayed) {
        count.clear();
        return operations.messages().outbox(relayed);
    }

    Rows<Claim> claims(ClaimFilter filter) {
        count.load(() -> operations.messages().count(filter));
        return operations.messages().claims(filter);
    }

    void open(String group, String key) {
        message.load(() -> MessageDetail.load(session, group, key));
    }

    Optional<Queues.Group> group(@Nullable String name) {
        return name == null ? Optional.empty() : queues.value().flatMap(all -> all.group(name));
    }

    Optional<String> denial() {
        return Stream.of(Permission.PAUSE_GROUPS, Permission.CHANGE_GROUPS, Permission.SET_RETENTION)
                .flatMap(permission -> Roles.denial(session, permission).stream())
                .findFirst();
    }

    Action<GroupChange, GroupChanges.Outcome> change(Function<GroupChanges, GroupChange> preview) {
        GroupChanges changes = operations.messages().changes();
        return new Action<>(() -> preview.apply(changes), (change, reason, progress) -> changes.make(change, reason));
    }

    Action<Queues.Group, String> setPaused(String name, boolean paused) {
        return new Action<>(
                () -> operations
                        .messages()
                        .queues()
                        .group(name)
                        .orElseThrow(() -> Problem.badInput("There is no consumer group " + name + ".")),
                (group, reason, progress) -> {
                    operations.messages().setPaused(name, paused, reason);
                    return name;
                });
    }

    void refresh() {
        queues.refresh(operations.messages()::queues);
        retention.refresh(operations.messages()::retention);
        count.refresh();
        message.refresh();
    }

    void cancel() {
        Stream.of(queues, retention, count, message).forEach(Loader::cancel);
    }
}
