package dev.plumbline.cli;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.usage;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** groups and retention. */
class GroupCommandsTest {

    @AutoClose
    private final TestDatabase test = TestDatabase.migrated();

    @TempDir
    Path home;

    private Cli admin;

    @BeforeEach
    void subscribeAfterTwoMessages() {
        Fixtures.deliver(test.database(), usage("a", ACME, DAY, "1"), usage("b", ACME, DAY, "2"));
        Subscriber.of("mail", List.of("ledger.usage", "ledger.tax"), (connection, batch) -> {})
                .subscribe(test.database());
        admin = Cli.on(test.login("plumbline_admin"), home);
    }

    private JsonNode json(String arguments) {
        return admin.run(("--format json " + arguments).split(" ")).exits(0).json();
    }

    @Test
    void aGroupIsBackfilledUnsubscribedAndRetired() {
        assertThat(json("groups backfill mail --dry-run").get("messages").asInt())
                .isEqualTo(2);
        assertThat(json("groups list").get(4).get("waiting").asInt()).isZero();
        assertThat(json("groups backfill mail --reason new").get("messages").asInt())
                .isEqualTo(2);
        json("groups unsubscribe mail ledger.tax --reason unused");
        assertThat(admin.run("groups", "list").out()).containsPattern("mail +no_worker +no +2 .* ledger.usage");

        assertThat(admin.run("groups", "retire", "mail", "--dry-run").exits(0).out())
                .contains("2 unfinished messages will be dropped.", "Nothing was changed.");
        assertThat(json("groups retire mail --dry-run").get("open").asInt()).isEqualTo(2);
        assertThat(json("groups retire mail --reason gone").get("messages").asInt())
                .isEqualTo(2);

        assertThat(json("groups list").findValuesAsText("group")).hasSize(4).doesNotContain("mail");
        assertThat(json("audit").findValuesAsText("action")).containsExactly("retire", "unsubscribe", "backfill");
    }

    @Test
    void theRetentionIsShownAndSet() {
        assertThat(admin.run("retention", "set", "7", "--dry-run").exits(0).out())
                .contains("7 days instead of 30 days");
        assertThat(json("retention").get("days").asInt()).isEqualTo(30);
        json("retention set 7 --reason space");
        assertThat(Cli.on(test.login("plumbline_support"), home)
                        .run("retention")
                        .exits(0)
                        .out())
                .contains("kept for 7 days.");
    }

    @Test
    void mistakesAreNamedAndChangeNothing() {
        admin.run("groups", "retire", "mail").failsWith("--reason", "--dry-run");
        admin.run("groups", "retire", "male", "--dry-run").failsWith("no consumer group male");
        admin.run("groups", "backfill", "daily_by_model", "--reason", "why").failsWith("built in");
        admin.run("groups", "unsubscribe", "mail", "", "--reason", "unset").failsWith("not subscribed");
        admin.run("retention", "set", "0", "--reason", "why").failsWith("from 1 to 3,650 days");
        Cli.on(test.login("plumbline_finance"), home)
                .run("groups", "retire", "mail", "--reason", "why")
                .failsWith("plumbline_admin");
        assertThat(test.count("plumbline.audit_log")).isZero();
    }
}
