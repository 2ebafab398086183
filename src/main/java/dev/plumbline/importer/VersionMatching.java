package dev.plumbline.importer;

import dev.plumbline.db.Cancellation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives as many of one key's rows as possible an entry that has, or once had, the row's figures. First come, first
 * served is not enough: with 10 corrected to 12 and 12 corrected to 15, an old export's 12 must leave the first entry
 * to its 10. So a row may move others along, as in any maximum bipartite matching.
 */
final class VersionMatching {

    record Match(long line, String entry, boolean latest) {}

    private record Claim(long line, String figures) {}

    private static final class Slot {
        String latest = "";

        @Nullable
        Claim claim;
    }

    /** Whoever holds the slot could make way for a row with these figures. */
    private record Move(Slot slot, String figures) {}

    private final Map<String, Slot> slots = new LinkedHashMap<>();
    private final Map<String, Deque<Slot>> byFigures = new HashMap<>();
    private final Map<String, Deque<Slot>> possiblyFree = new HashMap<>();
    private final Set<String> hopeless = new HashSet<>();
    private final List<Claim> rows = new ArrayList<>();

    /** Call for each entry from its first figures to its latest, and before any row. */
    void addVersion(String entry, String figures) {
        Slot slot = slots.computeIfAbsent(entry, id -> new Slot());
        slot.latest = figures;
        queue(byFigures, figures).add(slot);
        queue(possiblyFree, figures).add(slot);
    }

    void addRow(long line, String figures) {
        if (byFigures.containsKey(figures)) {
            rows.add(new Claim(line, figures));
        }
    }

    List<Match> solve() {
        // Latest figures go first, so that a row of the newest export is never taken for an older one.
        Map<String, Deque<Slot>> byLatest = new HashMap<>();
        slots.values().forEach(slot -> queue(byLatest, slot.latest).add(slot));
        List<Claim> waiting = new ArrayList<>();
        for (Claim row : rows) {
            Slot slot = queue(byLatest, row.figures()).poll();
            if (slot == null) {
                waiting.add(row);
            } else {
                slot.claim = row;
            }
        }
        waiting.forEach(this::place);

        List<Match> matches = new ArrayList<>();
        slots.forEach((entry, slot) -> {
            Claim claim = slot.claim;
            if (claim != null) {
                matches.add(new Match(claim.line(), entry, claim.figures().equals(slot.latest)));
            }
        });
        return matches;
    }

    /** Searches breadth first for a chain of moves that ends at a free slot. */
    private void place(Claim row) {
        Cancellation.check();
        Map<String, Move> reachedBy = new HashMap<>();
        if (hopeless.contains(row.figures()) || shift(row, row.figures(), reachedBy)) {
            return;
        }
        Set<String> seen = new HashSet<>(Set.of(row.figures()));
        Deque<String> open = new ArrayDeque<>(seen);
        while (!open.isEmpty()) {
            String figures = open.remove();
            Deque<Slot> candidates = queue(byFigures, figures);
            for (int left = candidates.size(); left > 0; left--) {
                // Rotating spares the next search the slots that this one has tried.
                Slot slot = candidates.remove();
                candidates.add(slot);
                Claim holder = slot.claim;
                if (holder != null && !hopeless.contains(holder.figures()) && seen.add(holder.figures())) {
                    reachedBy.put(holder.figures(), new Move(slot, figures));
                    if (shift(row, holder.figures(), reachedBy)) {
                        return;
                    }
                    open.add(holder.figures());
                }
            }
        }
        hopeless.addAll(seen);
    }

    /** If a slot with these figures is free, moves every row on the chain one slot along, and seats the new row. */
    private boolean shift(Claim row, String figures, Map<String, Move> reachedBy) {
        Deque<Slot> candidates = queue(possiblyFree, figures);
        Slot vacant = candidates.poll();
        while (vacant != null && vacant.claim != null) {
            vacant = candidates.poll();
        }
        if (vacant == null) {
            return false;
        }
        for (Move move = reachedBy.get(figures); move != null; move = reachedBy.get(move.figures())) {
            vacant.claim = move.slot().claim;
            vacant = move.slot();
        }
        vacant.claim = row;
        return true;
    }

    private static Deque<Slot> queue(Map<String, Deque<Slot>> queues, String figures) {
        return queues.computeIfAbsent(figures, absent -> new ArrayDeque<>(1));
    }
}
