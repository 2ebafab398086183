package dev.plumbline.torture;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.deadLetter;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.app.audit.AuditedAction;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterPlan;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.messages.GroupChanges;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Cancellation;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Summary;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.torture.Proxy.Moment;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A person whose connection is cut around a commit hears what became of their action. */
class LostCommitTest {

    private static final String ACT = "act_on_dead_letters";

    @AutoClose
    private final TestDatabase test = TestDatabase.migrated();

    @AutoClose
    private final Proxy proxy = new Proxy(() -> Proxy.portOf(test.endpoint()));

    @AutoClose
    private final Database admin = Database.open(proxy.to(test.login("plumbline_admin")), Database.Use.CONSOLE);

    private final DeadLetters letters = use(DeadLetters.class, admin);
    private DeadLetterPlan plan;

    @BeforeEach
    void previewTwoDeadLetters() {
        deadLetter(test, Summary.ACCOUNT, usage("a", ACME, DAY, "1"), usage("b", ACME, DAY, "1"));
        plan = letters.preview(DeadLetterPlan.Action.REQUEUE, DeadLetterFilter.ALL);
    }

    @Test
    void anActionThatCommittedReportsItsOwnOutcomeOnce() {
        Subscriber.of("mail", List.of(), (connection, batch) -> {}).subscribe(test.database());
        GroupChanges changes = use(GroupChanges.class, admin);

        var cut = proxy.cutAt(ACT, Moment.AFTER_COMMIT, () -> {});
        assertThat(letters.carryOut(plan, "try one", 1L).messages()).isOne();
        assertThat(cut).succeedsWithin(Duration.ofMinutes(1));
        cut = proxy.cutAt("remove_subscriptions", Moment.AFTER_COMMIT, () -> {});
        assertThat(changes.make(changes.removal("mail", null), "gone").sentence())
                .startsWith("Retired mail");
        assertThat(cut).succeedsWithin(Duration.ofMinutes(1));

        assertThat(test.column("SELECT action FROM plumbline.audit_log ORDER BY id"))
                .containsExactly("requeue", "retire");
    }

    @Test
    void oneThatDidNotSaysThatNothingChanged() {
        var unused = proxy.cutAt(ACT, Moment.BEFORE_COMMIT, () -> {});
        assertThatThrownBy(() -> letters.carryOut(plan, "all", null)).hasMessageContaining("nothing was changed");
        assertThat(letters.carryOut(plan, "all", null).messages()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        support | add_note('acme', '', 'hello')
        finance | add_note('acme', '', 'hello')
        service | set_retention('1 day')
            service | record_import(plumbline.begin_import('{f}', 0, '', '', NULL, true, false, 'day', 'UTC', 0, NULL, NULL, '{}'))
        """)
    void everyRoleHearsEitherOutcome(String role, String call) {
        Sql action = Sql.of("SELECT 42 FROM plumbline." + call);
        try (var database = Database.open(proxy.to(test.login("plumbline_" + role)), Database.Use.COMMAND)) {
            var unused = proxy.cutAt(call, Moment.BEFORE_COMMIT, () -> {});
            assertThatThrownBy(() -> AuditedAction.run(database, action::number))
                    .hasMessageContaining("nothing was changed");
            assertThat(test.count("plumbline.audit_log")).isZero();

            var cut = proxy.cutAt(call, Moment.AFTER_COMMIT, () -> {});
            assertThat(AuditedAction.run(database, action::number)).isEqualTo(42);
            assertThat(cut).succeedsWithin(Duration.ofMinutes(1));
            assertThat(test.count("plumbline.audit_log")).isOne();
        }
    }

    @Test
    void whileTheDatabaseStaysAwayNeitherIsClaimed() {
        var cancellation = new Cancellation();
        var unused = proxy.cutAt(ACT, Moment.AFTER_COMMIT, proxy::goDown)
                .thenCompose(cut -> CompletableFuture.runAsync(cancellation::cancel));
        assertThatThrownBy(() -> cancellation.run(() -> letters.carryOut(plan, "all", null)))
                .hasMessageContaining("may have taken effect");
    }
}
