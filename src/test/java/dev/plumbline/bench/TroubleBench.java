package dev.plumbline.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Session;
import dev.plumbline.app.Sessions;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterPlan;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.drift.RebuildScope;
import dev.plumbline.app.drift.Rebuilds;
import dev.plumbline.app.health.Health;
import dev.plumbline.app.messages.Claim;
import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.db.Database;
import dev.plumbline.ledger.DayRange;
import java.util.LinkedHashMap;

/**
 * The large ledger on a bad day: 100,000 dead letters, as many waiting claims and as many deliveries still to be
 * relayed, while the server's statistics say that there are none.
 */
final class TroubleBench {
    private static final int ENTRIES = Math.min(25_000, Bench.LARGE / 20);
    private static final int CLAIMS = ENTRIES * 4;
    private static final int PAGE = 200;
    private static final DeadLetterFilter ALL = DeadLetterFilter.ALL;

    private TroubleBench() {}

    static void run(Bench bench) {
        SkewedLedger ledger = bench.large();
        Db db = ledger.db();
        DayRange days = DayRange.ending(DayRange.dayOf(db.database().now()).plusDays(1), 30);
        db.run("ANALYZE plumbline.outbox, plumbline.inbox");
        OpenMessages.leave(db, () -> ledger.newCalls(ENTRIES));

        try (Session session = Sessions.server("bench", "", db.endpoint(), Database.Use.CONSOLE)) {

            var reads = new LinkedHashMap<String, Runnable>();
            reads.put(
                    "queues",
                    () -> assertThat(session.get(Messages.class).queues().deadLetters())
                            .isEqualTo(CLAIMS));
            reads.put(
                    "findings",
                    () -> assertThat(session.get(Health.class).quick()).isNotEmpty());
            reads.put(
                    "waiting_page",
                    () -> assertThat(session.get(Messages.class)
                                    .claims(new ClaimFilter(null, Claim.State.WAITING, null))
                                    .first(PAGE))
                            .hasSize(PAGE));
            reads.put(
                    "dead_groups",
                    () -> assertThat(session.get(DeadLetters.class).groups(ALL)).hasSize(4));
            reads.put(
                    "dead_page",
                    () -> assertThat(session.get(DeadLetters.class).list(ALL).first(PAGE))
                            .hasSize(PAGE));
            reads.put(
                    "verdict",
                    () -> assertThat(session.disputes()
                                    .review("acct-10500", days)
                                    .inFlight()
                                    .amount())
                            .isNotNegative());
            reads.put(
                    "drift_of_the_day",
                    () -> assertThat(session.drift()
                                    .report(ledger.afterLoad(), null)
                                    .alarms())
                            .isTrue());
            reads.forEach((name, read) -> bench.results().figure("trouble." + name, Timing.millis(1, read), "ms"));

            var repairs = new LinkedHashMap<String, Runnable>();
            repairs.put(
                    "rebuild",
                    () -> assertThat(session.get(Rebuilds.class)
                                    .rebuild(RebuildScope.of(ledger.afterLoad(), null), "Benchmark", progress -> {})
                                    .messagesSettled())
                            .isEqualTo(CLAIMS * 3L));
            repairs.put(
                    "requeue",
                    () -> assertThat(session.get(DeadLetters.class)
                                    .carryOut(
                                            session.get(DeadLetters.class).preview(DeadLetterPlan.Action.REQUEUE, ALL),
                                            "Benchmark",
                                            null)
                                    .covered())
                            .isEqualTo(CLAIMS));
            repairs.forEach((name, repair) -> bench.results().figure("trouble." + name, db.timed(repair), "s"));
        }
        PlainSummary.assertEqualToLedger(db, PlainSummary.OWN, ledger.afterLoad());
    }
}
