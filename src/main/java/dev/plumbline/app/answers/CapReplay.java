package dev.plumbline.app.answers;

import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Goes through a month's usage in the order of its times, against the cap that was in force at each. */
final class CapReplay {
    /** A cap, or null for none, and when it was set. */
    record Cap(Instant since, @Nullable BigDecimal amount) {}

    /** What moved the counter in one step. No running total within it rises by more than {@code rises}. */
    private record Moved(long calls, BigDecimal amount, BigDecimal rises) {}

    private static final Moved NOTHING = new Moved(0, BigDecimal.ZERO, BigDecimal.ZERO);

    private final Handle handle;
    private final Subject subject;
    private final List<Cap> history;
    private final Sql moves;

    /**
     * Prepares a replay.
     *
     * @param history oldest first. The first cap is assumed for the time before it
     * @param hindsight whether calls count as they have been corrected since
     */
    CapReplay(Handle handle, Subject subject, List<Cap> history, boolean hindsight) {
        this.handle = handle;
        this.subject = subject;
        this.history = history;
        moves = subject.bind(Sql.file(CapReplay.class, "moves")).with("hindsight", hindsight);
    }

    /** The steps in which something was used, or a cap came into force. */
    List<CapStep> steps() {
        DayRange month = subject.period();
        var changes = new TreeSet<>(List.of(month.start()));
        history.stream()
                .map(Cap::since)
                .filter(since -> month.contains(DayRange.dayOf(since)))
                .forEach(changes::add);
        var starts = new TreeSet<>(changes);
        month.from()
                .datesUntil(month.to().plusDays(2))
                .forEach(day -> starts.add(DayRange.of(day).start()));
        List<Instant> bounds = List.copyOf(starts);
        Map<Integer, Moved> sums = sums(bounds);

        var steps = new ArrayList<CapStep>();
        BigDecimal total = BigDecimal.ZERO;
        boolean wasAtCap = false;
        for (int i = 1; i < bounds.size(); i++) {
            Instant from = bounds.get(i - 1);
            if (!sums.containsKey(i) && !changes.contains(from)) {
                continue;
            }
            Moved moved = sums.getOrDefault(i, NOTHING);
            BigDecimal cap = capAt(from);
            CapStep.Reached reached = null;
            if (cap != null && total.compareTo(cap) >= 0) {
                reached = wasAtCap ? null : new CapStep.Reached(from, null, cap, total);
            } else if (cap != null && total.add(moved.rises()).compareTo(cap) >= 0) {
                reached = crossing(from, bounds.get(i), total, cap).orElse(null);
            }
            total = total.add(moved.amount());
            wasAtCap = cap != null && total.compareTo(cap) >= 0;
            boolean assumed = from.isBefore(history.get(0).since());
            steps.add(new CapStep(
                    from, subject.account().currency(), cap, assumed, moved.calls(), moved.amount(), total, reached));
        }
        return steps;
    }

    private @Nullable BigDecimal capAt(Instant time) {
        return history.stream()
                .filter(cap -> !cap.since().isAfter(time))
                .reduce(history.get(0), (earlier, later) -> later)
                .amount();
    }

    /** By the number of the step, from 1. The subquery has the bounds parsed once, and not for each entry. */
    private Map<Integer, Moved> sums(List<Instant> bounds) {
        return moves.within("""
                        SELECT width_bucket(at, (SELECT :bounds::timestamptz[])) AS step, sum(calls) AS calls,
                               sum(amount) AS amount, sum(greatest(amount, 0)) AS rises
                        FROM (""", ") moves GROUP BY 1")
                .with("bounds", bounds)
                .with("from", subject.period().start())
                .with("until", subject.period().end())
                .map(
                        handle,
                        row -> Map.entry(
                                row.integer("step"),
                                new Moved(row.number("calls"), row.decimal("amount"), row.decimal("rises"))))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Only the step in which the cap may have been reached is put in order, call by call. */
    private Optional<CapStep.Reached> crossing(Instant from, Instant until, BigDecimal before, BigDecimal cap) {
        return moves.within(
                        "SELECT * FROM (SELECT entry_id, at, :before + sum(amount) OVER (ORDER BY at, entry_id) AS total FROM (",
                        ") moves) running WHERE total >= :cap ORDER BY at, entry_id LIMIT 1")
                .with("from", from)
                .with("until", until)
                .with("before", before)
                .with("cap", cap)
                .map(
                        handle,
                        row -> new CapStep.Reached(row.instant("at"), row.text("entry_id"), cap, row.decimal("total")))
                .findOne();
    }
}
