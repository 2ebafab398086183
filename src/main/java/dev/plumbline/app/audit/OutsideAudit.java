package dev.plumbline.app.audit;

import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import java.util.List;

/** Records here what is done in a third party's database, where nothing may be installed. */
public record OutsideAudit(Database database, Login login) implements UseCase {
    /** Returns the audit id, once the row is committed. */
    public long begin(String source, String reason, List<String> groups, List<String> keys) {
        login.require(Permission.ACT_ON_DEAD_LETTERS);
        return AuditedAction.run(
                database,
                Sql.of(
                                "SELECT plumbline.begin_outside_requeue(:source, :reason, CAST(:groups AS text[]), CAST(:keys AS text[]))")
                        .with("source", source)
                        .with("reason", reason)
                        .with("groups", groups)
                        .with("keys", keys)::number);
    }

    /** False if the action has an outcome already, or is another login's. */
    public boolean finish(long id, String outcome) {
        return database.write(handle -> Sql.of("SELECT plumbline.finish_outside_requeue(:id, :outcome)")
                .with("id", id)
                .with("outcome", outcome)
                .one(handle, Boolean.class));
    }
}
