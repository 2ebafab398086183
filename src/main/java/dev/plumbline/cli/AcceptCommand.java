package dev.plumbline.cli;

import dev.plumbline.app.Session;
import dev.plumbline.app.drift.Acceptances;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.tables.Column;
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

    @Option(names = "--every-summary", description = "Also take the same accounts' days in the other summaries.")
    private boolean everySummary;

    @Option(names = "--reason", paramLabel = "TEXT", required = true, description = "Why, for the audit log.")
    private String reason = "";

    @Override
    public int run(Context context) {
        DayRange days = period.days();
        Session session = context.session();
        Acceptances acceptances = session.get(Acceptances.class);
        List<SummaryCell> open =
                acceptances.preview(days, accountId, differences.filter(session.drift()), everySummary);
        if (!open.isEmpty()) {
            acceptances.accept(open, reason);
        }
        context.output()
                .one(
                        List.of(Column.<List<SummaryCell>>count("accepted", "Accepted", List::size)),
                        open,
                        "Accepted " + Output.count(open.size(), "difference") + ".");
        return Plumbline.FINE;
    }
}
