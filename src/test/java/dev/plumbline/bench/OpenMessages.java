package dev.plumbline.bench;

import dev.plumbline.messaging.Outbox;
import java.util.function.Supplier;

/** Messages in each of the states that a summary has not counted yet. */
final class OpenMessages {
    private OpenMessages() {}

    /** Appends calls three times. The first end up dead, the second wait in the inbox, and the third are not relayed. */
    static void leave(Db db, Supplier<String> calls) {
        appendAndRelay(db, calls.get());
        db.run("""
                UPDATE plumbline.inbox SET state = 'dead', due_at = NULL, closed_at = now(), cause = 'Benchmark'
                WHERE state = 'pending'""");
        appendAndRelay(db, calls.get());
        db.run(SkewedLedger.append(calls.get()));
    }

    private static void appendAndRelay(Db db, String calls) {
        db.run(SkewedLedger.append(calls));
        int relayed;
        do {
            relayed = new Outbox(db.database()).relay();
        } while (relayed > 0);
    }
}
