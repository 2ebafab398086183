package dev.plumbline.app.outside;

import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;

/** The only write that Plumbline makes in a source. It commits only if no other dead row, and no other row with one of their ids, changed. */
record RequeueTransaction(ClaimTable claims, RequeueOperation operation) {
    private static final int TRIES = 3;
    private static final String SERIALIZATION_FAILURE = "40001";
    private static final String UNIQUE_VIOLATION = "23505";

    /** A row, with the failed attempts that it had once it was requeued. */
    record Requeued(String group, String id, int attempts) {}

    /** With the number of rows that were still dead, and that the queue did not take. */
    record Result(List<Requeued> requeued, int refused) {}

    private record Chosen(String group, String id) {}

    Result run(Database source, List<String> versions) {
        for (int attempt = 1; ; attempt++) {
            try {
                return source.write(handle -> run(handle, versions));
            } catch (Problem failure) {
                if (attempt == TRIES || !hasState(failure, SERIALIZATION_FAILURE)) {
                    throw failure;
                }
            }
        }
    }

    private Result run(Handle handle, List<String> versions) {
        // A view cannot be locked, and a login may only have the function. At this level, changing a row fails if
        // someone else has changed it since it was seen to be dead.
        handle.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        String isChosen =
                "is_dead IS TRUE AND " + ClaimTable.VERSION + " IN (SELECT unnest(CAST(:versions AS text[])))";
        var given = new HashMap<String, Integer>();
        versions.forEach(version -> given.merge(version, 1, Integer::sum));
        var chosen = new ArrayList<Chosen>();
        Sql.of("SELECT consumer_group, row_id, " + ClaimTable.VERSION + " AS version FROM " + claims.rows()
                        + " c WHERE " + isChosen + " ORDER BY died_at, row_id")
                .with("versions", versions)
                .stream(handle, row -> {
            if (given.merge(row.text("version"), -1, Integer::sum) < 0) {
                throw takesOthers();
            }
            chosen.add(new Chosen(row.text("consumer_group"), row.text("row_id")));
        });
        if (chosen.isEmpty()) {
            return new Result(List.of(), 0);
        }
        Sql deadRows = Sql.of("SELECT count(*) FROM " + claims.allRows() + " c WHERE is_dead");
        long deadBefore = deadRows.number(handle);
        Sql namesakes = of(
                chosen,
                "SELECT concat_ws(' ', " + ClaimTable.VERSION + ", is_dead, is_done) FROM " + claims.allRows()
                        + " c WHERE row_id IN (SELECT unnest(CAST(:ids AS text[])))");
        List<String> others = namesakes
                .then("AND NOT (" + isChosen + ")")
                .with("versions", versions)
                .texts(handle);
        List<Requeued> requeued = requeue(handle, chosen);
        if (deadBefore - deadRows.number(handle) != requeued.size()
                || (!others.isEmpty() && !new HashSet<>(namesakes.texts(handle)).containsAll(others))) {
            throw takesOthers();
        }
        return new Result(requeued, chosen.size() - requeued.size());
    }

    /** A row that stays dead must stay unchanged too, since it is reported as not requeued. */
    private List<Requeued> requeue(Handle handle, List<Chosen> rows) {
        if (rows.isEmpty()) {
            return List.of();
        }
        handle.execute("SAVEPOINT all_rows");
        apply(handle, rows);
        var stillDead = new HashSet<Chosen>();
        var attempts = new HashMap<Chosen, Integer>();
        of(
                rows,
                "SELECT consumer_group, row_id, attempts, is_dead IS TRUE AS dead FROM " + claims.rows() + " c WHERE "
                        + ClaimTable.AMONG)
                .stream(handle, row -> {
            var one = new Chosen(row.text("consumer_group"), row.text("row_id"));
            attempts.merge(one, row.integer("attempts"), Math::max);
            if (row.flag("dead")) {
                stillDead.add(one);
            }
        });
        if (stillDead.isEmpty()) {
            return rows.stream()
                    .map(one -> new Requeued(one.group(), one.id(), attempts.getOrDefault(one, 0)))
                    .toList();
        }
        handle.execute("ROLLBACK TO SAVEPOINT all_rows");
        return requeue(
                handle, rows.stream().filter(one -> !stillDead.contains(one)).toList());
    }

    private Problem takesOthers() {
        return Problem.badInput(
                "Requeueing by " + operation.description()
                        + " would also change rows that were not chosen, so nothing was changed. Give the mapping an “id” that names one row, and requeue by that.");
    }

    /** A queue's unique index can refuse a job whose twin is waiting. Halving finds those, and lets the others through. */
    private void apply(Handle handle, List<Chosen> rows) {
        handle.execute("SAVEPOINT some_rows");
        try {
            of(rows.stream().distinct().toList(), operation.statement()).number(handle);
        } catch (JdbiException failure) {
            if (!hasState(failure, UNIQUE_VIOLATION)) {
                throw failure;
            }
            handle.execute("ROLLBACK TO SAVEPOINT some_rows");
            if (rows.size() > 1) {
                apply(handle, rows.subList(0, rows.size() / 2));
                apply(handle, rows.subList(rows.size() / 2, rows.size()));
            }
        }
        handle.execute("RELEASE SAVEPOINT some_rows");
    }

    private static Sql of(List<Chosen> rows, String statement) {
        return Sql.of(statement)
                .with("groups", rows.stream().map(Chosen::group).toList())
                .with("ids", rows.stream().map(Chosen::id).toList());
    }

    private static boolean hasState(Throwable failure, String state) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> cause instanceof SQLException sql && state.equals(sql.getSQLState()));
    }
}
