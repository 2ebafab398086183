package dev.plumbline.cli;

import dev.plumbline.app.tables.Column;
import dev.plumbline.app.workspace.Backup;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "restore",
        description = "Make a backup the local workspace. The data that it replaces is set aside.")
final class RestoreCommand implements Command {

    private static final List<Column<Optional<String>>> COLUMNS =
            List.of(Column.text("replaced", "Replaced", kept -> kept.orElse(null)));

    @Parameters(paramLabel = "FILE")
    private Path file = Path.of("");

    @Override
    public int run(Context context) {
        context.requireLocal("restore is for the local workspace. Restore a server with pg_restore.");
        Optional<String> kept = Backup.restore(context.home(), file).map(Path::toString);
        String aside = kept.map(folder -> " The data that it replaced is in " + folder + ".")
                .orElse("");
        context.output().one(COLUMNS, kept, "Restored the workspace from " + file + "." + aside);
        return Plumbline.FINE;
    }
}
