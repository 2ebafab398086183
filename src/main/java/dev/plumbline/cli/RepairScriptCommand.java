package dev.plumbline.cli;

import dev.plumbline.app.outside.RepairScripts;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Json;
import dev.plumbline.app.tables.Sheet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "repair-script",
        description = {
            "Print the SQL that would make an outside source's summaries equal its ledger. It runs nothing.",
            "Exits with 1 if some differences are left out of it."
        })
final class RepairScriptCommand implements Command {
    private static final List<Column<RepairScripts.Script>> COLUMNS = List.of(
            Column.count("changes", "Changes", RepairScripts.Script::changes),
            Column.text("leftOut", "Left out", script -> String.join(" ", script.leftOut())),
            Column.text("script", "Script", RepairScripts.Script::text));

    @Mixin
    private Period period;

    @Option(names = "--account", paramLabel = "ID", description = "Repair this account alone.")
    private @Nullable String accountId;

    @Override
    public int run(Context context) {
        RepairScripts.Script script = context.session().get(RepairScripts.class).write(period.days(), accountId);
        Output output = context.output();
        output.parts(
                Sheet.of("Script", COLUMNS, List.of(script)),
                json -> Json.writeFields(COLUMNS, script, json),
                () -> script.text().lines().forEach(output::line));
        context.tell(script.summary());
        script.leftOut().forEach(context::tell);
        return script.leftOut().isEmpty() ? Plumbline.FINE : Plumbline.NEEDS_ATTENTION;
    }
}
