package dev.plumbline.worker;

import dev.plumbline.db.Problem;
import dev.plumbline.messaging.Batch;
import dev.plumbline.messaging.Subscriber;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * The built-in group whose dead letters are the usage records that the ledger refused. Every worker appends those that
 * are requeued, whether or not it reads a topic itself.
 *
 * @hidden
 */
public final class Intake {

    public static final String GROUP = "plumbline_intake";

    /** Its name is what staff see as the cause. */
    private static final class RecordRefused extends Exception {
        RecordRefused(String reason) {
            super(reason, null, false, false);
        }
    }

    private Intake() {}

    static Subscriber subscriber() {
        return Subscriber.of(GROUP, List.of(), Intake::append).withBatchSize(50);
    }

    private static void append(Connection connection, Batch batch) throws SQLException, RecordRefused {
        try (var statement = connection.prepareStatement("""
                SELECT plumbline.append_entries(jsonb_agg(payload::jsonb)) FROM plumbline.inbox
                WHERE consumer_group = ? AND message_key = ANY (?::text[])""")) {
            statement.setString(1, GROUP);
            statement.setObject(2, batch.keys().toArray(String[]::new));
            statement.execute();
        } catch (SQLException failure) {
            Problem problem = Problem.of(failure);
            if (problem.kind() == Problem.Kind.BAD_INPUT) {
                throw new RecordRefused(problem.getMessage());
            }
            if (String.valueOf(failure.getSQLState()).equals("22P02")) {
                throw new RecordRefused("The record is not JSON.");
            }
            throw failure;
        }
    }
}
