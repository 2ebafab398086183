package dev.plumbline.app.outside;

import dev.plumbline.app.tables.Column;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Money;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One counter beside its log.
 *
 * @param counter the name that the mapping gives its table, such as key or team
 * @param value as it stands; null if it is not a number
 * @param since the reset or the reading that both sides are counted from; null for all time
 * @param counted the counter's side: its value, or its change since the reading. Null, like the log's, if it was not compared
 */
public record CounterLine(
        String counter,
        String id,
        String label,
        String currency,
        @Nullable BigDecimal value,
        Basis basis,
        @Nullable Instant since,
        @Nullable BigDecimal counted,
        @Nullable BigDecimal log,
        Status status) {

    private static final Words WORDS = Words.of(Counters.class);

    public enum Basis {
        ALL_TIME,
        SINCE_RESET,
        CHANGE
    }

    /** What most needs attention comes first. */
    public enum Status {
        COUNTER_HIGHER,
        LOG_HIGHER,
        /** An amount is not a number, or the log has several currencies. */
        NOT_COMPARABLE,
        FIRST_READING,
        POSSIBLY_LAG,
        AGREES;

        public boolean alarms() {
            return this == COUNTER_HIGHER || this == LOG_HIGHER || this == NOT_COMPARABLE;
        }

        public String explanation() {
            return WORDS.get("why." + name());
        }
    }

    public static final Column<CounterLine> COUNTER = Column.text("counter", "Counter", CounterLine::counter);
    public static final Column<CounterLine> NAME =
            Column.text("name", "Name", line -> line.label.isEmpty() ? line.id : line.label);
    public static final Column<CounterLine> BASIS =
            Column.text("basisText", "Compared", line -> WORDS.name("basis", line.basis));
    public static final Column<CounterLine> SINCE = Column.time("since", "Since (UTC)", CounterLine::since);
    public static final Column<CounterLine> COUNTED =
            Column.money("counted", "Counted", CounterLine::counted, CounterLine::currency);
    public static final Column<CounterLine> LOG = Column.money("log", "Log", CounterLine::log, CounterLine::currency);
    public static final Column<CounterLine> DIFFERENCE =
            Column.money("difference", "Difference", CounterLine::difference, CounterLine::currency);
    public static final Column<CounterLine> RESULT =
            Column.text("statusText", "Result", line -> WORDS.name("status", line.status));

    public static final List<Column<CounterLine>> COLUMNS = List.of(
            COUNTER,
            Column.text("id", "Id", CounterLine::id),
            NAME,
            Column.text("currency", "Currency", CounterLine::currency),
            Column.money("value", "Stands at", CounterLine::value, CounterLine::currency),
            Column.constant("basis", "Basis", CounterLine::basis),
            BASIS,
            SINCE,
            COUNTED,
            LOG,
            DIFFERENCE,
            Column.constant("status", "Status", CounterLine::status),
            RESULT);

    /** Counter minus log. */
    public @Nullable BigDecimal difference() {
        return counted == null || log == null ? null : counted.subtract(log);
    }

    /** One sentence with both sides. */
    public String describe() {
        String name = counter + " " + NAME.plain(this);
        return counted == null || log == null
                ? WORDS.get("line.unusable", name, status.explanation())
                : WORDS.get(
                        "line." + basis,
                        name,
                        new Money(counted, currency).exact(Locale.ENGLISH),
                        new Money(log, currency).exact(Locale.ENGLISH));
    }

    /** What names it in a command. */
    public String key() {
        return counter + ":" + id;
    }
}
