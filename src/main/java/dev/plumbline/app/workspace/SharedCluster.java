package dev.plumbline.app.workspace;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Cancellation;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One process's use of a server that several processes share. A process locks the first byte of a lock file
 * exclusively to start or stop the server, and keeps a shared lock on the second while it uses the server. The
 * operating system drops the
 * locks of a killed process, so there is no count to go stale.
 */
final class SharedCluster implements AutoCloseable {

    interface Work {
        void run() throws IOException;
    }

    private static final Logger LOG = LoggerFactory.getLogger(SharedCluster.class);
    private static final long CONTROL = 0;
    private static final long USERS = 1;

    private final Cluster cluster;
    private final FileChannel locks;
    private final ScheduledExecutorService watchdog = Executors.newSingleThreadScheduledExecutor(task -> {
        var thread = new Thread(task, "local-database-watchdog");
        thread.setDaemon(true);
        return thread;
    });
    private @Nullable FileLock userLock;
    private boolean failing;

    SharedCluster(Cluster cluster) throws IOException {
        this.cluster = cluster;
        this.locks = FileChannel.open(
                cluster.files().folder().resolve("lock"),
                StandardOpenOption.CREATE,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE);
    }

    Cluster cluster() {
        return cluster;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The watchdog logs its own failures.
    synchronized void join() throws IOException {
        withControlLock(() -> {
            if (userLock == null) {
                userLock = locks.tryLock(USERS, 1, true);
                watchdog.scheduleWithFixedDelay(this::restartIfDown, 1, 1, TimeUnit.SECONDS);
            }
            cluster.start();
        });
    }

    /** Restarts a server that died under its users, whose pools then reconnect by themselves. */
    private synchronized void restartIfDown() {
        try {
            if (userLock != null && !cluster.isReady()) {
                if (!failing) {
                    LOG.warn("The local database is down; starting it again");
                }
                withControlLock(cluster::start);
            }
            failing = false;
        } catch (IOException | RuntimeException failure) {
            if (!failing) {
                LOG.warn("The local database cannot start yet: {}", failure.getMessage());
            }
            failing = true;
        }
    }

    /** Does work on the stopped server's files, or refuses if another process uses it. */
    synchronized void exclusively(Work work) throws IOException {
        withControlLock(() -> {
            if (hasOtherUsers()) {
                throw inUse();
            }
            cluster.stop();
            work.run();
        });
    }

    static Problem inUse() {
        return Problem.badInput("This local database is in use. Close its consoles and commands, then try again.");
    }

    private boolean hasOtherUsers() throws IOException {
        try (FileLock alone = locks.tryLock(USERS, 1, false)) {
            return alone == null;
        }
    }

    private void withControlLock(Work work) throws IOException {
        // Polled, because an interrupt during a blocking lock closes the channel and drops this process's locks with
        // it.
        FileLock control;
        while ((control = locks.tryLock(CONTROL, 1, false)) == null) {
            Cancellation.check();
            Cluster.pause();
        }
        try {
            work.run();
        } finally {
            control.release();
        }
    }

    /** Stops the server if no other process uses it. */
    @Override
    public synchronized void close() throws IOException {
        watchdog.shutdown();
        FileLock lock = userLock;
        userLock = null;
        try (locks) {
            if (lock != null) {
                withControlLock(() -> {
                    lock.release();
                    if (!hasOtherUsers()) {
                        cluster.stop();
                    }
                });
            }
        }
    }
}
