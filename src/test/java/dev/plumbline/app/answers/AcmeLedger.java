package dev.plumbline.app.answers;

import static dev.plumbline.testing.Fixtures.ACME;

import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Money;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.YearMonth;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

/** Acme's ledger around March 2025, read as support. */
abstract class AcmeLedger {
    static final YearMonth MARCH = YearMonth.of(2025, 3);

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    final Answers answers = Fixtures.use(Answers.class, test.as("plumbline_support"));

    void append(Entry... entries) {
        Fixtures.append(test.database(), entries);
    }

    /** The time is as 03-10T12:00, in 2025 and UTC. */
    static Instant at(String time) {
        return Instant.parse("2025-" + time + ":00Z");
    }

    static Entry entry(String id, Kind kind, String time, String amount) {
        return Entry.of(id, ACME.id(), kind, Money.of(amount, "USD"), at(time));
    }

    static Entry call(String id, String time, String amount) {
        return entry(id, Kind.USAGE, time, amount);
    }

    /** Appends a correction that was recorded at the given time. A reversal also takes the tokens back. */
    void correct(String id, String amount, boolean reversal, String recorded) {
        test.sql("""
                INSERT INTO plumbline.ledger_entry (id, corrects, account_id, kind, currency, used_at, recorded_at, model,
                    feature, api_key, amount, input_tokens, output_tokens)
                SELECT id || '#fix', id, account_id, kind, currency, used_at, '%s', model, feature, api_key, %s,
                       %3$d * input_tokens, %3$d * output_tokens
                FROM plumbline.ledger_entry WHERE id = '%4$s'""".formatted(at(recorded), amount, reversal ? -1 : 0, id));
    }

    static String plain(BigDecimal... amounts) {
        return Stream.of(amounts)
                .map(amount -> Money.normal(amount).toPlainString())
                .collect(Collectors.joining(" "));
    }
}
