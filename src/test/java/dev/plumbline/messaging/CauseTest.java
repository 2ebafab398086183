package dev.plumbline.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.plumbline.db.Database;
import dev.plumbline.db.Schema;
import dev.plumbline.internal.Sql;
import dev.plumbline.testing.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;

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
            assertThat(pattern(message))
                    .isEqualTo("IllegalStateException: Order # of # (#) failed after # ms at #, owing #");
        }
    }

    @Test
    void theValueThatAParserRefusedDoesNotEither() {
        List<Function<String, Object>> parsers = List.of(
                Long::parseLong,
                Double::parseDouble,
                BigDecimal::new,
                LocalDate::parse,
                DayOfWeek::valueOf,
                UUID::fromString);
        for (Function<String, Object> parser : parsers) {
            List<String> causes = Stream.of("12k", "abc")
                    .map(value -> ask(
                            "cause_of",
                            catchThrowable(() -> assertThat(parser.apply(value)).isNull())))
                    .toList();
            assertThat(causes.get(0)).isEqualTo(causes.get(1));
        }
        assertThat(Stream.of("\"12k\"", "\"abc\"", "'a b'", "`x`", "“süß”", "\"\"", "\"cut sho")
                        .map(value -> pattern("Can't read " + value)))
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
                "%d Something went wrong",
                "Rejected (Service: Ses, Status Code: %d, Request ID: 7f)",
                "Unexpected code Response{protocol=h2, code=%d, url=https://example.com/7}",
                "Webhook returned %d",
                "Unexpected response: %d"
            })
    void aStatusCodeDoes(String message) {
        assertThat(cause(message.formatted(503))).isNotEqualTo(cause(message.formatted(400)));
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"Could not send the receipt", "Two\nlines"})
    void soDoesOneInsideAnotherException(String outer) {
        IntFunction<String> cause = status -> ask(
                "cause_of", new RuntimeException(outer, new UncheckedIOException(new IOException("HTTP " + status))));

        assertThat(cause.apply(503)).startsWith("RuntimeException HTTP 503 [");
        assertThat(cause.apply(400)).startsWith("RuntimeException HTTP 400 [");
    }

    @Test
    void soDoOtherWordsAndTheNamesOfConstraints() {
        assertThat(cause("Card 4242 was declined")).isNotEqualTo(cause("Card 4242 has expired"));
        assertThat(pattern("503 rows are left of order 400")).endsWith(": # rows are left of order #");
        assertThat(pattern("row violates check constraint \"daily_limit\"")).endsWith("\"daily_limit\"");
    }

    @Test
    void aNameDoesNot() {
        assertThat(Stream.of("Zelda Quist", "Bob", "Zoë O'Doe", "{\"a\":1}").map(name -> cause("No price for " + name)))
                .containsOnly(cause("No price for 7"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Zelda",
                "no zelda",
                "field \"zelda\"",
                "constraint \"zelda\"",
                "Zelda: x",
                "404 Zelda",
                "客户张三",
                ""
            })
    void aCauseHasNoWordOfTheMessage(String message) {
        assertThat(cause(message)).matches("IllegalStateException \\[[0-9a-f]{8}]");
        assertThat(cause("HTTP 503 " + message)).matches("IllegalStateException HTTP 503 \\[[0-9a-f]{8}]");
        assertThat(ask("cause_of", new IllegalStateException(message) {})).matches("\\[[0-9a-f]{8}]");
    }

    @Test
    void aGuessAtTheMessageCannotBeTestedInAnotherDatabase() {
        try (var other = TestDatabase.migrated()) {
            other.sql("UPDATE plumbline.cause_salt SET salt = DEFAULT"); // Test databases are copies of one.
            assertThat(other.value("SELECT plumbline.cause_of('IllegalStateException: zelda')"))
                    .isNotEqualTo(cause("zelda"));
        }
    }

    @Test
    void anyErrorGivesAShortPattern() {
        assertThat(pattern("x".repeat(1 << 20))).hasSize(303);
        assertThat(pattern("first\nsecond")).isEqualTo("IllegalStateException: first");
        assertThat(ask("cause_of", new StackOverflowError())).startsWith("StackOverflowError [");
    }

    @Test
    void migrationsAreAsciiSoThatADatabaseOfAnyEncodingTakesThem() throws IOException {
        try (var files = Files.list(Path.of("src/main/resources/dev/plumbline/db/migration"))) {
            assertThat(files)
                    .isNotEmpty()
                    .allSatisfy(file ->
                            assertThat(Files.readString(file)).as("%s", file).isASCII());
        }
    }

    @Test
    void aLatin1DatabaseMigratesAndHasCauses() throws SQLException {
        var source = new PGSimpleDataSource();
        source.setUrl(DATABASE.endpoint().url());
        source.setUser(DATABASE.endpoint().properties().get("user"));
        source.setPassword(DATABASE.endpoint().properties().get("password"));
        String name = source.getDatabaseName() + "_latin1";
        try (var connection = source.getConnection();
                var statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name + " TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'");
            source.setDatabaseName(name);
            try (var latin1 = Database.open(source, Database.Use.COMMAND)) {
                Schema.migrate(latin1);
                assertThat(latin1.read(Sql.of("SELECT plumbline.cause_of('IOException: HTTP 503 für «süß»')")::texts)
                                .get(0))
                        .startsWith("IOException HTTP 503 [");
            } finally {
                statement.execute("DROP DATABASE " + name + " WITH (FORCE)");
            }
        }
    }

    private static String cause(String message) {
        return ask("cause_of", new IllegalStateException(message));
    }

    private static String pattern(String message) {
        return ask("error_pattern", new IllegalStateException(message));
    }

    private static String ask(String function, Throwable thrown) {
        return DATABASE.database()
                .read(Sql.of("SELECT plumbline." + function + "(:error)")
                        .with("error", Failure.of(thrown).error())::texts)
                .get(0);
    }
}
