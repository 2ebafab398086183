package dev.plumbline.bench;

import dev.plumbline.app.drift.DayByDay;
import dev.plumbline.app.drift.DriftRecord;
import dev.plumbline.internal.ScheduledCheck;
import dev.plumbline.ledger.DayRange;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;

/**
 * A loaded ledger of the traffic in traffic.sql.
 *
 * @param size "small", "large" or "wide"
 * @param days the loaded days, which end yesterday; benchmarks append after them
 */
record SkewedLedger(Db db, String size, DayRange days) {
    static final String LARGEST_ACCOUNT = "acct-10000";
    static final String COLUMNS = "id, account_id, used_at, amount, currency, model, feature, api_key, input_tokens,"
            + " output_tokens, input_price, output_price";

    static SkewedLedger in(Db db, String size, int days) {
        LocalDate first = LocalDate.parse(db.value("SELECT min(day) FROM plumbline.ledger_entry"));
        return new SkewedLedger(db, size, new DayRange(first, first.plusDays(days - 1)));
    }

    /** The newest 30 loaded days. */
    DayRange window() {
        return DayRange.ending(days.to(), (int) Math.min(30, days.length()));
    }

    /** Checks these days as a console does. */
    void remember(DayRange period) {
        new DriftRecord(db.database()).confirm(period, soFar -> {});
    }

    /** A round of the workers' checks. Returns its seconds. */
    double check() {
        db.run("UPDATE plumbline.check_schedule SET next_due = now()");
        double seconds = Timing.seconds(() -> new ScheduledCheck(db.database()).runIfDue());
        db.run("VACUUM (ANALYZE) plumbline.account_day, plumbline.charge_group, plumbline.difference");
        return seconds;
    }

    DayRange afterLoad() {
        return new DayRange(days.to().plusDays(1), DayRange.ALL_TIME.to());
    }

    static String within(DayRange period) {
        return "day BETWEEN '" + period.from() + "' AND '" + period.to() + "'";
    }

    /** Calls that differ from all others, since the next transaction id is their seed. */
    String calls(int count, Instant start, String span) {
        return calls(db, count, start, span);
    }

    String newCalls(int count) {
        return newCalls(db, count);
    }

    static String newCalls(Db db, int count) {
        return calls(db, count, db.database().now(), "100 milliseconds");
    }

    private static String calls(Db db, int count, Instant start, String span) {
        return "bench.calls(%d, '%s', '%s', %s)"
                .formatted(count, start, span, db.value("SELECT pg_snapshot_xmax(pg_current_snapshot())"));
    }

    static String callsOf(LocalDate day, int count, int seed) {
        return "bench.calls(%d, plumbline.start_of('%s'), '24 hours', %d)".formatted(count, day, seed);
    }

    static String append(String calls) {
        return "INSERT INTO plumbline.ledger_entry (" + COLUMNS + ") SELECT * FROM " + calls;
    }

    /**
     * Writes what appending and delivering would leave, without doing either. {@link StorageBench} checks that it is
     * the same. Indexes grow with the rows, so they are no tidier than in use.
     */
    static void load(Db db, int entries, int days, int daysWithMessages) {
        load(db, entries, days, daysWithMessages, "budget_counter_part");
    }

    /** Release 1.0.0 has its cap counters in another table. */
    static void load(Db db, int entries, int days, int daysWithMessages, String counters) {
        DayRange period = DayRange.ending(DayRange.dayOf(db.database().now()).minusDays(1), days);
        // DayByDay takes the newest first, and a ledger is written oldest first.
        List<LocalDate> all = period.from().datesUntil(period.to().plusDays(1)).toList();
        DayByDay.run(
                all,
                mirrored -> {
                    int nth = days - 1 - all.indexOf(mirrored);
                    int count = entries / days + (nth < entries % days ? 1 : 0);
                    loadDay(db, all.get(nth), callsOf(all.get(nth), count, nth), nth >= days - daysWithMessages);
                    return nth;
                },
                (nth, progress) -> {});
        db.run("""
                INSERT INTO plumbline.%s
                SELECT account_id, plumbline.month_of(day), sum(amount) FROM plumbline.daily_by_account GROUP BY 1, 2;
                UPDATE plumbline.rebuild_schedule SET next_due = now() + '1 year'""".formatted(counters));
        db.run("VACUUM (ANALYZE)");
    }

    private static void loadDay(Db db, LocalDate day, String calls, boolean withMessages) {
        var steps = new StringBuilder("SET LOCAL session_replication_role = replica; SET LOCAL jit = off;");
        steps.append(append(calls)).append(';');
        PlainSummary.OWN.forEach(
                summary -> steps.append(summary.insert(DayRange.of(day))).append(';'));
        if (withMessages) {
            steps.append("""
                    INSERT INTO plumbline.outbox (created_at, relayed_at, message_key, topic, tenant, event_day, payload)
                    SELECT sent, sent, message_key, topic, tenant, event_day, payload
                    FROM (%1$s) m, date_trunc('second', used_at) sent;
                    INSERT INTO plumbline.inbox (
                        opened_at, due_at, closed_at, state, deliveries, event_day, consumer_group, message_key, tenant)
                    SELECT used_at, NULL, used_at, 'done', 1, event_day, consumer_group, message_key, tenant
                    FROM (%1$s) m JOIN plumbline.subscription USING (topic) ORDER BY message_key, consumer_group""".formatted(messagesOf("(SELECT * FROM plumbline.ledger_entry WHERE day = '" + day + "')")));
        }
        db.run(steps.toString());
    }

    /** The outbox rows that these entries get. */
    static String messagesOf(String entries) {
        return """
                SELECT 'entry:' || e.id AS message_key, 'ledger.usage' AS topic, a.tenant, used_at,
                       (used_at AT TIME ZONE 'UTC')::date AS event_day,
                       '{"entry":"' || e.id || '","account":"' || account_id || '","amount":"' || amount
                           || '","currency":"' || e.currency || '"}' AS payload
                FROM %s e JOIN plumbline.account a ON a.id = e.account_id""".formatted(entries);
    }
}
