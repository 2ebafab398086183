package dev.plumbline.cli;

import dev.plumbline.app.mapping.Draft;
import dev.plumbline.app.mapping.Mappings;
import dev.plumbline.db.Problem;
import picocli.CommandLine;

@CommandLine.Command(
        name = "mapping",
        description = "Print a proposed mapping of a third party's tables, to review and use as --source.")
final class MappingCommand implements Command {
    @Override
    public int run(Context context) {
        Draft draft = Mappings.of(
                        context.server()
                                .orElseThrow(() -> Problem.badInput("Name the database with --db or --profile.")),
                        context::home)
                .propose()
                .draft();
        if (draft.parts().isEmpty()) {
            throw Problem.badInput(
                    "No table that this login may read has the usual names of a ledger, a summary or a queue. Choose them in the console, under Connections.");
        }
        draft.text().lines().forEach(context.output()::line);
        context.tell(
                "This is proposed from names and sample rows. Check it, and above all the currency and the unit of each amount.");
        draft.lack().ifPresent(context::tell);
        return draft.lack().isEmpty() ? Plumbline.FINE : Plumbline.NEEDS_ATTENTION;
    }
}
