package dev.plumbline.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.plumbline.db.Sql;
import dev.plumbline.testing.TestDatabase;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One fault makes one cause, two faults make two, and no cause tells what a payload holds. */
class CauseTest {

    @AutoClose
    static final TestDatabase DATABASE = TestDatabase.migrated();

    @Test
    void idsAndNumbersDoNotSplitACause() {
        var random = new Random(7);
        for (int i = 0; i < 200; i++) {
            int number = random.nextInt() >> random.nextInt(32);
            String message =
                    "Order %s of cus_%s (%s@example.com) failed after %d ms at 2025-03-%02dT10:00:00Z, owing %s"
                            .formatted(
                                    new UUID(random.nextLong(), random.nextLong()),
                                    Long.toHexString(random.nextLong()) + "7",
                                    "user" + number,
                                    number,
                                    Math.floorMod(number, 28) + 1,
                                    number / 7.0);
            assertThat(cause(message, null))
                    .isEqualTo("IllegalStateException: Order # of # (#) failed after # ms at #, owing #");
        }
    }

    @Test
    void theValueThatAParserRefusedDoesNotEither() {
        List<Function<String, Object>> parsers =
                List.of(Long::parseLong, Double::parseDouble, BigDecimal::new, LocalDate::parse, DayOfWeek::valueOf);
        for (Function<String, Object> parser : parsers) {
            List<String> causes = Stream.of("12k", "abc")
                    .map(value -> cause(
                            catchThrowable(() -> assertThat(parser.apply(value)).isNull()),
                            "{\"n\":\"" + value + "\"}"))
                    .toList();
            assertThat(causes.get(0)).isEqualTo(causes.get(1));
        }
        assertThat(Stream.of("\"12k\"", "\"abc\"", "'a b'", "`x`", "“süß”", "\"\"", "\"cut sho")
                        .map(value -> cause("Can't read " + value, null)))
                .containsOnly("IllegalStateException: Can't read \"#\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTP %d",
                "HTTP/1.1 %d",
                "HTTP Error %d: see the body",
                "Server returned HTTP response code: %d for URL: https://example.com/7",
                "Unexpected status=%d",
                "Failed (statusCode: %d)",
                "The server responded with %d",
                "%d Something went wrong"
            })
    void aStatusCodeDoes(String message) {
        assertThat(cause(message.formatted(503), "503")).contains("503");
        assertThat(cause(message.formatted(400), "503")).contains("400");
    }

    @Test
    void soDoOtherWordsAndTheNamesOfConstraints() {
        assertThat(cause("Card 4242 was declined", null)).isNotEqualTo(cause("Card 4242 has expired", null));
        assertThat(cause("503 rows are left of order 400", null)).endsWith(": # rows are left of order #");
        assertThat(cause("row violates check constraint \"daily_limit\"", "{}")).endsWith("\"daily_limit\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            Unknown customer Jane Doe      | {"customer":"Jane Doe"}          | Unknown customer #
            Unknown customer JANE          | {"a":[{"b":"Jane O'Doe"}]}       | Unknown customer #
            Unknown customer Jane O'Doe    | {"a":[{"b":"Jane O'Doe"}]}       | Unknown customer #
            Unknown customer Zoë           | {"name":"Zo\\u00eb"}             | Unknown customer #
            No route to Zagreb             | name=Jane;city=Zagreb            | No route to #
            No route to Zagreb             | {"note":"\\u0000\\nZagreb"}      | No route to #
            Bad key sk_live                | <key>sk_live</key>               | Bad #
            Cannot read {"card":"gold"} now| {"card":"gold"}                  | Cannot read # now
            Cannot read {"card":"go        | {"card":"gold"}                  | Cannot read #
            客户张三不存在                 | {"name":"张三"}                  | 客户#不存在
            The relay refused the receipt  | {"body":"Thanks for the order"}  | The relay refused the receipt
            """)
    void noWordOfThePayloadIsLeft(String message, String payload, String expected) {
        assertThat(cause(message, payload)).isEqualTo("IllegalStateException: " + expected);
    }

    @Test
    void anyErrorAndAnyPayloadGiveAShortCause() {
        assertThat(cause("x".repeat(1 << 20), "[".repeat(1 << 20))).hasSize(301);
        assertThat(cause("first\nsecond", "")).isEqualTo("IllegalStateException: first");
        assertThat(cause(new StackOverflowError(), "StackOverflowError")).isEqualTo("StackOverflowError");
    }

    private static String cause(String message, String payload) {
        return cause(new IllegalStateException(message), payload);
    }

    private static String cause(Throwable thrown, String payload) {
        return DATABASE.database()
                .read(Sql.of("SELECT plumbline.cause_of(:error, :payload)")
                        .with("error", Failure.of(thrown).error())
                        .with("payload", payload)::texts)
                .get(0);
    }
}
