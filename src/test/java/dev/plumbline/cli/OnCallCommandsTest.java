package dev.plumbline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.read.ListAppender;
import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.app.health.Webhook;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.Receiver;
import dev.plumbline.testing.TestDatabase;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

class OnCallCommandsTest {

    @TempDir
    Path home;

    @AutoClose
    final Receiver receiver = new Receiver();

    final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
    final ListAppender<ILoggingEvent> log = new ListAppender<>();

    @BeforeEach
    void readTheLog() {
        log.list = new CopyOnWriteArrayList<>();
        log.start();
        root.addAppender(log);
    }

    @AfterEach
    void theUrlIsInNoLog() {
        root.detachAppender(log);
        assertThat(log.list)
                .extracting(line -> line.getFormattedMessage() + ThrowableProxyUtil.asString(line.getThrowableProxy()))
                .noneMatch(line -> line.contains(Receiver.SECRET));
    }

    @Test
    void workersPostOnceAndServeEveryMetricThatTheRulesName() throws Exception {
        try (var test = TestDatabase.migrated()) {
            Fixtures.append(test.database(), Fixtures.usage("a", Fixtures.ACME, Fixtures.DAY, "1"));
            test.sql("""
                    SELECT plumbline.pause_group('daily_by_model', true, 'test');
                    SELECT plumbline.record_lag('usage', 'plumbline_intake', 12);
                    SELECT plumbline.check_day('2025-03-10')""");
            Cli service = Cli.on(test.login("plumbline_service"), home);
            Path file = Files.writeString(home.resolve("url"), "\ufeff" + receiver.url() + "\r\n");
            var silence = new PrintWriter(new StringWriter());
            Plumbline withFile = service.plumbline(silence, silence);
            Map<Plumbline, List<String>> workers = Map.of(
                    service.with("PLUMBLINE_WEBHOOK", receiver.url()).plumbline(silence, silence),
                    List.of("worker"),
                    withFile,
                    List.of("worker", "--webhook-file", file.toString()),
                    service.plumbline(silence, silence),
                    List.of("worker", "--metrics", "0"));
            var codes = workers.entrySet().stream()
                    .map(worker -> CompletableFuture.supplyAsync(
                            () -> worker.getKey().run(worker.getValue().toArray(String[]::new)),
                            task -> new Thread(task).start()))
                    .toList();
            try {
                await().atMost(Duration.ofMinutes(1)).until(() -> test.count("plumbline.worker") == 3);
                test.sql("SELECT plumbline.take_records('usage', 0, '{1}', '{0}', '{malformed}', '{NULL}')");
                await().atMost(Duration.ofMinutes(1))
                        .untilAsserted(() -> assertThat(scrape())
                                .contains(
                                        "plumbline_finding{kind=\"unbilled_calls\",severity=\"warning\"} 1.0",
                                        "plumbline_finding{kind=\"counter_differs\",severity=\"critical\"} 0.0",
                                        "plumbline_finding_check_age_seconds{check=\"months\"}",
                                        "plumbline_topic_lag{topic=\"usage\"} 12.0",
                                        "plumbline_group_paused{group=\"daily_by_model\"} 1.0",
                                        "plumbline_group_paused{group=\"daily_by_account\"} 0.0"));
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> receiver.events().contains("appeared unbilled_calls"));

                String served = scrape();
                assertThat(metricsIn("docs/prometheus/rules.yml")).hasSizeGreaterThan(4);
                assertThat(metricsIn("docs/prometheus/rules.yml"))
                        .allSatisfy(name -> assertThat(served).containsPattern("(?m)^" + name + "[{ ]"));
                assertThat(metricsIn("docs/on-call.md")).containsAll(matches("(?m)^plumbline_\\w+", served));

                JsonNode queues = service.run("queues", "--format", "json").json();
                assertThat(queues.get("workers").findValuesAsText("groups"))
                        .allMatch(groups -> groups.contains("daily_by_account"))
                        .filteredOn(groups -> groups.contains("plumbline_webhook"))
                        .hasSize(2);
            } finally {
                workers.keySet().forEach(Plumbline::interrupt);
            }
            assertThat(codes).extracting(CompletableFuture::join).containsOnly(0);
            assertThat(receiver.events()).containsOnlyOnce("appeared unbilled_calls");
        }
    }

    @Test
    void activityGivesEachGroupsFiguresAndNullWhereNoWorkerRan() {
        try (var test = TestDatabase.migrated()) {
            Fixtures.deliver(test.database(), Fixtures.usage("a", Fixtures.ACME, Fixtures.DAY, "1"));
            Cli cli = Cli.on(test.login("plumbline_support"), home);
            JsonNode day = cli.run("activity", "--last", "day", "--format", "json")
                    .exits(0)
                    .json();
            assertThat(day.get("stepSeconds").asInt()).isEqualTo(1_800);
            assertThat(day.at("/groups/0/group").asText()).isEqualTo("daily_by_account");
            assertThat(day.at("/groups/0/delivered").asInt()).isOne();
            assertThat(day.at("/groups/0/steps")).hasSize(48);
            assertThat(day.at("/groups/0/steps/0/delivered").isNull()).isTrue();
            assertThat(cli.run("activity").exits(0).out()).containsPattern("daily_by_model +1 +0 +0");
            assertThat(cli.run("activity", "--group", "daily_by_model", "--format", "csv")
                            .out())
                    .hasLineCount(61);
            cli.run("activity", "--group", "typo").failsWith("There is no consumer group typo");
        }
    }

    @Test
    void anAdminForgetsATopicThatIsNoLongerUsed() {
        try (var test = TestDatabase.migrated()) {
            test.sql(
                    "INSERT INTO plumbline.topic_reader VALUES ('old', 'plumbline_intake', 5, now() - interval '1 hour')");
            Cli cli = Cli.on(test.login("plumbline_admin"), home);
            assertThat(cli.run("topics", "forget", "old", "--dry-run").exits(0).out())
                    .contains("5 records were unread");
            assertThat(cli.run("topics", "list").exits(0).out()).containsPattern("old +unread +5");
            cli.run("topics", "forget", "old", "--reason", "Replaced").exits(0);
            assertThat(cli.run("topics", "list", "--format", "json").json()).isEmpty();
            assertThat(cli.run("audit").exits(0).out()).contains("forget_topic", "Replaced", "5 records unread");
        }
    }

    @Test
    void theTestPostNeedsNoDatabase() {
        assertThat(tryWebhook(receiver.url()).exits(0).out()).startsWith("The webhook accepted");
        assertThat(receiver.text(0)).startsWith("This is a test");
        tryWebhook("").failsWith("No webhook is set");
    }

    @ParameterizedTest
    @CsvSource({"302, no redirect", "307, no redirect", "401, HTTP 401", "404, HTTP 404", "0, the connection broke"})
    void aRefusalIsSentOnceAndNamedWithoutTheUrl(int status, String words) {
        receiver.status = status;
        assertThat(tryWebhook(receiver.url()).failsWith(words).err()).doesNotContain(Receiver.SECRET);
        assertThat(receiver.requests).hasValue(1);
    }

    @Test
    void aBadSettingIsNamedWithoutTheUrl() {
        String url = receiver.url();
        Cli cli = new Cli(Map.of("PLUMBLINE_HOME", home.toString()));
        assertThat(List.of(
                        tryWebhook(url + " and more").failsWith("not valid"),
                        tryWebhook(Receiver.SECRET).failsWith("not valid"),
                        tryWebhook(url.replace("//", "//me:pw@")).failsWith("no user name"),
                        tryWebhook(url.replace("http", "ftp")).failsWith("https://"),
                        cli.run("webhook", "test", "--webhook-file", url).failsWith("does not exist"),
                        cli.run("webhook", "test", url).failsWith("not shown"),
                        cli.with("PLUMBLINE_WEBHOOK", url)
                                .with("PLUMBLINE_WEBHOOK_FILE", url)
                                .run("webhook", "test")
                                .failsWith("not both")))
                .noneMatch(result -> result.err().contains(Receiver.SECRET));
        assertThat(receiver.requests).hasValue(0);
        // Only parsed: nothing is sent.
        assertThatThrownBy(() -> Webhook.at("http://127.0.0.1.invalid/hook")).hasMessageContaining("https://");
    }

    private Cli.Result tryWebhook(String url) {
        return new Cli(Map.of("PLUMBLINE_HOME", home.toString(), "PLUMBLINE_WEBHOOK", url)).run("webhook", "test");
    }

    private String scrape() throws IOException {
        String address = log.list.stream()
                .map(ILoggingEvent::getFormattedMessage)
                .filter(line -> line.startsWith("Metrics are at "))
                .findFirst()
                .orElseThrow()
                .replace("Metrics are at ", "");
        try (var in = URI.create(address).toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static List<String> metricsIn(String file) throws IOException {
        return matches("\\bplumbline_\\w+", Files.readString(Path.of(file)));
    }

    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
    }
}
