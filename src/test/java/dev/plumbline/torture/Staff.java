package dev.plumbline.torture;

import dev.plumbline.db.Database;
import dev.plumbline.deadletter.DeadLetterFilter;
import dev.plumbline.deadletter.DeadLetters;
import dev.plumbline.deadletter.Plan;
import dev.plumbline.drift.RebuildScope;
import dev.plumbline.drift.Repairs;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.projection.Projection;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;

/** An admin who never stops rebuilding, requeueing and discarding, and may be told of no error but an outage. */
record Staff(Database admin, Entries entries, Random random) {

    void step() {
        List<Instant> midnights = entries.midnights();
        LocalDate day = DayRange.dayOf(midnights.get(random.nextInt(midnights.size())));
        DayRange days = DayRange.ending(day, 1 + random.nextInt(2));
        switch (random.nextInt(6)) {
            case 0, 1 -> rebuild(RebuildScope.of(days, null));
            case 2 ->
                rebuild(RebuildScope.of(
                        days, Entries.ACCOUNTS.get(random.nextInt(3)).id()));
            case 3 -> act(Plan.Action.REQUEUE, Projection.MODEL.group());
            case 4 -> act(Plan.Action.DISCARD, Projection.MODEL.group());
            default -> act(Plan.Action.RESTORE, Projection.MODEL.group());
        }
    }

    void rebuild(RebuildScope scope) {
        Waits.throughOutages(() -> new Repairs(admin).rebuild(scope, "Torture", done -> {}));
    }

    void act(Plan.Action action, String group) {
        var letters = new DeadLetters(admin);
        Waits.throughOutages(() ->
                letters.carryOut(letters.preview(action, DeadLetterFilter.ALL.inGroup(group, null)), "Torture", null));
    }
}
