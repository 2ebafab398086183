package dev.plumbline.torture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The long run on Kafka, which only {@code mvn -Ptorture verify} starts. */
class LongKafkaTorture {

    private static final long SEED = Long.getLong("torture.seed", 1);
    private static final int ROUNDS = Integer.getInteger("torture.kafka.rounds", 6);

    @Test
    void everyRecordEndsInTheLedgerOnceOrAsADeadLetter() {
        var random = new Random(SEED);
        try (var torture = new KafkaTorture("kafka", SEED, 3, 500)) {
            for (int round = 0; round < ROUNDS; round++) {
                var faults = new ArrayList<>(List.of(KafkaTorture.Fault.values()));
                Collections.shuffle(faults, random);
                faults.forEach(torture::inject);
            }
            assertThat(torture.finishAndCheck().get("dead letters settled")).isPositive();
        }
    }
}
