package dev.plumbline.cli;

import dev.plumbline.app.Session;
import dev.plumbline.app.Topics;
import dev.plumbline.app.Workers;
import dev.plumbline.app.drift.Schedule;
import dev.plumbline.app.health.FindingRecord;
import dev.plumbline.app.health.Watch;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.app.tables.Column;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.kafka.TopicReader;
import dev.plumbline.messaging.Subscriber;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "worker",
        description = "Deliver messages, read Kafka's topics and run the scheduled rebuild, until stopped.")
final class WorkerCommand implements Command {

    private static final Logger LOG = LoggerFactory.getLogger(WorkerCommand.class);

    private record Drained(TopicReader.Counts records, long deliveries, Queues queues) {}

    private static final List<Column<Drained>> DRAINED = List.of(
            Column.count("deliveries", "Deliveries", Drained::deliveries),
            Column.count("backlog", "Backlog", drained -> drained.queues().backlog()),
            Column.count(
                    "deadLetters", "Dead letters", drained -> drained.queues().deadLetters()));

    private static final List<Column<Drained>> RECORDS = List.of(
            Column.count("records", "Records read", drained -> drained.records().read()),
            Column.count("appended", "New entries", drained -> drained.records().added()),
            Column.count(
                    "refused", "Records refused", drained -> drained.records().refused()));

    @Option(
            names = "--drain",
            description =
                    "Read each topic to its present end, deliver all that is due, run no scheduled job, and exit.")
    private boolean drain;

    @Mixin
    private KafkaOptions kafka;

    @Option(
            names = "--rebuild-every",
            paramLabel = "TIME",
            description = "As 30m or 2h (PLUMBLINE_REBUILD_EVERY). Kept in the database for all workers; at first 1h.")
    private @Nullable String every;

    @Option(
            names = "--rebuild-days",
            paramLabel = "N",
            description = "Days that it covers, ending today (PLUMBLINE_REBUILD_DAYS). Kept likewise; at first 2.")
    private @Nullable String days;

    @Option(
            names = "--metrics",
            paramLabel = "[HOST:]PORT",
            description = "Serve Prometheus metrics, on loopback unless a host is given (PLUMBLINE_METRICS).")
    private @Nullable String metrics;

    @Mixin
    private WebhookOptions webhook;

    @Override
    public boolean logsToTerminal() {
        return !drain;
    }

    @Override
    public int run(Context context) {
        if (drain) {
            drain(context);
        } else {
            serve(context);
        }
        return Plumbline.FINE;
    }

    private void drain(Context context) {
        if (every != null || days != null || metrics != null || webhook.isGiven()) {
            throw Problem.badInput(
                    "--drain runs no scheduled rebuild, serves no metrics and posts nothing, so it takes no settings.");
        }
        Topics topics = kafka.topics(context.terminal());
        Session session = context.session(Database.Use.WORKER);
        Workers.Drained done = session.get(Workers.class).drain(topics);
        var drained = new Drained(done.records(), done.deliveries(), queues(session));
        String status = status(drained.deliveries(), drained.queues()) + ".";
        if (topics == null || topics.consumed().isEmpty()) {
            context.output().one(DRAINED, drained, status);
        } else {
            context.output()
                    .one(
                            Stream.concat(RECORDS.stream(), DRAINED.stream()).toList(),
                            drained,
                            status(drained.records()) + ". " + status);
        }
    }

    private static String status(TopicReader.Counts records) {
        return "Read " + Output.count(records.read(), "record") + "; " + records.added() + " appended, "
                + records.refused() + " refused, " + (records.read() - records.added() - records.refused())
                + " seen before";
    }

    @SuppressWarnings("try") // The metrics server works by being open.
    private void serve(Context context) {
        Duration newEvery = setting(every, "PLUMBLINE_REBUILD_EVERY", context)
                .map(WorkerCommand::interval)
                .orElse(null);
        Integer newDays = setting(days, "PLUMBLINE_REBUILD_DAYS", context)
                .map(WorkerCommand::dayCount)
                .orElse(null);
        Optional<InetSocketAddress> address =
                setting(metrics, "PLUMBLINE_METRICS", context).map(Metrics::address);
        Optional<Subscriber> poster = webhook.webhook(context.terminal()).map(FindingRecord::poster);
        Topics topics = kafka.topics(context.terminal());
        Session session = context.session(Database.Use.WORKER);
        try (Metrics served = address.map(where -> new Metrics(where, session)).orElse(null)) {
            Workers workers = session.get(Workers.class);
            Schedule schedule = workers.schedule(newEvery, newDays);
            LOG.info(
                    "Working on {} as {}; rebuilding the last {} every {}",
                    session.label().name(),
                    session.login().user(),
                    Output.count(schedule.days(), "day"),
                    Output.count(schedule.every().toMinutes(), "minute"));
            var stop = new CompletableFuture<Boolean>();
            context.plumbline().onInterrupt(() -> stop.complete(true));
            try (Workers.Running worker = workers.start(topics, poster.stream().toList());
                    Watch watch = poster.isPresent() || address.isPresent()
                            ? session.get(FindingRecord.class).watch()
                            : null) {
                long reported = 0;
                while (!stop.copy()
                        .completeOnTimeout(false, 1, TimeUnit.MINUTES)
                        .join()) {
                    reported = report(worker, reported, session);
                }
                LOG.info("Stopping: finishing the batches under way");
            }
            LOG.info("Stopped");
        }
    }

    /** A quiet worker logs nothing. */
    private static long report(Workers.Running worker, long reported, Session session) {
        long deliveries = worker.deliveries();
        try {
            if (deliveries > reported) {
                LOG.info("{}", status(deliveries - reported, queues(session)));
            }
            return deliveries;
        } catch (Problem outage) {
            // The worker has logged it, and rides it out.
            return reported;
        }
    }

    private static String status(long deliveries, Queues queues) {
        return "Delivered " + Output.count(deliveries, "message") + "; " + queues.backlog() + " open, "
                + queues.deadLetters() + " dead";
    }

    private static Queues queues(Session session) {
        return session.get(Messages.class).queues();
    }

    private static Optional<String> setting(@Nullable String flag, String variable, Context context) {
        return Optional.ofNullable(flag).or(() -> context.terminal().variable(variable));
    }

    private static Duration interval(String text) {
        if (!text.matches("[1-9]\\d{0,3}[mh]")) {
            throw Problem.badInput("Give the time between rebuilds in minutes or hours, such as 30m or 2h.");
        }
        return Duration.parse("PT" + text);
    }

    private static int dayCount(String text) {
        if (!text.matches("[1-9]\\d{0,2}")) {
            throw Problem.badInput("The days that a scheduled rebuild covers must be from 1 to 999.");
        }
        return Integer.parseInt(text);
    }
}
