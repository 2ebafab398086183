package dev.plumbline.ui.messages;

import dev.plumbline.app.messages.Queues;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The outbox or one consumer group's inbox, as a row of one table.
 *
 * @param group null for the outbox
 */
record QueueLine(
        Queues.@Nullable Group group,
        long waiting,
        @Nullable Duration oldest) {

    static List<QueueLine> of(Queues queues) {
        var lines = new ArrayList<QueueLine>();
        lines.add(new QueueLine(null, queues.unrelayed(), age(queues.oldestUnrelayed(), queues)));
        for (Queues.Group group : queues.groups()) {
            lines.add(new QueueLine(group, group.waiting(), age(group.oldestOpen(), queues)));
        }
        return lines;
    }

    private static @Nullable Duration age(@Nullable Instant since, Queues queues) {
        return since == null ? null : Duration.between(since, queues.asOf());
    }

    Queues.State state() {
        return group != null ? group.state() : waiting > 0 ? Queues.State.BUSY : Queues.State.IDLE;
    }

    /** Empty for the outbox, which no group can be named. */
    String name() {
        return group == null ? "" : group.name();
    }

    <T> @Nullable T of(Function<Queues.Group, T> part) {
        return group == null ? null : part.apply(group);
    }
}
