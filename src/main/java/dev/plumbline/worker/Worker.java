package dev.plumbline.worker;

import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Cancellation;
import dev.plumbline.internal.QueueSample;
import dev.plumbline.internal.ScheduledCheck;
import dev.plumbline.internal.ScheduledRebuild;
import dev.plumbline.internal.Sql;
import dev.plumbline.internal.Threads;
import dev.plumbline.internal.Timeouts;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Summary;
import dev.plumbline.messaging.Outbox;
import dev.plumbline.messaging.PostgresInbox;
import dev.plumbline.messaging.Subscriber;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Relays, delivers to the four summaries and to any other subscribers, prunes, and runs the scheduled rebuild and check. Any
 * number of workers may share a database. After an outage, a worker reconnects by itself.
 */
public final class Worker implements AutoCloseable {

    /** How long a worker that lost its connection has to reconnect, before the others presume that it crashed. */
    private static final Duration GRACE = Duration.ofSeconds(15);

    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
    private static final Duration SHUTDOWN_TIMEOUT = Duration.ofSeconds(15);
    private static final Duration SECOND = Duration.ofSeconds(1);

    private final String id = UUID.randomUUID().toString();
    private final Database database;
    private final PostgresInbox inbox;
    private final List<Subscriber> subscribers;
    private final Dispatcher dispatcher;
    private final Duration grace;
    private final ScheduledThreadPoolExecutor jobs = new ScheduledThreadPoolExecutor(7, Threads.daemons("worker"));
    private final Cancellation stopping = new Cancellation();
    private final Set<String> failing = ConcurrentHashMap.newKeySet();

    private interface Job {
        void run() throws InterruptedException;
    }

    private Worker(Database database, List<Subscriber> others, Duration grace, boolean waitsOutOutages) {
        others.forEach(subscriber -> subscriber.subscribe(database));
        this.database = database;
        this.grace = grace;
        this.inbox = new PostgresInbox(database);
        this.subscribers = Stream.of(
                        Summary.OWN.stream().map(Summary::subscriber), Stream.of(Intake.subscriber()), others.stream())
                .flatMap(some -> some)
                .toList();
        this.dispatcher = new Dispatcher(database, inbox, subscribers, waitsOutOutages);
    }

    /** Subscribes the other groups, and works on background threads until it is closed. */
    public static Worker start(Database database, List<Subscriber> others) {
        return start(database, others, GRACE);
    }

    /**
     * The same, with another grace period, for the fault tests.
     *
     * @hidden
     */
    public static Worker start(Database database, List<Subscriber> others, Duration grace) {
        var worker = new Worker(database, others, grace, true);
        worker.reportAlive();
        worker.repeat("Delivery", Duration.ofNanos(1), () -> {
            worker.dispatcher.dispatch();
            worker.dispatcher.awaitProgress();
        });
        worker.repeat("The heartbeat", SECOND.multipliedBy(5), worker::reportAlive);
        worker.repeat("Recovery", SECOND, () -> worker.inbox.recover(grace));
        worker.repeat("The scheduled rebuild", SECOND, worker::rebuildIfDue);
        worker.repeat("The scheduled check", SECOND, new ScheduledCheck(database)::runIfDue);
        worker.repeat("The sample of the queues", SECOND, new QueueSample(database)::takeIfDue);
        worker.repeat("Pruning", Duration.ofMinutes(1), worker::prune);
        LOG.info("Worker started");
        return worker;
    }

    /** Delivers all that is due, runs no scheduled job, and returns the number of deliveries. */
    public static long drain(Database database, List<Subscriber> others) {
        try (var worker = new Worker(database, others, GRACE, false)) {
            long lastRecovery = 0;
            for (int round = 0; !worker.dispatcher.isDrained(); round++) {
                if (round == 0 || System.nanoTime() - lastRecovery > SECOND.toNanos()) {
                    worker.inbox.recover(GRACE);
                    lastRecovery = System.nanoTime();
                }
                worker.dispatcher.dispatch();
                worker.dispatcher.awaitProgress();
            }
            new QueueSample(database).takeIfDue();
            return worker.deliveries();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw Problem.cancelled();
        }
    }

    /** Messages that this worker has handed to a handler or added to a summary, counted once for each group. */
    public long deliveries() {
        return dispatcher.deliveries();
    }

    /** Says what it serves: each topic with its group, and each group once with an empty topic. */
    private void reportAlive() {
        var groups = new ArrayList<String>();
        var topics = new ArrayList<String>();
        for (Subscriber subscriber : subscribers) {
            groups.addAll(Collections.nCopies(1 + subscriber.topics().size(), subscriber.group()));
            topics.add("");
            topics.addAll(subscriber.topics());
        }
        database.write(
                Timeouts.SHORT,
                Sql.of("SELECT plumbline.worker_seen(:id::uuid, :name, :groups, :topics)")
                        .with("groups", groups)
                        .with("topics", topics)
                        .with("id", id)
                        .with("name", ManagementFactory.getRuntimeMXBean().getName())::run);
    }

    private void rebuildIfDue() {
        ScheduledRebuild.runIfDue(database)
                .ifPresent(rebuild -> LOG.atLevel(rebuild.cellsChanged() > 0 ? Level.WARN : Level.INFO)
                        .log(
                                "Scheduled rebuild of {} changed {}",
                                new DayRange(rebuild.fromDay(), rebuild.toDay()),
                                rebuild.cellsChanged() + (rebuild.cellsChanged() == 1 ? " cell" : " cells")));
    }

    private void prune() {
        long pruned = new Outbox(database).prune();
        if (pruned > 0) {
            LOG.info("Pruned {} finished messages", pruned);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // attempt() lets nothing escape
    private void repeat(String name, Duration pause, Job job) {
        jobs.scheduleWithFixedDelay(
                () -> stopping.run(() -> attempt(name, job)), 0, pause.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** An outage is logged when it begins and when it ends, not at every try. */
    private boolean attempt(String name, Job job) {
        try {
            try {
                job.run();
                if (failing.remove(name)) {
                    LOG.info("{} works again", name);
                }
                return true;
            } catch (RuntimeException | Error failure) { // One that escaped would end the job for good, unlogged.
                if (!stopping.isCancelled() && failing.add(name)) {
                    LOG.warn(
                            "{} failed and will be retried: {}",
                            name,
                            Problem.of(failure).getMessage(),
                            failure);
                }
                Thread.sleep(250);
            }
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
        return false;
    }

    /** Finishes the batches under way, and leaves the rest to other workers. */
    @Override
    public void close() {
        jobs.shutdown();
        stopping.cancel();
        try {
            jobs.awaitTermination(5, TimeUnit.SECONDS);
            dispatcher.stop(SHUTDOWN_TIMEOUT);
            new Cancellation().run(() -> {
                inbox.recover(grace);
                return database.write(
                        Timeouts.SHORT,
                        Sql.of("SELECT plumbline.worker_left(:id::uuid)").with("id", id)::run);
            });
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        } catch (Problem unreachable) {
            LOG.warn("The worker could not record that it has stopped: {}", unreachable.getMessage());
        }
    }
}
