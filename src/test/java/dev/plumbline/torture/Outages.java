package dev.plumbline.torture;

import dev.plumbline.torture.Proxy.Moment;
import java.util.List;

/** Faults of the network and the server. Every process lives through them, so none may cost a message an attempt. */
record Outages(Rig rig) {

    private static final List<Moment> COMMITS = List.of(Moment.BEFORE_COMMIT, Moment.AFTER_COMMIT);

    void cutConnections() {
        rig.pick(rig.proxies()).cutAll();
    }

    void takeNetworkDown() {
        rig.proxies().forEach(Proxy::goDown);
        Waits.pause(200 + rig.random.nextInt(1_000));
        rig.proxies().forEach(Proxy::comeUp);
    }

    void loseWorkersCommit() {
        String step = rig.pick(List.of(
                "inbox_pick($", "inbox_take", "plumbline.relay_and_deliver(", Consumers.sqlOf(Consumers.SINGLY)));
        rig.await(step, rig.pick(rig.embeddingWorkers()).proxy().cutAt(step, rig.pick(COMMITS), () -> {}));
    }

    void loseProducersCommit() {
        String step = rig.pick(List.of("plumbline.add_entries(", "inbox_accept"));
        rig.await(step, rig.serviceProxy.cutAt(step, rig.pick(COMMITS), () -> {}));
    }

    void loseAdminsCommit() {
        String step = rig.pick(List.of("rebuild_count", "rebuild_correct", "act_on_dead_letters"));
        rig.await(step, rig.adminProxy.cutAt(step, rig.pick(COMMITS), () -> {}));
    }

    /** One worker loses the network inside a handler, until the others have taken it for dead. */
    void cutWorkerOff() {
        SupervisedWorker worker = rig.pick(rig.embeddingWorkers());
        Proxy proxy = worker.proxy();
        String takenBack = "torture.charge WHERE consumer_group = 'singly' AND attempts < 0";
        long before = rig.site.count(takenBack);
        int deaths = worker.deaths();
        rig.await("a delivery", proxy.cutAt(Consumers.sqlOf(Consumers.SINGLY), Moment.DURING, proxy::goDown));
        String deliveries = "plumbline.flight WHERE consumer_group = 'singly' AND started_at < '"
                + Waits.throughOutages(rig.site.owner()::now) + "'";
        rig.until("the worker is taken for dead", () -> rig.site.count(deliveries) == 0);
        proxy.comeUp();
        // A halting handler may have made it true.
        rig.until("the attempt is given back", () -> rig.site.count(takenBack) > before || worker.deaths() > deaths);
    }

    /** The server goes on holding the transaction's locks, and the worker goes on waiting. Both must give up. */
    void silenceConnection() {
        String step = rig.pick(List.of("inbox_pick($", "plumbline.relay_and_deliver("));
        rig.await(step, rig.workerAt(step).proxy().silenceAt(step, Moment.BEFORE_COMMIT));
    }

    void crashServer() {
        rig.server.crash();
        rig.server.start();
        rig.awaitDelivery();
    }

    void restartServer() {
        rig.server.stop();
        rig.server.start();
        rig.awaitDelivery();
    }
}
