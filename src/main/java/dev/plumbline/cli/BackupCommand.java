package dev.plumbline.cli;

import dev.plumbline.app.tables.Column;
import dev.plumbline.app.workspace.Backup;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(name = "backup", description = "Save the local workspace to a zip file, even while it is in use.")
final class BackupCommand implements Command {

    @Parameters(paramLabel = "FILE")
    private Path file = Path.of("");

    @Option(
            names = "--overwrite",
            description = "Replace FILE whatever it holds. Otherwise only an earlier backup of this workspace is.")
    private boolean overwrite;

    @Override
    public int run(Context context) {
        context.requireLocal("backup is for the local workspace. Back a server up with pg_dump.");
        Backup.save(context.home(), file, overwrite);
        context.output()
                .one(
                        List.of(Column.text("file", "File", Path::toString)),
                        file,
                        "Saved the workspace to " + file + ".");
        return Plumbline.FINE;
    }
}
