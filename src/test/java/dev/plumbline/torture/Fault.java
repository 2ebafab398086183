package dev.plumbline.torture;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** Everything that a run does to the product, with each one's share of a hundred faults. */
enum Fault {
    CUT_CONNECTIONS(12, rig -> new Outages(rig).cutConnections()),
    NETWORK_DOWN(3, rig -> new Outages(rig).takeNetworkDown()),
    WORKER_LOSES_COMMIT(17, rig -> new Outages(rig).loseWorkersCommit()),
    PRODUCER_LOSES_COMMIT(10, rig -> new Outages(rig).loseProducersCommit()),
    ADMIN_LOSES_COMMIT(2, rig -> new Outages(rig).loseAdminsCommit()),
    WORKER_CUT_OFF(1, rig -> new Outages(rig).cutWorkerOff()),
    SILENT_CONNECTION(1, rig -> new Outages(rig).silenceConnection()),
    SERVER_CRASH(4, rig -> new Outages(rig).crashServer()),
    SERVER_RESTART(1, rig -> new Outages(rig).restartServer()),

    LATE_COMMIT(4, rig -> new Misbehaviour(rig).appendLate(true)),
    LATE_ROLLBACK(4, rig -> new Misbehaviour(rig).appendLate(false)),
    OPPOSITE_ORDERS(3, rig -> new Misbehaviour(rig).appendInOppositeOrders()),
    IDLE_TRANSACTION(2, rig -> new Misbehaviour(rig).leaveTransactionIdle()),
    POISON_ENTRY(7, rig -> new Misbehaviour(rig).appendPoison()),
    BAD_MESSAGES(8, rig -> new Misbehaviour(rig).sendBadMessages()),
    HANGING_HANDLER(3, rig -> new Misbehaviour(rig).hangHandler()),

    // From here on, a process dies.
    HALTING_HANDLER(1, rig -> new Misbehaviour(rig).haltWorker()),
    KILL_WORKER(10, rig -> new Kills(rig).worker()),
    KILL_IMPORT(2, rig -> new Kills(rig).anImport()),
    KILL_REBUILD(2, rig -> new Kills(rig).rebuild()),
    KILL_REQUEUE(2, rig -> new Kills(rig).requeue()),
    KILL_CONSOLE(1, rig -> new Kills(rig).console());

    private final int share;

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
    private final Consumer<Rig> injection;

    Fault(int share, Consumer<Rig> injection) {
        this.share = share;
        this.injection = injection;
    }

    /** Returns once the fault has really struck. */
    void inject(Rig rig) {
        injection.accept(rig);
    }

    /** Each fault once, and more by their shares up to the number. A silent connection needs a long run to time out. */
    static List<Fault> deck(int atLeast, Random random) {
        var deck = new ArrayList<Fault>();
        for (Fault fault : values()) {
            int times = (atLeast * fault.share + 99) / 100;
            deck.addAll(Collections.nCopies(fault == SILENT_CONNECTION ? times : Math.max(1, times), fault));
        }
        Collections.shuffle(deck, random);
        return deck;
    }

    boolean kills() {
        return compareTo(HALTING_HANDLER) >= 0;
    }
}
