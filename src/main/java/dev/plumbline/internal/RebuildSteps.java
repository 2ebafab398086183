package dev.plumbline.internal;

import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import java.time.LocalDate;
import java.util.List;

/** The steps of a rebuild that has been opened, whether by the workers' schedule or by a person. */
public record RebuildSteps(Database database, long id) {

    /** The days of the period that have an entry or a summary cell. */
    public static List<LocalDate> daysWithData(Database database, LocalDate from, LocalDate to) {
        return database.read(handle -> Sql.of("SELECT unnest(plumbline.days_with_data(:from, :to))")
                .with("from", from)
                .with("to", to)
                .list(handle, LocalDate.class));
    }

    /** Runs the work, which calls {@link #rebuildDay}, and records how the rebuild ended. */
    public void run(Runnable days) {
        try {
            days.run();
        } catch (Problem problem) {
            try {
                close(problem.kind() == Problem.Kind.CANCELLED ? "cancelled" : "failed");
            } catch (Problem stillDown) {
                problem.addSuppressed(stillDown);
            }
            throw new Problem(
                    problem.kind(),
                    problem.getMessage()
                            + " The days that the rebuild reached stay repaired; run it again for the rest.",
                    problem);
        }
        close("finished");
    }

    /** Two transactions, so that the inbox rows of the first are not held while the second sums the ledger. */
    public LocalDate rebuildDay(LocalDate day) {
        for (String step : List.of("rebuild_settle", "rebuild_correct")) {
            database.execute(Sql.of("SELECT plumbline." + step + "(:id, :day)")
                    .with("id", id)
                    .with("day", day));
        }
        return day;
    }

    /** Under a cancellation of its own: a cancelled rebuild must still get to say so. */
    private void close(String status) {
        Sql closing = Sql.of("SELECT plumbline.rebuild_close(:id, :status)")
                .with("id", id)
                .with("status", status);
        new Cancellation().run(() -> database.write(closing::run));
    }
}
