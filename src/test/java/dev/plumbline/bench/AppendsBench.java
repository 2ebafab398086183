package dev.plumbline.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Ledger;
import dev.plumbline.ledger.TokenClass;
import dev.plumbline.ledger.Usage;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** Single appends, each in a transaction of its own, against release 1.0.0's statement on that release's schema. */
final class AppendsBench {

    private static final int CLIENTS = 16;
    private static final int ENTRIES = Math.min(4_000, Bench.LARGE / 500);
    private static final String RELEASED_INSERT = """
            INSERT INTO plumbline.ledger_entry (id, account_id, kind, amount, currency, used_at, model, feature, api_key,
                input_tokens, output_tokens, input_price, output_price, corrects)
            SELECT * FROM unnest(?::text[], ?::text[], ?::plumbline.entry_kind[], ?::numeric[], ?::text[], ?::timestamptz[],
                ?::text[], ?::text[], ?::text[], ?::bigint[], ?::bigint[], ?::numeric[], ?::numeric[], ?::text[])
            ON CONFLICT (id) DO NOTHING""";

    private interface Append {
        boolean run(Connection connection, Entry entry) throws SQLException;
    }

    private record Side(Db db, Append append) implements AutoCloseable {

        static Side of(Db prepared, Append append) {
            try (prepared) {
                prepared.run("VACUUM (ANALYZE)");
                var use = new Database.Use("Benchmark", CLIENTS, CLIENTS, Duration.ZERO);
                return new Side(new Db(prepared.endpoint(), Database.open(prepared.endpoint(), use)), append);
            }
        }

        double seconds(List<Entry> entries, int clients) {
            var left = new ConcurrentLinkedQueue<>(entries);
            return db.timed(() -> Stream.generate(() ->
                            CompletableFuture.runAsync(() -> appendAll(left), client -> new Thread(client).start()))
                    .limit(clients)
                    .toList()
                    .forEach(CompletableFuture::join));
        }

        private void appendAll(Queue<Entry> left) {
            try (var connection = db.database().dataSource().getConnection()) {
                for (Entry entry = left.poll(); entry != null; entry = left.poll()) {
                    assertThat(append.run(connection, entry)).isTrue();
                }
            } catch (SQLException failure) {
                throw Problem.of(failure);
            }
        }

        /** Of the benchmark's accounts, since the release's dump has others too. */
        List<String> fingerprints() {
            return List.of(
                    db.fingerprint(SkewedLedger.COLUMNS, "plumbline.ledger_entry WHERE account_id ^@ 'acct-'"),
                    db.fingerprint("message_key, topic, tenant, payload", "plumbline.outbox WHERE tenant ^@ 'tenant-'"),
                    db.fingerprint("account_id, month, spent", "plumbline.budget_counter WHERE account_id ^@ 'acct-'"));
        }

        @Override
        public void close() {
            db.close();
        }
    }

    private AppendsBench() {}

    static void run(Bench bench) throws IOException {
        try (var product = Side.of(bench.withAccounts("appending"), Ledger::append);
                var peer = Side.of(bench.released("appending_released"), AppendsBench::appendAsReleased)) {
            List<Entry> warmUp = entries(product.db(), false);
            product.seconds(warmUp, CLIENTS);
            peer.seconds(warmUp, CLIENTS);

            race(bench, "appends.1_client.many_accounts", product, peer, 1, false);
            race(bench, "appends.1_client.one_account", product, peer, 1, true);
            bench.results().ratio("appends", race(bench, "appends.many_accounts", product, peer, CLIENTS, false));
            bench.results()
                    .ratio("appends_one_account", race(bench, "appends.one_account", product, peer, CLIENTS, true));
            var inSql = new Side(product.db(), AppendsBench::appendAsJson);
            race(bench, "appends.sql.many_accounts", inSql, peer, CLIENTS, false);
            race(bench, "appends.sql.one_account", inSql, peer, CLIENTS, true);
            assertThat(product.fingerprints()).isEqualTo(peer.fingerprints());
        }
    }

    private static double race(Bench bench, String name, Side product, Side peer, int clients, boolean oneAccount) {
        var ours = new Timing();
        var theirs = new Timing();
        for (int round = 0; round < Bench.ROUNDS; round++) {
            List<Entry> entries = entries(product.db(), oneAccount);
            ours.add(product.seconds(entries, clients));
            theirs.add(peer.seconds(entries, clients));
        }
        bench.results().figure(name + ".rate", ENTRIES / ours.median(), "/s");
        return bench.results().race(name, ours, theirs);
    }

    private static List<Entry> entries(Db db, boolean oneAccount) {
        String calls = SkewedLedger.newCalls(db, ENTRIES);
        String columns =
                SkewedLedger.COLUMNS.replace("account_id", "'" + SkewedLedger.LARGEST_ACCOUNT + "' AS account_id");
        return db.entries(oneAccount ? "(SELECT " + columns + " FROM " + calls + ") calls" : calls);
    }

    private static boolean appendAsJson(Connection connection, Entry entry) throws SQLException {
        Usage usage = entry.usage();
        String json = """
                {"id": "%s", "account": "%s", "time": "%s", "amount": "%s", "currency": "%s", "model": "%s", "feature": "%s",
                 "api_key": "%s", "input_tokens": %s, "input_price": "%s", "output_tokens": %s, "output_price": "%s"}""".formatted(
                        entry.id(),
                        entry.accountId(),
                        entry.usedAt(),
                        entry.amount().amount().toPlainString(),
                        entry.amount().currency(),
                        usage.model(),
                        usage.feature(),
                        usage.apiKey(),
                        usage.tokens(TokenClass.INPUT),
                        usage.price(TokenClass.INPUT),
                        usage.tokens(TokenClass.OUTPUT),
                        usage.price(TokenClass.OUTPUT));
        try (var statement = connection.prepareStatement("SELECT plumbline.append_entries(?::jsonb)")) {
            statement.setString(1, json);
            try (var result = statement.executeQuery()) {
                return result.next() && result.getInt(1) == 1;
            }
        }
    }

    private static boolean appendAsReleased(Connection connection, Entry entry) throws SQLException {
        Usage usage = entry.usage();
        Object[] values = {
            entry.id(), entry.accountId(), entry.kind().key(), entry.amount().amount(),
                    entry.amount().currency(),
            entry.usedAt(), usage.model(), usage.feature(), usage.apiKey(), usage.tokens(TokenClass.INPUT),
            usage.tokens(TokenClass.OUTPUT), usage.price(TokenClass.INPUT), usage.price(TokenClass.OUTPUT),
                    entry.corrects()
        };
        try (var statement = connection.prepareStatement(RELEASED_INSERT)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, new String[] {Objects.toString(values[i], null)});
            }
            return statement.executeUpdate() == 1;
        }
    }
}
