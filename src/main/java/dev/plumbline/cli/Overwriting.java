package dev.plumbline.cli;

import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Export;
import dev.plumbline.db.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Option;

/** A command replaces an earlier export without asking, and any other file only when told to. */
final class Overwriting {

    @Option(names = "--overwrite", description = "Replace an existing file even if it is not an earlier export.")
    private boolean overwrite;

    void check(Path file, List<? extends Column<?>> columns) {
        if (!overwrite) {
            Export.requireReplaceable(file, columns);
        }
    }

    Path workbook(Path file) {
        if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".xlsx")) {
            throw Problem.badInput("End the name of " + file + " with .xlsx: it will be a workbook.");
        }
        check(file, List.of());
        return file;
    }
}
