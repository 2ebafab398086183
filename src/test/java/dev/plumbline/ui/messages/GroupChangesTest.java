package dev.plumbline.ui.messages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.demo.Demo;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.ui.ConsoleTest;
import dev.plumbline.ui.kit.navigation.Place;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.MenuButton;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class GroupChangesTest extends ConsoleTest {

    private void confirm(String screen, String reason) {
        fill("#reason", reason);
        screenshot(screen);
        assertNothingClipped();
        click("#confirm");
    }

    private void choose(String item) {
        click("Change group");
        click(item);
    }

    @Test
    void fromTheFindingToARetiredGroup() {
        openDemo(Demo.Role.ADMIN);
        Subscriber.of("loyalty_points", List.of("ledger.top_up", "ledger.refund"), (connection, batch) -> {})
                .subscribe(demo.database());
        long topUps = demo.count("plumbline.outbox WHERE topic = 'ledger.top_up'");
        robot.push(KeyCode.F5);
        see("No live worker has the handler of loyalty_points");
        screenshot("group-unserved");
        go(new Place.Messages());
        click("loyalty_points");
        see("No worker", "Has dead letters");

        choose("Backfill…");
        see(topUps + " messages will be queued for loyalty_points", "They will wait");
        confirm("group-backfill", "Points for past top-ups");
        see("Queued " + topUps + " messages for loyalty_points.");
        screenshot("group-backfilled");
        assertNothingClipped();

        choose("Unsubscribe from ledger.refund…");
        see("No message will be dropped");
        confirm("group-unsubscribe", "No points on refunds");
        see("Unsubscribed loyalty_points from ledger.refund");

        choose("Retire…");
        see(topUps + " unfinished messages will be dropped", "no more messages of ledger.top_up.");
        confirm("group-retire", "The programme has ended");
        see("Retired loyalty_points, and dropped " + topUps + " messages.", "Newest first");
        assertThat(demo.count("plumbline.inbox WHERE consumer_group = 'loyalty_points'"))
                .isZero();

        click("notifications");
        choose("Retire…");
        see("A live worker serves notifications");
        screenshot("group-in-use");
        assertThat(find("#confirm", Button.class).isDisabled()).isTrue();
        click("Cancel");

        click("#go-audit");
        see("Retire group", "The programme has ended", "Backfill", "Unsubscribe");
        screenshot("group-audit");
    }

    @Test
    void anAdminSetsTheRetention() {
        openDemo(Demo.Role.ADMIN);
        click("#go-messages");
        click("Retention: 30 days…");
        see("kept for 60 days instead of 30 days");
        ComboBox<?> days = find("#retention-days", ComboBox.class);
        onFx(() -> days.getSelectionModel().select(2));
        see("kept for 7 days instead of 30 days", "Workers will remove up to");
        confirm("retention", "The disk is filling up");
        see("Finished messages are now kept for 7 days.", "Retention: 7 days…");
    }

    @Test
    void supportSeesCausesButNoDetailsAndChangesNothing() {
        openDemo(Demo.Role.SUPPORT);
        click("#go-messages");
        click("referral_credits");
        see("Retention: 30 days…", "This needs the plumbline_admin role.");
        assertThat(find("#change", MenuButton.class).isDisabled()).isTrue();
        assertThat(find("#retention", Button.class).isDisabled()).isTrue();
        screenshot("group-denied");
        assertNothingClipped();

        go(new Place.DeadLetters());
        String cause = demo.value("SELECT DISTINCT cause FROM plumbline.inbox WHERE cause LIKE 'IOException [%'");
        click(cause);
        click(
                demo.value(
                        "SELECT message_key FROM plumbline.inbox WHERE cause LIKE 'IOException [%' ORDER BY closed_at DESC, 1 DESC"));
        see(cause, "Payload, full errors and stack traces");
        seeNo("Stack trace", "@", "mail relay");
        screenshot("dead-letter-for-support");
    }
}
