package dev.plumbline.torture;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.worker.Worker;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The oracle accepts lag, and sees damage to any measure of any summary. */
class OracleTest {

    @AutoClose
    private final TestDatabase test = TestDatabase.migrated();

    @Test
    void anUndeliveredEntryIsUncountedAndNoViolation() {
        Fixtures.append(test.database(), Fixtures.usage("one", ACME, DAY, "1.5"));

        assertThat(Oracle.look(test.database())).isEqualTo(new Oracle.Snapshot(List.of(), 1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE plumbline.daily_by_account SET amount = amount + 1e-30",
                "UPDATE plumbline.daily_by_model SET entries = 2",
                "UPDATE plumbline.daily_by_feature SET tokens = 1",
                "DELETE FROM plumbline.daily_by_api_key"
            })
    void theSmallestDamageIsAViolation(String damage) {
        Fixtures.append(test.database(), Fixtures.usage("one", ACME, DAY, "1.5"));
        Worker.drain(test.database(), List.of());
        assertThat(Oracle.look(test.database())).isEqualTo(new Oracle.Snapshot(List.of(), 0));

        test.sql(damage);

        assertThat(Oracle.look(test.database()).violations())
                .singleElement()
                .asString()
                .contains(DAY + " acme");
    }
}
