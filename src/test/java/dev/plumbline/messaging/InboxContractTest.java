package dev.plumbline.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.plumbline.app.demo.TenantKeyedInbox;
import dev.plumbline.testing.TestDatabase;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class InboxContractTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    @TestFactory
    Stream<DynamicTest> theRealInbox() {
        return InboxContract.BEHAVIOURS.entrySet().stream()
                .map(behaviour -> dynamicTest(
                        behaviour.getKey(),
                        () -> behaviour
                                .getValue()
                                .accept(new InboxContract(test, new PostgresInbox(test.database())))));
    }

    @Test
    void theTenantKeyedInboxBreaksTenOfTheThirteenBehaviours() {
        var thrown = InboxContract.BEHAVIOURS.values().stream()
                .map(behaviour -> catchThrowable(
                        () -> behaviour.accept(new InboxContract(test, new TenantKeyedInbox(test.database())))))
                .toList();
        // As in the incident, it raises no error of its own: only the assertions notice.
        assertThat(thrown)
                .hasSize(13)
                .filteredOn(failure -> failure != null)
                .hasSize(10)
                .allMatch(AssertionError.class::isInstance);
    }
}
