package dev.plumbline.torture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The short run on Kafka. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It kills with SIGKILL")
class KafkaTortureIT {

    @Test
    void everyRecordEndsInTheLedgerOnceOrAsADeadLetter() {
        try (var torture = new KafkaTorture("kafka-short", Long.getLong("torture.seed", 1), 1, 100)) {
            Stream.of(
                            KafkaTorture.Fault.REBALANCE,
                            KafkaTorture.Fault.KILL_BROKER,
                            KafkaTorture.Fault.DATABASE_AWAY,
                            KafkaTorture.Fault.KILL_AFTER_COMMIT,
                            KafkaTorture.Fault.RESET_TO_ZERO)
                    .forEach(torture::inject);
            assertThat(torture.finishAndCheck().get("dead letters")).isPositive();
        }
    }
}
