package dev.plumbline.app.drift;

import dev.plumbline.ledger.DayRange;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/** How a screen gets a period's drift: from the record at once, and then from a check of its own. */
public record RecordedCheck<T>(DriftRecord record, DayRange period, Reader<T> reader) {

    /** Takes from a comparison what the screen shows. It may hand over its result so far as it goes. */
    public interface Reader<T> {
        /** With {@code anew}, the comparison checks now, and does not only read the record. */
        T read(Drift comparison, boolean anew, Consumer<T> soFar);
    }

    /**
     * What was found, and as of when.
     *
     * @param checkedAt when the day that was checked longest ago was
     * @param age how long before it was read that was
     * @param confirming whether this is an earlier result, and a new check is under way
     */
    public record Dated<T>(T found, Instant checkedAt, Duration age, boolean confirming) {}

    /** Hands over the recorded result at once, if there is one, and returns the confirmed one. */
    public Dated<T> open(Consumer<Dated<T>> soFar) {
        Optional<Instant> at = record.checkedAt(period);
        at.ifPresent(then -> soFar.accept(recorded(then, true, soFar)));
        return confirm(at.isPresent() ? partial -> {} : soFar);
    }

    public Dated<T> confirm(Consumer<Dated<T>> soFar) {
        Instant started = record.now();
        T found = reader.read(
                record.confirming(), true, part -> soFar.accept(new Dated<>(part, started, Duration.ZERO, false)));
        // A read-only connection leaves the record as old as it was.
        return new Dated<>(
                found, record.checkedAt(period).filter(started::isBefore).orElse(started), Duration.ZERO, false);
    }

    /** For an automatic refresh: the record, if someone has renewed it since that time, and otherwise a new check. */
    public Dated<T> after(Instant lastChecked) {
        return record.checkedAt(period)
                .filter(lastChecked::isBefore)
                .map(at -> recorded(at, false, partial -> {}))
                .orElseGet(() -> confirm(partial -> {}));
    }

    private Dated<T> recorded(Instant at, boolean confirming, Consumer<Dated<T>> soFar) {
        Duration age = record.age(at);
        T found = reader.read(record.asRecorded(), false, part -> soFar.accept(new Dated<>(part, at, age, confirming)));
        return new Dated<>(found, at, age, confirming);
    }
}
