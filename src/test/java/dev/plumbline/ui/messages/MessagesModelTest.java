package dev.plumbline.ui.messages;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.append;
import static dev.plumbline.testing.Fixtures.deliver;
import static dev.plumbline.testing.Fixtures.session;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.SameThread.background;
import static dev.plumbline.testing.SameThread.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Session;
import dev.plumbline.app.messages.Claim;
import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.ledger.Entry;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.kit.navigation.Place;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MessagesModelTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    @AutoClose
    final Session session = session(test.login("plumbline_admin"));

    final List<Place> remembered = new ArrayList<>();
    final MessagesModel model = new MessagesModel(background(), session, remembered::add);

    @Test
    void choosingAQueueAndAStateListsAndCountsThem() {
        deliver(test.database(), usage("a", ACME, DAY, "5"));
        append(test.database(), usage("b", ACME, DAY, "5"));
        model.refresh();
        List<Queues.Group> lines = model.lines(value(model.queues)).first(9);
        assertThat(lines)
                .filteredOn(model::isListed)
                .singleElement()
                .returns(1L, Queues.Group::waiting)
                .matches(MessagesModel::isOutbox);

        model.choose(lines.get(1));
        model.open(Entry.messageKey("a"), "daily_by_account");
        assertThat(value(model.count)).isOne();
        assertThat(value(model.message).entry()).isPresent();

        model.chooseState(Claim.State.DEAD);
        assertThat(value(model.count)).isZero();
        assertThat(model.message.value()).isEmpty();
        assertThat(remembered)
                .endsWith(new Place.Messages(new ClaimFilter("daily_by_account", Claim.State.DEAD, null), null));
    }

    @Test
    void retiringTheListedGroupGoesBackToTheOutbox() {
        Subscriber.of("mail", List.of("ledger.top_up"), (connection, batch) -> {})
                .subscribe(test.database());
        model.show(new Place.Messages(new ClaimFilter("mail", null, null), null));
        model.refresh();
        assertThat(model.listedGroup()).isPresent();

        var retire = model.change(changes -> changes.removal("mail", null));
        retire.change().make(retire.preview().get(), "Gone", progress -> {});
        model.refresh();
        assertThat(model.listed.get().claims()).isNull();
    }
}
