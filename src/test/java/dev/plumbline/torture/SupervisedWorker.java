package dev.plumbline.torture;

import dev.plumbline.db.Endpoint;
import dev.plumbline.torture.Launcher.Child;
import java.util.function.Function;

/** One worker process behind a proxy of its own, started again whenever it dies, as a service manager would. */
final class SupervisedWorker {

    private static final String STARTED = "Worker started";

    private final Proxy proxy;
    private final Function<Endpoint, Child> launch;
    private Child child;
    private int deaths;

    SupervisedWorker(Proxy proxy, Function<Endpoint, Child> launch) {
        this.proxy = proxy;
        this.launch = launch;
        this.child = launch.apply(proxy.as("service"));
    }

    Proxy proxy() {
        return proxy;
    }

    synchronized boolean isWorking() {
        return child.process().isAlive() && Programs.read(child.log()).contains(STARTED);
    }

    synchronized int deaths() {
        return deaths;
    }

    synchronized void kill() {
        child.kill();
        replace();
    }

    /** A worker may end by its handler's hand, or fail to start during an outage. Once started, it must ride one out. */
    synchronized void supervise() {
        if (!child.process().isAlive()) {
            if (child.process().exitValue() != Consumers.HALTED
                    && Programs.read(child.log()).contains(STARTED)) {
                throw new AssertionError("A worker ended by itself. " + child);
            }
            replace();
        }
    }

    private void replace() {
        deaths++;
        child = launch.apply(proxy.as("service"));
    }
}
