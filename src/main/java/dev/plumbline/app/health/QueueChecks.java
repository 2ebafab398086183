package dev.plumbline.app.health;

import static java.util.stream.Collectors.joining;

import dev.plumbline.app.health.Finding.Evidence;
import dev.plumbline.app.health.Finding.Kind;
import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.app.messages.Topic;
import dev.plumbline.worker.Intake;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the state of the queues and the workers shows by itself. */
record QueueChecks(Queues queues) {

    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    /** With no worker at all, one finding says so, and names the groups that `plumbline worker` would not serve. */
    Optional<Finding> workers() {
        List<Queues.Group> unserved = queues.groups().stream()
                .filter(group -> group.lacksAWorker() && !group.isBuiltIn())
                .toList();
        if (queues.liveWorkers() == 0) {
            String names = unserved.stream().map(Queues.Group::name).collect(joining(", "));
            return Optional.of(
                    Finding.of(Kind.NO_WORKER, new Evidence.Queues(), queues.backlog(), unserved.size(), names));
        }
        String seen = unserved.stream()
                .map(group -> group.served()
                        ? Finding.say("GROUP_UNSERVED.topics", group.name(), String.join(", ", group.unservedTopics()))
                        : Finding.say("GROUP_UNSERVED.group", group.name(), group.open()))
                .collect(joining(" "));
        return unserved.isEmpty()
                ? Optional.empty()
                : Optional.of(Finding.of(Kind.GROUP_UNSERVED, rowsOf(unserved), seen));
    }

    /** By age and not by size, and for each queue apart: one group's backlog holds up no other. */
    Optional<Finding> backlog() {
        var seen = new ArrayList<String>();
        boolean outboxIsLate = isLate(queues.oldestUnrelayed());
        if (outboxIsLate) {
            seen.add(Finding.say(
                    "BACKLOG.outbox",
                    queues.unrelayed(),
                    waited(queues.oldestUnrelayed()).toMinutes()));
        }
        List<Queues.Group> late = queues.groups().stream()
                .filter(group -> isLate(group.oldestDue()))
                .toList();
        late.forEach(group -> seen.add(Finding.say(
                "BACKLOG.group",
                group.open(),
                waited(group.oldestDue()).toMinutes(),
                group.name(),
                group.paused() ? 1 : 0)));
        if (seen.isEmpty()) {
            return Optional.empty();
        }
        boolean pagesAreBehind = queues.groups().stream()
                .filter(Queues.Group::keepsASummary)
                .anyMatch(group -> late.contains(group) || (outboxIsLate && group.unrelayed() > 0));
        return Optional.of(Finding.of(
                Kind.BACKLOG,
                String.join(" ", seen),
                Finding.say(pagesAreBehind ? "BACKLOG.matters.summaries" : "BACKLOG.matters.others"),
                outboxIsLate ? new Evidence.Queues() : rowsOf(late)));
    }

    /** Leaves out the groups with a finding of their own, which would otherwise keep this one open and hide the next. */
    Optional<Finding> deadLetters() {
        List<Long> dead = queues.groups().stream()
                .filter(group -> group.dead() > 0
                        && !Set.of(Intake.GROUP, FindingPosts.GROUP).contains(group.name()))
                .map(Queues.Group::dead)
                .toList();
        return dead.isEmpty()
                ? Optional.empty()
                : Optional.of(Finding.of(
                        Kind.DEAD_LETTERS,
                        new Evidence.DeadLetters(),
                        dead.stream().mapToLong(Long::longValue).sum(),
                        dead.size()));
    }

    Optional<Finding> topics(Topic.State state, Kind kind) {
        String seen = queues.topics().stream()
                .filter(topic -> topic.state() == state)
                .map(topic -> Finding.say(
                        kind + ".topic",
                        topic.topic(),
                        topic.lag(),
                        waited(topic.measuredAt()).toMinutes()))
                .collect(joining(" "));
        return seen.isEmpty() ? Optional.empty() : Optional.of(Finding.of(kind, new Evidence.Queues(), seen));
    }

    Optional<Finding> webhook() {
        return queues.group(FindingPosts.GROUP)
                .filter(group -> group.retrying() + group.dead() > 0)
                .map(group -> Finding.of(Kind.WEBHOOK_FAILING, rowsOf(List.of(group)), group.retrying(), group.dead()));
    }

    private static Evidence rowsOf(List<Queues.Group> groups) {
        return groups.size() == 1
                ? new Evidence.Claims(new ClaimFilter(groups.get(0).name(), null, null))
                : new Evidence.Queues();
    }

    private boolean isLate(@Nullable Instant since) {
        return waited(since).compareTo(LONGEST_WAIT) > 0;
    }

    private Duration waited(@Nullable Instant since) {
        return since == null ? Duration.ZERO : Duration.between(since, queues.asOf());
    }
}
