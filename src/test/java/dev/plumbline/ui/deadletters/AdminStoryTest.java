package dev.plumbline.ui.deadletters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.demo.Demo;
import dev.plumbline.ui.ConsoleTest;
import dev.plumbline.ui.kit.navigation.Place;
import java.io.IOException;
import java.nio.file.Files;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class AdminStoryTest extends ConsoleTest {

    private static final String RELAY = "IOException: The mail relay refused the receipt for #";
    private static final String NO_ADDRESS =
            "IllegalStateException: The account has no email address to send receipt # to";

    private long inState(String state, String error) {
        return demo.count("plumbline.inbox WHERE state = '" + state + "' AND " + causedBy(error));
    }

    private static String causedBy(String error) {
        return "cause IN (SELECT cause FROM plumbline.inbox_event WHERE plumbline.error_pattern(error) LIKE '%" + error
                + "')";
    }

    private void confirm(String reason) {
        fill("#reason", reason);
        click("#confirm");
    }

    @Test
    void fromTheFindingToTheAuditLog() throws IOException {
        openDemo(Demo.Role.ADMIN);
        long dead = inState("dead", RELAY);
        long receipts = demo.count("sample.receipt");
        see("Dead letters wait for a decision", "Some charges look wrong");
        click("#deadLetters");
        click(RELAY);
        click("Requeue group of " + dead + "…");
        see(dead + " messages will be requeued", "Runs the handler of notifications again.");
        click("#try-few");
        confirm("OPS-77 The relay is back");
        see("The requeue of 5 messages has finished", "5 succeeded");
        assertThat(inState("dead", RELAY)).isEqualTo(dead - 5);
        screenshot("tried-a-few");
        assertNothingClipped();

        click("Requeue the other " + (dead - 5) + "…");
        see((dead - 5) + " messages will be requeued");
        click("#confirm");
        see((dead - 5) + " succeeded", "No dead letters are left in this group");
        seeNo(RELAY);
        assertThat(demo.count("sample.receipt")).isEqualTo(receipts + dead);

        click("#go-audit");
        see(" actions");
        click("Person");
        click("amara");
        see("3 actions", "OPS-77 The relay is back", (dead - 5) + " messages requeued");
        click("5 messages requeued");
        see("acct_");
        click("Export");
        click("CSV file…");
        see("Exported 3 rows");
        assertThat(Files.readAllLines(folder.resolve("audit-log.csv")).subList(1, 3))
                .allSatisfy(line -> assertThat(line).contains("amara", ",requeue,", "OPS-77 The relay is back"));
    }

    @Test
    void whatFailsAgainIsDiscardedAndTheDiscardUndone() {
        openDemo(Demo.Role.ADMIN);
        long dead = inState("dead", NO_ADDRESS);
        demo.sql("UPDATE plumbline.consumer_group SET max_attempts = 1");
        go(new Place.DeadLetters());
        click(NO_ADDRESS);
        click("Requeue group of " + dead + "…");
        confirm("Once more");
        see("has finished", "0 succeeded", dead + " failed again", dead + " messages in this group");

        click(demo.value("SELECT message_key FROM plumbline.inbox WHERE " + causedBy(NO_ADDRESS)));
        see("Requeued by amara", "Attempt 3 failed", "\"currency\"");
        click("Stack trace");
        see("SampleConsumers.sendReceipt");
        click("#discard-selected");
        see("1 message will be discarded");
        confirm("No address to send it to");
        see("Discarded 1 message.");
        assertThat(inState("discarded", NO_ADDRESS)).isOne();

        click("Discarded");
        click("Undo all discards…");
        confirm("They gave us an address");
        see("Nothing has been discarded");
        assertThat(inState("dead", NO_ADDRESS)).isEqualTo(dead);
    }

    @Test
    void aRequeueIntoAPausedGroupSaysWhyItWaits() {
        openDemo(Demo.Role.ADMIN);
        click("#go-messages");
        click("referral_credits");
        click("Pause referral_credits…");
        confirm("Deploying");
        see("Paused referral_credits.");
        go(new Place.DeadLetters("referral_credits", null, null));
        long dead = demo.count("plumbline.inbox WHERE state = 'dead' AND consumer_group = 'referral_credits'");
        click("Requeue all " + dead + "…");
        confirm("The campaign runs again");
        see(dead + " waiting", "their group is paused");

        robot.push(KeyCode.ALT, KeyCode.LEFT);
        click("Resume referral_credits…");
        confirm("Deployed");
        see("Resumed referral_credits.");
        robot.push(KeyCode.ALT, KeyCode.RIGHT);
        see(dead + " succeeded", "No dead letter matches");
    }
}
