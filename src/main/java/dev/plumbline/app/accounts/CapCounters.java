package dev.plumbline.app.accounts;

import dev.plumbline.app.audit.AuditedAction;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Sql;
import java.time.YearMonth;
import java.util.Optional;

/** Sets a wrong cap counter right. No rebuild does that, because the counter decides who may spend. */
public record CapCounters(Database database, Login login) implements UseCase {

    public Optional<String> denial() {
        return login.denial(Permission.RECOUNT_CAP_COUNTER);
    }

    /** Makes the month's counter equal to that month's usage in the ledger. */
    public void recount(String accountId, YearMonth month, String reason) {
        login.require(Permission.RECOUNT_CAP_COUNTER);
        AuditedAction.run(
                database,
                Sql.of("SELECT plumbline.recount_budget(:account, :month, :reason)")
                        .with("account", accountId)
                        .with("month", month.atDay(1))
                        .with("reason", reason)::number);
    }
}
