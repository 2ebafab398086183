package dev.plumbline.torture;

import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Summary;
import dev.plumbline.messaging.Envelope;
import dev.plumbline.messaging.MessageKey;
import dev.plumbline.messaging.PostgresInbox;
import dev.plumbline.torture.Acknowledged.Sent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;

/**
 * An outside broker at its worst. It shuffles, and repeats messages of any age, pruned ones too. It also hands the
 * summaries and the counting consumer copies of the outbox's own messages.
 */
final class Broker {

    private final Database service;
    private final PostgresInbox inbox;
    private final Acknowledged acknowledged;
    private final Random random;
    private final List<Envelope> history = new ArrayList<>();
    private final AtomicLong repeats = new AtomicLong();

    Broker(Database service, Acknowledged acknowledged, Random random) {
        this.service = service;
        this.inbox = new PostgresInbox(service);
        this.acknowledged = acknowledged;
        this.random = random;
    }

    long repeats() {
        return repeats.get();
    }

    void step() {
        var round = new ArrayList<Envelope>();
        Instant now = Waits.throughOutages(service::now);
        for (int i = 0; i < 3; i++) {
            // The same key under another tenant is still the same message.
            var key = new MessageKey("outside-" + history.size());
            history.add(new Envelope(key, "outside", null, "1", now));
            round.add(new Envelope(key, "outside", "tenant-" + i, "1", now));
            round.add(history.get(history.size() - 1 - random.nextInt(1 + random.nextInt(history.size()))));
        }
        Collections.shuffle(round, random);
        round.forEach(envelope -> send(Consumers.OUTSIDE.group(), List.of(envelope)));
        repeats.addAndGet(3);
        repeatOwnMessage(Summary.OWN.get(random.nextInt(Summary.OWN.size())).group());
        repeatOwnMessage(Consumers.COUNTING.group());
    }

    private void repeatOwnMessage(String group) {
        Sql one = Sql.of("""
                        SELECT id, recorded_at FROM plumbline.ledger_entry
                        WHERE id >= :from AND kind = 'usage' ORDER BY id LIMIT 1""")
                .with(
                        "from",
                        "first-" + random.nextInt(1 + acknowledged.entries().size() / 2));
        Waits.throughOutages(() -> service.write(handle -> {
            for (Envelope copy : one.list(
                    handle,
                    row -> new Envelope(
                            new MessageKey("entry:" + row.text("id")),
                            "ledger.usage",
                            null,
                            "{}",
                            row.instant("recorded_at")))) {
                inbox.accept(handle.getConnection(), group, copy);
                repeats.incrementAndGet();
            }
            return true;
        }));
    }

    /** In one transaction, so that a consumer meets them in one batch. */
    void send(String group, List<Envelope> envelopes) {
        Waits.throughOutages(() -> service.write(handle -> {
            for (Envelope envelope : envelopes) {
                inbox.accept(handle.getConnection(), group, envelope);
            }
            return true;
        }));
        envelopes.forEach(
                one -> acknowledged.envelopes().add(new Sent(group, one.key().value(), one.payload())));
    }
}
