package dev.plumbline.cli;

import dev.plumbline.app.Session;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.tables.Column;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.DayRange;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "accept",
        description = {
            "Accept open differences as they are.",
            "Takes those that `drift` lists with the same options. Each stays listed, and reopens if it changes."
        })
final class AcceptCommand implements Command {

    @Mixin
    private Period period;

    @Option(names = "--account", paramLabel = "ID", description = "Only this account.")
    private @Nullable String accountId;

    @Mixin
    private DifferenceOptions differences;

    @Option(names = "--reason", paramLabel = "TEXT", required = true, description = "Why, for the audit log.")
    private String reason = "";

    @Override
    public int run(Context context) {
        DayRange days = period.days();
        try (Session session = context.session()) {
            session.login().require(Permission.ACCEPT_DRIFT);
            DriftReport report = session.drift().report(days, accountId);
            if (report.unlisted() > 0) {
                throw Problem.badInput("The period has too many differences to accept at once. Choose a shorter one.");
            }
            List<SummaryCell> open = report.differences().stream()
                    .filter(differences.filter(session.books()))
                    .filter(cell -> cell.outlook().alarms())
                    .toList();
            if (!open.isEmpty()) {
                session.requireOperations().repairs().accept(open, reason);
            }
            context.output()
                    .one(
                            List.of(Column.<List<SummaryCell>>count("accepted", "Accepted", List::size)),
                            open,
                            "Accepted " + Output.count(open.size(), "difference") + ".");
            return Plumbline.FINE;
        }
    }
}
