package dev.plumbline.cli;

import dev.plumbline.app.audit.AuditEntry;
import dev.plumbline.app.audit.AuditLog;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.ledger.DayRange;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(name = "audit", description = "List who did what, when and why, newest first.")
final class AuditCommand implements Command {

    @Option(names = "--actor", paramLabel = "LOGIN", description = "Only this person's actions.")
    private @Nullable String actor;

    @Option(names = "--action", paramLabel = "ACTION", description = "Only this action, such as rebuild or requeue.")
    private AuditEntry.@Nullable Action action;

    @Option(names = "--account", paramLabel = "ID", description = "Only actions that touched this account.")
    private @Nullable String accountId;

    @Mixin
    private OpenPeriod period;

    @Override
    public int run(Context context) {
        DayRange days = period.days();
        var filter = new AuditLog.Filter(actor, action, accountId, days.start(), days.end());
        context.output()
                .rows(new Sheet<>(
                        "Audit",
                        AuditLog.COLUMNS,
                        context.session().get(AuditLog.class).entries(filter)));
        return Plumbline.FINE;
    }
}
