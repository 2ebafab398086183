package dev.plumbline.worker;

import static dev.plumbline.testing.RefusedRecords.call;
import static dev.plumbline.testing.RefusedRecords.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import dev.plumbline.messaging.Outbox;
import dev.plumbline.messaging.Subscriber;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What becomes of usage records once they have reached the database. */
class IntakeTest {

    @AutoClose
    private final TestDatabase test = TestDatabase.migrated();

    private final Database service = test.as("plumbline_service");

    @Test
    void eachRefusedRecordIsADeadLetterWithWhatCanBeReadOfIt() {
        Fixtures.append(test.database());
        assertThat(take(
                        service,
                        0,
                        call("a", "acme", "1"),
                        call("a", "acme", "2"),
                        call("b", "birch", "3"),
                        "{\"id\":\"c\",\"account\":\"acme\",\"amount\":4.5,\"currency\":\"usd\",\"time\":\"20",
                        "{\"account\":\"acme\",\"currency\":\"USD\",\"input_tokens\":500000,\"input_price\":\"3\"}",
                        call("d", "acme", "five"),
                        call("e", "acme", "6").replace("}", ",\"jane@example.com\":1}"),
                        "[" + call("f", "acme", "7") + "]",
                        call("g", "acme", "8") + "," + call("h", "acme", "9"),
                        "[".repeat(60_000),
                        call("i\\u0000", "acme", "10"),
                        "{\"id\":\"j\",\"account\":\"acme\",\"currency\":\"USD\",\"amount\":1e999999}",
                        call("k", "acme", "11").replace("}", ",\"kind\":\"top_up\"}"),
                        "",
                        call("a", "acme", "1.00"),
                        call("z", "new", "12")))
                .isEqualTo("2 added, 13 refused");

        assertThat(ledger()).containsExactly("a 1", "z 12");
        assertThat(test.as("plumbline_support").read(Sql.of("""
                        SELECT concat_ws(' ', message_key, account_id, amount, currency, cause)
                        FROM plumbline.unbilled_call ORDER BY record_offset""")::texts))
                .containsExactly(
                        "kafka:usage:0:1 acme 2 USD The record's id is in the ledger with other content",
                        "kafka:usage:0:2 birch 3 USD The record's currency is unknown, or not that of its account",
                        "kafka:usage:0:3 acme 4.5 USD The record is not a JSON object",
                        "kafka:usage:0:4 acme 1.5 USD The record's id is missing or wrong",
                        "kafka:usage:0:5 acme USD The record's amount is missing or wrong",
                        "kafka:usage:0:6 acme 6 USD The record has an unknown field",
                        "kafka:usage:0:7 The record is not a JSON object",
                        "kafka:usage:0:8 acme 9 USD The record is not a JSON object",
                        "kafka:usage:0:9 The record is not a JSON object",
                        "kafka:usage:0:10 acme 10 USD The record is not a JSON object",
                        "kafka:usage:0:11 acme USD The record is not a JSON object",
                        "kafka:usage:0:12 acme 11 USD The record's amount is missing or wrong",
                        "kafka:usage:0:13 The record is not a JSON object");
        assertThat(test.value(
                        "SELECT tenant || ' ' || payload FROM plumbline.inbox WHERE message_key = 'kafka:usage:0:1'"))
                .isEqualTo("north " + call("a", "acme", "2"));
    }

    @Test
    void aSmallRecordThatWouldPrintAsGigabytesIsRefusedLikeAnyOther() {
        String numbers = "[" + "1e131071,".repeat(9_000) + "1]";
        String[] records = Stream.of("id", "account", "amount", "time", "kind", "model", "currency")
                .map(field -> call("a", "acme", "1").replace("}", ",\"" + field + "\":" + numbers + "}"))
                .toArray(String[]::new);

        assertThat(take(service, 0, records)).isEqualTo("0 added, 7 refused");
        assertThat(test.column("SELECT cause FROM plumbline.unbilled_call"))
                .doesNotHaveDuplicates()
                .allMatch(cause -> cause.endsWith("is missing or wrong"));
    }

    @Test
    void oneBadRecordCostsAFewAppendsAndNotOneForEachRecord() {
        test.sql("""
                CREATE SEQUENCE appends;
                CREATE FUNCTION count_append() RETURNS trigger LANGUAGE plpgsql AS $$
                    BEGIN PERFORM nextval('public.appends'); RETURN NULL; END $$;
                CREATE TRIGGER counted BEFORE INSERT ON plumbline.ledger_entry EXECUTE FUNCTION count_append()""");
        String[] records = IntStream.range(0, 500)
                .mapToObj(n -> call("c" + n, "acme", "1"))
                .toArray(String[]::new);
        records[100] = "{";
        records[400] = call("c7", "acme", "2");

        assertThat(take(service, 0, records)).isEqualTo("498 added, 2 refused");
        assertThat(Long.valueOf(test.value("SELECT last_value FROM appends"))).isLessThan(25);
        assertThat(ledger()).contains("c7 1");
    }

    @Test
    void aSettledDeadLetterNeverComesBackEvenWhenItsClaimIsPruned() {
        String[] records = {
            call("", "acme", "1"),
            call("b", "credits", "2").replace("USD", "XTK"),
            call("c", "credits", "3").replace("USD", "XTK"),
            call("d", "acme", "four")
        };
        assertThat(take(service, 0, records)).isEqualTo("0 added, 4 refused");
        // From here on the ledger would take the second and third as they are.
        test.sql("SELECT plumbline.save_account('{\"id\":\"credits\",\"currency\":\"XTK\"}')");

        edit(0, call("a", "acme", "1"));
        edit(1, call("other-id", "credits", "2.5").replace("USD", "XTK"));
        act("discard", 2);
        act("requeue", 0, 1, 3);
        assertThat(unbilled()).containsExactly("acme 1", "credits 2.5", "acme");
        Worker.drain(service, List.of());

        assertThat(unbilled()).containsExactly("acme");
        assertThat(test.value("SELECT error FROM plumbline.inbox_event WHERE kind = 'failed'"))
                .startsWith("RecordRefused: Entry d is refused: amount must be a number");
        assertThat(take(service, 0, records)).isEqualTo("0 added, 0 refused");

        new Outbox(service).retainFor(Duration.ZERO);
        new Outbox(service).prune();
        assertThat(take(service, 0, records)).isEqualTo("0 added, 0 refused");
        assertThat(ledger()).containsExactly("a 1", "other-id 2.5");
        assertThat(test.column("SELECT message_key || ' ' || state FROM plumbline.inbox ORDER BY 1"))
                .containsExactly("kafka:usage:0:2 discarded", "kafka:usage:0:3 dead");
        assertThat(Fixtures.wrongCells(test)).isEmpty();
    }

    @Test
    void anotherRecordAtTheSameOffsetIsAnotherRecord() {
        take(service, 0, "first", "second");

        assertThat(take(service, 0, "third", call("a", "acme", "1"))).isEqualTo("1 added, 1 refused");
        assertThat(take(service, 0, "third")).isEqualTo("0 added, 0 refused");
        assertThat(test.column("SELECT message_key || ' ' || payload FROM plumbline.inbox ORDER BY message_key"))
                .containsExactly("kafka:usage:0:0 first", "kafka:usage:0:0#2 third", "kafka:usage:0:1 second");
    }

    @Test
    void aFaultOfTheDatabaseMakesNoDeadLetter() {
        test.sql("""
                CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
                CREATE TRIGGER broken BEFORE INSERT ON plumbline.ledger_entry EXECUTE FUNCTION full_disk()""");

        assertThatThrownBy(() -> take(service, 0, "{", call("a", "acme", "1"))).hasMessageContaining("disk is full");
        assertThat(test.count("plumbline.inbox")).isZero();
    }

    @Test
    void nobodyCanTakeOverOrRetireTheGroup() {
        Subscriber own = Subscriber.of("plumbline_intake", List.of(), (connection, batch) -> {});
        assertThatThrownBy(() -> own.subscribe(service)).hasMessageContaining("built in");

        take(service, 0, "{");
        assertThatThrownBy(
                        () -> test.sql("SELECT plumbline.remove_subscriptions('plumbline_intake', NULL, 'Tidying', 1)"))
                .hasMessageContaining("built in");
    }

    private void edit(int offset, String payload) {
        test.sql("UPDATE plumbline.inbox SET payload = '" + payload + "' WHERE message_key = 'kafka:usage:0:" + offset
                + "'");
    }

    private void act(String action, int... offsets) {
        for (int offset : offsets) {
            test.sql(
                    "SELECT plumbline.act_on_dead_letters('" + action + "', 'Test', NULL, NULL, NULL, NULL, NULL, NULL,"
                            + " NULL, '{plumbline_intake}', '{kafka:usage:0:" + offset + "}')");
        }
    }

    private List<String> unbilled() {
        return test.column(
                "SELECT concat_ws(' ', account_id, amount) FROM plumbline.unbilled_call ORDER BY message_key");
    }

    private List<String> ledger() {
        return test.column("SELECT id || ' ' || amount FROM plumbline.ledger_entry ORDER BY id");
    }
}
