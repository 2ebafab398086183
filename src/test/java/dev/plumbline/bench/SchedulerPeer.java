package dev.plumbline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.serializer.Serializer;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.zaxxer.hikari.HikariDataSource;
import dev.plumbline.db.Problem;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * db-scheduler with one task per entry and summary. It has it easier than the product: its tasks are made before the
 * clock starts and carry their figures, it keeps no record of them, and it may apply one twice after a crash.
 */
final class SchedulerPeer implements AutoCloseable {
    /** Which is fastest depends on the machine, so each round takes another. */
    static final List<Integer> THREADS = List.of(8, 20, 4);

    /** Cheaper than the default, Java serialization. */
    private static final Serializer TEXT = new Serializer() {
        @Override
        public byte[] serialize(Object data) {
            return data.toString().getBytes(UTF_8);
        }

        @Override
        public <T> T deserialize(Class<T> type, byte[] bytes) {
            return type.cast(new String(bytes, UTF_8));
        }
    };

    private final Db db;
    private final HikariDataSource pool = new HikariDataSource();
    private final AtomicLong left = new AtomicLong();

    SchedulerPeer(Db db) {
        this.db = db;
        pool.setJdbcUrl(db.endpoint().url());
        db.endpoint().properties().forEach(pool::addDataSourceProperty);
        pool.setMaximumPoolSize(Collections.max(THREADS) + 2);
        db.run("""
                DROP TABLE IF EXISTS scheduled_tasks;
                CREATE TABLE scheduled_tasks (
                    task_name text COLLATE "C", task_instance text COLLATE "C", task_data bytea,
                    execution_time timestamptz NOT NULL, picked boolean NOT NULL, picked_by text,
                    last_success timestamptz, last_failure timestamptz, consecutive_failures int,
                    last_heartbeat timestamptz, version bigint NOT NULL, priority smallint,
                    PRIMARY KEY (task_name, task_instance));
                CREATE INDEX ON scheduled_tasks (execution_time)""");
    }

    /** Returns the seconds from the scheduler's start until no task is left. */
    double deliver(String calls, int threads) {
        for (PlainSummary summary : PlainSummary.COPIES) {
            db.run("""
                    INSERT INTO scheduled_tasks (task_name, task_instance, task_data, execution_time, picked, version)
                    SELECT '%s', id, convert_to(concat_ws(',', (used_at AT TIME ZONE 'UTC')::date, account_id, %s,
                                                          amount, input_tokens + output_tokens), 'UTF8'), used_at, false, 1
                    FROM %s""".formatted(summary.name(), summary.dimension(), calls));
        }
        db.run("VACUUM (ANALYZE) scheduled_tasks");
        left.set(db.count("scheduled_tasks"));
        List<Task<?>> tasks = new ArrayList<>();
        PlainSummary.COPIES.forEach(summary -> tasks.add(task(summary)));
        Scheduler scheduler = Scheduler.create(pool, tasks)
                .threads(threads)
                .pollUsingLockAndFetch(4, 20)
                .pollingInterval(Duration.ofMillis(100))
                .serializer(TEXT)
                .build();
        try {
            return db.timed(() -> {
                scheduler.start();
                await().atMost(Duration.ofMinutes(10))
                        .pollInterval(Duration.ofMillis(10))
                        .until(() -> left.get() <= 0 && db.count("scheduled_tasks") == 0);
            });
        } finally {
            scheduler.stop();
        }
    }

    private Task<String> task(PlainSummary summary) {
        String upsert = """
                INSERT INTO %s AS s (day, account_id, dimension, amount, tokens, entries) VALUES (?, ?, ?, ?, ?, 1)
                ON CONFLICT (day, account_id, dimension, projection) DO UPDATE
                    SET amount = s.amount + excluded.amount, tokens = s.tokens + excluded.tokens, entries = s.entries + 1
                """.formatted(summary.table());
        return Tasks.oneTime(summary.name(), String.class).execute((instance, context) -> {
            String[] fields = instance.getData().split(",", -1);
            try (var connection = pool.getConnection();
                    var statement = connection.prepareStatement(upsert)) {
                statement.setObject(1, LocalDate.parse(fields[0]));
                statement.setString(2, fields[1]);
                statement.setString(3, fields[2]);
                statement.setBigDecimal(4, new BigDecimal(fields[3]));
                statement.setLong(5, Long.parseLong(fields[4]));
                statement.execute();
            } catch (SQLException failure) {
                throw Problem.of(failure);
            }
            left.decrementAndGet();
        });
    }

    @Override
    public void close() {
        pool.close();
    }
}
