package dev.plumbline.app.health;

import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.app.health.Finding.Kind;
import dev.plumbline.app.messages.GroupChange;
import dev.plumbline.app.messages.GroupChanges;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.Topic;
import dev.plumbline.db.Database;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Calls the functions that a worker calls as it reads a topic. Time passes by moving timestamps back. */
class KafkaFindingsTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    final Database support = test.as("plumbline_support");

    @Test
    void aTopicIsBehindOnlyWhileItsLagNeverFallsOrStaysVeryLarge() {
        for (int minute = 0; minute < 8; minute++) {
            measure("idle", 0);
            measure("busy", minute % 2 == 0 ? 9_000 : 4_000);
            measure("stuck", 3);
            measure("swamped", minute % 2 == 0 ? 900_000 : 400_000);
            assertThat(findings()).as("minute %d", minute).hasSize(minute < 6 ? 0 : 1);
            pass("1 minute");
        }
        assertThat(findings().get(0).seen())
                .isEqualTo("stuck has 3 records to read, and has been behind for more than five minutes."
                        + " swamped has 400,000 records to read, and has been behind for more than five minutes.");

        measure("stuck", 2);
        measure("swamped", 0);
        assertThat(findings()).isEmpty();
    }

    @Test
    void aTopicThatNobodyReadsIsAFindingUntilItIsReadAgainOrForgotten() {
        GroupChanges admin = use(GroupChanges.class, test.as("plumbline_admin"));
        Stream.of("back", "back", "old").forEach(topic -> measure(topic, 7));
        assertThat(admin.forget("old").obstacle()).contains("in the last two minutes");
        assertThat(admin.forget("typo").obstacle()).contains("No worker has read");

        pass("10 minutes");
        GroupChange overtaken = admin.forget("back");
        measure("back", 9);
        assertThat(findings())
                .extracting(Finding::seen)
                .containsExactly("old was last read 10 minutes ago, with 7 records left.");
        assertThatThrownBy(() -> admin.make(overtaken, "unused")).hasMessageContaining("in the last two minutes");

        admin.make(admin.forget("old"), "unused");
        assertThat(findings()).isEmpty();
        assertThat(use(Messages.class, support).queues().topics())
                .extracting(Topic::topic)
                .containsExactly("back");
    }

    @Test
    void refusedRecordsAreOneFindingWithTheirAmountsUntilTheyAreDiscarded() {
        Fixtures.append(test.database());
        test.sql("""
                SELECT plumbline.take_records('usage', 0, '{1,2,3,4,5}', '{0,0,0,0,0}', ARRAY[
                    '{"account": "acme", "amount": "1.25", "currency": "USD"}',
                    '{"account": "acme", "amount": "2", "currency": "USD"}',
                    '{"account": "birch", "amount": "0.004", "currency": "EUR"}',
                    '{"currency": "USD"}',
                    'not JSON'], '{NULL,NULL,NULL,NULL,NULL}')""");
        assertThat(findings()).singleElement().satisfies(finding -> {
            assertThat(finding.seen())
                    .isEqualTo(
                            "5 records from Kafka could not enter the ledger. The amounts add up to 0.004 EUR and 3.25 USD."
                                    + " 2 have no readable amount or currency.");
            assertThat(finding.evidence()).isInstanceOf(Finding.Evidence.DeadLetters.class);
        });
        assertThat(use(Health.class, support).quick().get(0).seen())
                .as("any worker serves plumbline_intake")
                .endsWith("No message is waiting.");

        test.sql(
                "SELECT plumbline.act_on_dead_letters('discard', 'why', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)");
        assertThat(findings()).isEmpty();
    }

    private void measure(String topic, long lag) {
        test.sql("SELECT plumbline.record_lag('" + topic + "', 'plumbline_intake', " + lag + ")");
    }

    private void pass(String time) {
        test.sql(
                "UPDATE plumbline.topic_reader SET measured_at = measured_at - interval '%1$s', behind_since = behind_since - interval '%1$s'"
                        .formatted(time));
    }

    private List<Finding> findings() {
        return use(Health.class, support).quick().stream()
                .filter(finding -> finding.kind() != Kind.NO_WORKER)
                .toList();
    }
}
