package dev.plumbline.cli;

import dev.plumbline.app.Capabilities;
import dev.plumbline.app.Migrations;
import dev.plumbline.app.tables.Column;
import dev.plumbline.db.Problem;
import java.util.List;
import picocli.CommandLine;

@CommandLine.Command(name = "migrate", description = "Create or upgrade the schema and the four roles.")
final class MigrateCommand implements Command {

    private static final List<Column<Integer>> COLUMNS = List.of(
            Column.count("applied", "Applied", applied -> applied),
            Column.count("version", "Version", applied -> Migrations.VERSION));

    @Override
    public int run(Context context) {
        if (context.source().isPresent()) {
            throw Problem.badInput(Capabilities.READ_ONLY);
        }
        int applied =
                context.server().map(Migrations::ofServer).orElseGet(() -> Migrations.ofWorkspace(context.home()));
        String sentence = applied == 0 ? "The schema is already at version " : "The schema is now at version ";
        context.output().one(COLUMNS, applied, sentence + Migrations.VERSION + ".");
        return Plumbline.FINE;
    }
}
