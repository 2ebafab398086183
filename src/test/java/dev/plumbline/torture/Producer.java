package dev.plumbline.torture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.db.Database;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Ledger;
import dev.plumbline.ledger.Usage;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A billing service. It sends a batch again until it is acknowledged, and some that were acknowledged already. */
final class Producer {

    private final String name;
    private final Database service;
    private final Entries entries;
    private final Acknowledged acknowledged;
    private final Random random;
    private final int largestBatch;
    private int made;

    Producer(
            String name,
            Database service,
            Entries entries,
            Acknowledged acknowledged,
            Random random,
            int largestBatch) {
        this.name = name;
        this.service = service;
        this.entries = entries;
        this.acknowledged = acknowledged;
        this.random = random;
        this.largestBatch = largestBatch;
    }

    void step() {
        var batch = new ArrayList<>(List.of(entries.topUp(name + "-" + made++, random)));
        for (int left = 1 + random.nextInt(largestBatch); left > 0; left--) {
            batch.add(withOtherQuantities(entries.usage(name + "-" + made++, random)));
        }
        append(batch);
        if (random.nextInt(20) == 0) {
            assertThat(append(batch))
                    .as("entries added by a batch that was acknowledged before")
                    .isZero();
        }
    }

    private Entry withOtherQuantities(Entry call) {
        Usage usage = call.usage()
                .cached(random.nextInt(900), BigDecimal.ONE)
                .reasoning(random.nextInt(90), BigDecimal.TEN)
                .units("images", BigDecimal.valueOf(random.nextInt(3)), BigDecimal.ONE);
        return new Entry(call.id(), call.accountId(), call.kind(), call.amount(), call.usedAt(), usage, null);
    }

    int append(List<Entry> batch) {
        int added = Waits.throughOutages(() -> service.write(handle -> Ledger.append(handle.getConnection(), batch)));
        acknowledged.add(batch);
        return added;
    }
}
