package dev.plumbline.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.worker.Worker;
import java.util.List;
import java.util.Map;

/** The disk that one day of the large ledger takes when the product writes it, and that the loader writes the same. */
final class StorageBench {
    private static final int BURSTS = 12;

    private static final Map<String, String> COMPARED = Map.of(
            "ledger_entry", SkewedLedger.COLUMNS + ", day, kind::text, corrects",
            "budget_counter", "account_id, month, spent",
            "daily_summary", "projection::text, day, account_id, dimension, amount, entries, tokens",
            "outbox", "message_key, topic, tenant, event_day, payload, relayed_at IS NULL",
            "inbox", "consumer_group, message_key, tenant, event_day, state::text, lane::text, attempts, deliveries");

    private StorageBench() {}

    static void run(Bench bench) {
        int entries = Bench.LARGE / Bench.DAYS;
        try (Db loaded = bench.withAccounts("loaded");
                Db made = bench.withAccounts("made")) {
            SkewedLedger.load(loaded, entries, 1, 1);
            String calls = SkewedLedger.callsOf(
                    SkewedLedger.in(loaded, "day", 1).days().from(), entries, 0);
            // In bursts, with the vacuum that a server would get round to between them.
            for (int burst = 0; burst < BURSTS; burst++) {
                made.run(SkewedLedger.append(calls + " WHERE extract(hour FROM used_at AT TIME ZONE 'UTC')::int * "
                        + BURSTS + " / 24 = " + burst));
                Worker.drain(made.database(), List.of());
                made.run("VACUUM plumbline.outbox, plumbline.inbox");
            }
            COMPARED.forEach((table, columns) -> assertThat(loaded.fingerprint(columns, "plumbline." + table))
                    .as(table)
                    .isEqualTo(made.fingerprint(columns, "plumbline." + table)));

            for (String tables : List.of("ledger_entry", "daily_by_", "outbox", "inbox")) {
                double bytes = Double.parseDouble(made.value("""
                        SELECT sum(pg_total_relation_size(oid)) FROM pg_class
                        WHERE relkind = 'r' AND relnamespace = 'plumbline'::regnamespace AND relname ^@ '%s'""".formatted(tables)));
                bench.results().figure("storage." + tables.replace("_by_", ""), bytes / entries, "bytes per entry");
            }
        }
    }
}
