package dev.plumbline.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.drift.DriftRecord;
import dev.plumbline.db.Schema;
import java.io.IOException;
import java.util.List;

/** Upgrading a large ledger of release 1.0.0, and the first checks afterwards. */
final class MigrationBench {

    private MigrationBench() {}

    static void run(Bench bench) throws IOException {
        try (Db db = bench.released("migrating")) {
            db.run("""
                    SET LOCAL session_replication_role = replica;
                    TRUNCATE plumbline.ledger_entry, plumbline.budget_counter, plumbline.daily_summary, plumbline.outbox,
                             plumbline.inbox""");
            SkewedLedger.load(db, Bench.LARGE, Bench.DAYS, (Bench.DAYS + 3) / 4, "budget_counter");
            List<String> before = fingerprints(db);

            bench.results().figure("migration", db.timed(() -> Schema.migrate(db.database())), "s");

            assertThat(fingerprints(db)).isEqualTo(before);
            SkewedLedger ledger = SkewedLedger.in(db, "migrated", Bench.DAYS);
            bench.results()
                    .figure(
                            "migration.largest_wallet",
                            Timing.seconds(() ->
                                    db.value("SELECT plumbline.wallet_of('" + SkewedLedger.LARGEST_ACCOUNT + "')")),
                            "s");
            bench.results()
                    .figure(
                            "migration.first_check",
                            Timing.seconds(() -> assertThat(new DriftRecord(db.database())
                                            .confirm(ledger.days(), soFar -> {})
                                            .report()
                                            .alarms())
                                    .isFalse()),
                            "s");
        }
        bench.empty("migrating").close();
    }

    private static List<String> fingerprints(Db db) {
        return List.of(
                db.fingerprint("id, account_id, used_at, amount", "plumbline.ledger_entry"),
                db.fingerprint("account_id, month, spent", "plumbline.budget_counter"),
                db.fingerprint("consumer_group, message_key", "plumbline.inbox"));
    }
}
