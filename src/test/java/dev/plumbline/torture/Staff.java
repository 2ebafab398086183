package dev.plumbline.torture;

import static dev.plumbline.testing.Fixtures.use;

import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterPlan;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.drift.RebuildScope;
import dev.plumbline.app.drift.Rebuilds;
import dev.plumbline.db.Database;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Summary;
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
            case 3 -> act(DeadLetterPlan.Action.REQUEUE, Summary.MODEL.group());
            case 4 -> act(DeadLetterPlan.Action.DISCARD, Summary.MODEL.group());
            default -> act(DeadLetterPlan.Action.RESTORE, Summary.MODEL.group());
        }
    }

    void rebuild(RebuildScope scope) {
        Waits.throughOutages(() -> use(Rebuilds.class, admin).rebuild(scope, "Torture", done -> {}));
    }

    void act(DeadLetterPlan.Action action, String group) {
        Waits.throughOutages(() -> {
            var letters = use(DeadLetters.class, admin);
            return letters.carryOut(
                    letters.preview(action, DeadLetterFilter.ALL.inGroup(group, null)), "Torture", null);
        });
    }
}
