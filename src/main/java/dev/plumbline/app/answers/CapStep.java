package dev.plumbline.app.answers;

import dev.plumbline.app.tables.Column;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A day of a month under one cap. A day on which the cap changed has a step for each part.
 *
 * @param cap null for none
 * @param assumed whether this lies before the account's cap history
 * @param total the month's usage at its end, with the corrections that had been made by then
 */
public record CapStep(
        Instant from,
        String currency,
        @Nullable BigDecimal cap,
        boolean assumed,
        long calls,
        BigDecimal usage,
        BigDecimal total,
        @Nullable Reached reached) {

    /**
     * The moment at which the month's usage reached the cap.
     *
     * @param entryId null where no call did that, but a cap came into force that usage had reached already
     */
    public record Reached(Instant at, @Nullable String entryId, BigDecimal cap, BigDecimal total) {}

    public static final Column<CapStep> FROM = Column.time("from", "From (UTC)", CapStep::from);
    public static final Column<CapStep> CAP = Column.money("cap", "Cap", CapStep::cap, CapStep::currency);
    public static final Column<CapStep> ASSUMED = Column.flag("assumed", "Cap assumed", CapStep::assumed);
    public static final Column<CapStep> CALLS = Column.count("calls", "Calls", CapStep::calls);
    public static final Column<CapStep> USAGE = Column.money("usage", "Usage", CapStep::usage, CapStep::currency);
    public static final Column<CapStep> TOTAL =
            Column.money("total", "Month so far", CapStep::total, CapStep::currency);
    public static final Column<CapStep> LEFT = Column.money("left", "Left under cap", CapStep::left, CapStep::currency);
    static final Column<Reached> AT = Column.time("reachedAt", "Cap reached at (UTC)", Reached::at);
    static final Column<Reached> BY = Column.text("reachedBy", "Cap reached by", Reached::entryId);
    public static final Column<CapStep> REACHED_BY = BY.of(CapStep::reached);
    public static final List<Column<CapStep>> COLUMNS = List.of(
            FROM,
            CAP,
            ASSUMED,
            CALLS,
            USAGE,
            TOTAL,
            LEFT,
            AT.of(CapStep::reached),
            REACHED_BY,
            Column.text("currency", "Currency", CapStep::currency));

    public @Nullable BigDecimal left() {
        return cap == null ? null : cap.subtract(total);
    }
}
