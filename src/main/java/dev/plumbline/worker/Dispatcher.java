package dev.plumbline.worker;

import dev.plumbline.db.Database;
import dev.plumbline.internal.Threads;
import dev.plumbline.ledger.Summary;
import dev.plumbline.messaging.Handler;
import dev.plumbline.messaging.PostgresInbox;
import dev.plumbline.messaging.Subscriber;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the relay and every group with due messages busy, each on a thread. The relay and the summaries have threads
 * of their own, so that other groups cannot hold them up, however many of those hang.
 */
final class Dispatcher {

    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
    private static final Duration REST = Duration.ofSeconds(1);
    private static final int OTHER_THREADS = 4;
    private static final long BUSY_PAUSE_MILLIS = 10;
    private static final long IDLE_PAUSE_MILLIS = 200;

    private final Relay relay;

    /** Works off a backlog beside the first: one writes claims while the other holds the summaries' cells. */
    private final Relay secondRelay;

    private final PostgresInbox inbox;
    private final List<Subscriber> subscribers;
    private final ExecutorService ownThreads = Executors.newCachedThreadPool(Threads.daemons("summary"));
    private final ExecutorService otherThreads =
            Executors.newFixedThreadPool(OTHER_THREADS, Threads.daemons("delivery"));
    private final Set<Object> running = ConcurrentHashMap.newKeySet();
    private final Semaphore progress = new Semaphore(0);
    private final AtomicReference<RuntimeException> failure = new AtomicReference<>();
    private final AtomicLong deliveries = new AtomicLong();
    private final Map<String, Long> restingUntil = new ConcurrentHashMap<>();
    private final boolean waitsOutOutages;
    private long pauseMillis = BUSY_PAUSE_MILLIS;

    Dispatcher(Database database, PostgresInbox inbox, List<Subscriber> subscribers, boolean waitsOutOutages) {
        this.waitsOutOutages = waitsOutOutages;
        this.relay = new Relay(database, deliveries::addAndGet);
        this.secondRelay = new Relay(database, deliveries::addAndGet);
        this.inbox = inbox;
        this.subscribers = subscribers;
    }

    /** Starts what can be started. Throws what an earlier round's work has failed with since. */
    void dispatch() {
        throwFailure();
        start(relay, ownThreads, relay::run);
        if (relay.hasBacklog()) {
            start(secondRelay, ownThreads, secondRelay::run);
        }
        for (Subscriber subscriber : withWork()) {
            boolean own = Summary.ofGroup(subscriber.group()).isPresent();
            start(subscriber.group(), own ? ownThreads : otherThreads, () -> deliver(subscriber));
        }
    }

    /** A group whose destination is away rests for a moment, and holds up no other. */
    private int deliver(Subscriber subscriber) {
        String group = subscriber.group();
        try {
            int tried = inbox.deliver(subscriber);
            deliveries.addAndGet(tried);
            if (tried > 0 && restingUntil.remove(group) != null) {
                LOG.info("{} delivers again", group);
            }
            return tried;
        } catch (Handler.Unavailable away) {
            if (!waitsOutOutages) {
                throw away;
            }
            if (restingUntil.put(group, System.nanoTime() + REST.toNanos()) == null) {
                LOG.warn("The messages of {} wait: {}", group, away.getMessage());
            }
            return 0;
        }
    }

    private boolean isResting(String group) {
        Long until = restingUntil.get(group);
        return until != null && until - System.nanoTime() > 0;
    }

    /** Waits until some work has come of a round, or for a pause that grows while none does. */
    void awaitProgress() throws InterruptedException {
        boolean progressed = progress.tryAcquire(pauseMillis, TimeUnit.MILLISECONDS);
        progress.drainPermits();
        pauseMillis = progressed ? BUSY_PAUSE_MILLIS : Math.min(IDLE_PAUSE_MILLIS, pauseMillis + BUSY_PAUSE_MILLIS);
    }

    /** Whether nothing runs, nothing is unrelayed and nothing is due for these subscribers. */
    boolean isDrained() {
        boolean drained =
                running.isEmpty() && relay.run() == 0 && withWork().stream().noneMatch(inbox::hasDue);
        throwFailure();
        return drained;
    }

    long deliveries() {
        return deliveries.get();
    }

    /** Lets the batches under way finish, and then cuts them off. */
    void stop(Duration timeout) throws InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        List<ExecutorService> pools = List.of(ownThreads, otherThreads);
        pools.forEach(ExecutorService::shutdown);
        for (ExecutorService threads : pools) {
            if (!threads.awaitTermination(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                threads.shutdownNow();
                threads.awaitTermination(2, TimeUnit.SECONDS);
            }
        }
    }

    private List<Subscriber> withWork() {
        Set<String> groups = inbox.groupsWithWork();
        return subscribers.stream()
                .filter(subscriber -> groups.contains(subscriber.group()) && !isResting(subscriber.group()))
                .toList();
    }

    private void start(Object job, ExecutorService threads, IntSupplier work) {
        if (running.add(job)) {
            threads.execute(() -> {
                int done = 0;
                try {
                    done = work.getAsInt();
                } catch (RuntimeException thrown) {
                    failure.set(thrown);
                } finally {
                    running.remove(job);
                    progress.release(Math.min(done, 1));
                }
            });
        }
    }

    private void throwFailure() {
        RuntimeException thrown = failure.getAndSet(null);
        if (thrown != null) {
            throw thrown;
        }
    }
}
