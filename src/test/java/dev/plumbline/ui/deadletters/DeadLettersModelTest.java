package dev.plumbline.ui.deadletters;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.BIRCH;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.deadLetter;
import static dev.plumbline.testing.Fixtures.session;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.SameThread.background;
import static dev.plumbline.testing.SameThread.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Session;
import dev.plumbline.app.deadletters.DeadLetter;
import dev.plumbline.ledger.Summary;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.worker.Worker;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeadLettersModelTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    @AutoClose
    final Session session = session(test.login("plumbline_admin"));

    final DeadLettersModel model = new DeadLettersModel(background(), session);

    @BeforeEach
    void twoGroupsHaveDeadLetters() {
        deadLetter(test, Summary.ACCOUNT, usage("a", ACME, DAY, "5"), usage("b", BIRCH, DAY, "2"));
        deadLetter(test, Summary.MODEL, usage("c", ACME, DAY, "1"));
        model.refresh();
    }

    @Test
    void theScopeIsTheOpenGroupUntilTheFilterChanges() {
        assertThat(model.messagesInScope()).isEqualTo(3);
        model.opened.set(DeadLettersModel.GroupKey.of(value(model.groups).get(0)));
        assertThat(model.letters().first(9))
                .extracting(DeadLetter::group)
                .containsExactly("daily_by_account", "daily_by_account");
        model.open(model.letters().first(1).get(0));
        assertThat(value(model.message).payload()).isPresent();

        model.account.set("acme");
        assertThat(model.opened.get()).isNull();
        assertThat(model.message.value()).isEmpty();
        assertThat(model.messagesInScope()).isEqualTo(2);
    }

    @Test
    void aTrialRequeueIsFollowedUntilItIsOver() {
        var action = model.action(model.forward(), model.scope.getValue(), () -> 1L);
        var requeue = new RequeueModel(background(), session);
        requeue.follow(action.change().make(action.preview().get(), "Trial", progress -> {}));
        assertThat(value(requeue.standing).requeue().outcome().left()).isEqualTo(2);
        assertThat(value(requeue.standing).progress().stalled()).isTrue();
        assertThat(requeue.due.get()).isTrue();

        Worker.drain(test.database(), List.of());
        requeue.standing.refresh();
        assertThat(value(requeue.standing).progress().succeeded()).isOne();
        assertThat(requeue.due.get()).isFalse();
    }
}
