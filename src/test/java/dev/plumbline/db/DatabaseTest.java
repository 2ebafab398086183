package dev.plumbline.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.internal.Cancellation;
import dev.plumbline.internal.Sql;
import dev.plumbline.testing.TestDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DatabaseTest {

    @AutoClose
    final TestDatabase test = TestDatabase.empty();

    final Database database = test.database();

    @Test
    void nestedReadsShareOneSnapshot() {
        test.sql("CREATE TABLE t (n int)");
        long seen = database.inOneSnapshot(() -> {
            test.count("t");
            test.sql("INSERT INTO t VALUES (1)");
            return test.count("t");
        });
        assertThat(seen).isZero();
        assertThat(test.count("t")).isOne();
    }

    @Test
    void aReadCannotWrite() {
        assertThatThrownBy(() -> database.read(handle -> handle.execute("CREATE TABLE t (n int)")))
                .hasMessageContaining("read-only");
    }

    @Test
    void cancellingStopsTheSql() {
        var cancellation = new Cancellation();
        var slow = CompletableFuture.supplyAsync(() -> cancellation.run(() -> test.value("SELECT pg_sleep(600)")));
        await().until(() -> sleepers() == 1);
        cancellation.cancel();
        assertThatThrownBy(slow::join).hasRootCauseMessage("Cancelled.");
        assertThat(sleepers()).isZero();
    }

    @Test
    void aStatementPastItsTimeoutSaysSo() {
        try (var hasty = Database.open(test.endpoint(), new Database.Use("hasty", 1, 1, Duration.ofMillis(50)))) {
            assertThatThrownBy(() -> hasty.read(handle -> handle.execute("SELECT pg_sleep(600)")))
                    .isInstanceOfSatisfying(
                            Problem.class, problem -> assertThat(problem.kind()).isEqualTo(Problem.Kind.TIMEOUT));
        }
    }

    @Test
    void anIdleConsoleKeepsTwoConnectionsAndNoTransaction() {
        try (var console = Database.open(test.endpoint(), Database.Use.CONSOLE)) {
            IntStream.range(0, 5)
                    .mapToObj(i -> CompletableFuture.runAsync(
                            () -> console.read(handle -> handle.execute("SELECT pg_sleep(0.3)")),
                            task -> new Thread(task).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
            String own =
                    "pg_stat_activity WHERE datname = current_database() AND application_name = 'Plumbline console'";
            await().until(() -> test.count(own) == 2);
            assertThat(test.count(own + " AND xact_start IS NOT NULL")).isZero();
        }
    }

    @Test
    void pagingByKeyVisitsEveryRowOnceWhenTheFirstKeyRepeats() {
        var rows = new Keyset<>(
                database,
                Sql.of("SELECT n, n / 7 AS bucket FROM generate_series(1, 50) n"),
                List.of(new Keyset.Key("bucket", "int"), new Keyset.Key("n", "int")),
                true,
                row -> row.number("n"));
        var paged = new ArrayList<Long>();
        Rows.Cursor cursor = null;
        do {
            var page = rows.page(cursor, 10);
            paged.addAll(page.rows());
            cursor = page.next();
        } while (cursor != null);
        var streamed = new ArrayList<Long>();
        rows.forEach(streamed::add);
        assertThat(paged).hasSize(50).doesNotHaveDuplicates().startsWith(50L).isEqualTo(streamed);

        assertThat(rows.orderedBy("odd", Comparator.naturalOrder(), false)).isEmpty();
        Rows<Long> oddLast = rows.sortable("odd", "n % 2 = 1", "boolean")
                .orderedBy("odd", Comparator.naturalOrder(), false)
                .orElseThrow();
        assertThat(oddLast.page(oddLast.page(null, 24).next(), 3).rows()).containsExactly(50L, 1L, 3L);
    }

    private long sleepers() {
        return test.count("pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'");
    }
}
