package dev.plumbline.ui.shell;

import dev.plumbline.app.demo.Demo;
import dev.plumbline.app.messages.Claim;
import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.ui.ConsoleTest;
import dev.plumbline.ui.kit.navigation.Place;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ScreensTest extends ConsoleTest {

    @Test
    void everyScreenFitsTheSmallestWindow() {
        openDemo(Demo.Role.ADMIN);
        look("overview", "Older drift will not heal by itself", "times its ledger");
        click("#go-accounts");
        look("accounts", "acct_");
        click("#go-messages");
        look("messages", "daily_by_account", "entry:");
        go(
                new Place.Messages(
                        new ClaimFilter("notifications", Claim.State.DEAD, null),
                        demo.value(
                                "SELECT message_key FROM plumbline.inbox WHERE state = 'dead' AND consumer_group = 'notifications'")));
        look("message", "Attempt 1 failed");
        click("#go-dead-letters");
        look("dead-letters", "mail relay", "entry:");
        click(
                demo.value(
                        "SELECT message_key FROM plumbline.inbox WHERE state = 'dead' ORDER BY closed_at DESC, consumer_group DESC, 1 DESC"));
        look("dead-letter", "Attempt 1 failed");
        click("#requeue-all");
        look("requeue", "will be requeued");
        click("Cancel");
        click("#go-audit");
        look("audit", "Scheduled rebuild");
        click("#open-search");
        fill("#search", "harbor");
        look("search", "Harbor Analytics");
        robot.push(KeyCode.ESCAPE);
        click("#database-menu");
        click("Connections…");
        click("Test connection");
        look("connections", "A connection needs");
    }

    private void look(String name, String... expected) {
        see(expected);
        screenshot(name);
        assertNothingClipped();
    }
}
