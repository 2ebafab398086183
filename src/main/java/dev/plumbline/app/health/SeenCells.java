package dev.plumbline.app.health;

import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.ledger.DayRange;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Counts differing cells as they are found, without keeping them. */
final class SeenCells {
    private final Set<String> accounts = new HashSet<>();
    private final TreeSet<LocalDate> days = new TreeSet<>();
    private long cells;

    void add(SummaryCell cell) {
        cells++;
        accounts.add(cell.account().id());
        days.add(cell.day());
    }

    long cells() {
        return cells;
    }

    int accounts() {
        return accounts.size();
    }

    int days() {
        return days.size();
    }

    /** From the first day to the last; empty if there was no cell. */
    Optional<DayRange> span() {
        return days.isEmpty() ? Optional.empty() : Optional.of(new DayRange(days.first(), days.last()));
    }
}
