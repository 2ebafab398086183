package dev.plumbline.ui.messages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.demo.Demo;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.ConsoleTest;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import org.junit.jupiter.api.Test;

class ActivityScreenTest extends ConsoleTest {

    @Test
    void theDemoHasAHistoryAndAWorkerAndTopicsStandBesideTheQueues() {
        openDemo(Demo.Role.ADMIN);
        demo.sql("""
                INSERT INTO plumbline.topic_reader VALUES ('llm.usage', 'plumbline_intake', 1234567, now(), now() - interval '1 hour'),
                    ('llm.batch', 'plumbline_intake', 12, now(), NULL), ('old.usage', 'plumbline_intake', 5, now() - interval '1 hour', NULL)""");
        click("#go-messages");
        click("notifications");
        see("llm.usage", "Behind", "1,234,567", "Not read", "Pause notifications…");
        screenshot("topics");
        assertNothingClipped();
        click("Forget topic");
        click("old.usage…");
        see("5 records were unread");
        fill("#reason", "Replaced");
        screenshot("topic-forget");
        click("#confirm");
        see("Forgot old.usage.");
        seeNo("Not read");

        click("Outbox");
        click("Activity");
        see("Per minute", "The daily summaries, notifications, referral_credits", "1 worker is running");
        screenshot("activity-hour");
        click("7 days");
        see("Per 3 hours");
        assertThat(find("#delivered", Label.class).getText()).matches("[1-9][\\d,]{2,}");
        screenshot("activity-week");
        assertNothingClipped();
    }

    @Test
    @SuppressWarnings("unchecked")
    void aTimeWithNoWorkerIsShownAsUnknown() {
        TestDatabase test = closedAfterwards(TestDatabase.migrated());
        open(() -> Fixtures.session(test.login("plumbline_support")));
        click("#go-messages");
        click("Activity");
        see("Nothing was recorded in this period", "No worker is running");
        screenshot("activity-empty");

        test.sql("""
                INSERT INTO plumbline.sampled_minute
                SELECT date_trunc('minute', now()) - n * interval '1 minute', now() FROM generate_series(1, 50) n WHERE n NOT BETWEEN 20 AND 29;
                INSERT INTO plumbline.queue_minute
                SELECT minute, 1000000, 2, 3, name FROM plumbline.sampled_minute, plumbline.consumer_group WHERE outbox_only""");
        click("#refresh");
        see("160,000,000", "Unknown: no worker");
        ComboBox<String> group = find("#activityGroup", ComboBox.class);
        onFx(() -> group.setValue("daily_by_model"));
        see("40,000,000");
        assertThat(find("#failed", Label.class).getText()).isEqualTo("80");
        assertThat(find("#backlog", Label.class).getText()).isEqualTo("3");
        screenshot("activity-gap");
        assertNothingClipped();
    }
}
