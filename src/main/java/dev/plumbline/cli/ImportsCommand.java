package dev.plumbline.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.plumbline.app.accounts.EntryColumns;
import dev.plumbline.app.accounts.LedgerLine;
import dev.plumbline.app.imports.ImportColumns;
import dev.plumbline.app.imports.ImportRecord;
import dev.plumbline.app.imports.ImportRecord.Undoing;
import dev.plumbline.app.imports.Imports;
import dev.plumbline.app.imports.LedgerChange;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Json;
import dev.plumbline.app.tables.Sheet;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "imports",
        description = "List the imports that were made, or undo one.",
        subcommands = {
            ImportsCommand.Each.class,
            ImportsCommand.Show.class,
            ImportsCommand.Entries.class,
            ImportsCommand.Undo.class
        })
final class ImportsCommand {

    static void writeChange(LedgerChange change, JsonGenerator json) throws IOException {
        json.writeObjectFieldStart("change");
        Json.writeFields(ImportColumns.OF_CHANGE, change, json);
        Output.field(json, "amounts", Sheet.of("Amounts", ImportColumns.OF_AMOUNTS, change.amounts()));
        json.writeEndObject();
    }

    @CommandLine.Command(name = "list", description = "List each import with its files and effect, newest first.")
    static final class Each implements Command {
        @Override
        public int run(Context context) {
            Output output = context.output();
            output.rows(new Sheet<>(
                    "Imports",
                    output.format() == Output.Format.TABLE ? ImportColumns.IN_BRIEF : ImportColumns.OF_IMPORTS,
                    context.session().get(Imports.class).all()));
            return Plumbline.FINE;
        }
    }

    abstract static class OfOne implements Command {

        @Parameters(paramLabel = "ID", description = "The import's number.")
        private long id;

        abstract void run(Imports imports, ImportRecord record, Context context);

        @Override
        public int run(Context context) {
            Imports imports = context.session().get(Imports.class);
            run(imports, imports.find(id), context);
            return Plumbline.FINE;
        }
    }

    @CommandLine.Command(name = "show", description = "Show an import's files, mapping and effect on each account.")
    static final class Show extends OfOne {
        @Override
        void run(Imports imports, ImportRecord record, Context context) {
            Output output = context.output();
            var accounts = new Sheet<>("Accounts", ImportColumns.OF_SHARES, imports.accounts(record.id()));
            output.parts(
                    accounts,
                    json -> {
                        Json.writeFields(ImportColumns.OF_IMPORTS, record, json);
                        writeChange(record.change(), json);
                        Output.field(json, "rows", accounts);
                    },
                    () -> {
                        output.section(Sheet.of("Import", ImportColumns.IN_BRIEF, List.of(record)));
                        Undoing undoing = record.undoing();
                        if (undoing != null) {
                            output.line("Undone by " + undoing.actor() + " at "
                                    + undoing.at().truncatedTo(ChronoUnit.SECONDS) + ": " + undoing.reason());
                            output.line("");
                        }
                        output.section(accounts);
                        output.line(
                                record.mapping().isEmpty()
                                        ? "Release 1.0.0 made this import, and kept no mapping."
                                        : "Mapping");
                        record.mapping().lines().forEach(output::line);
                    });
        }
    }

    @CommandLine.Command(
            name = "entries",
            description = "List an import's entries, and their reversals if it was undone.")
    static final class Entries extends OfOne {
        @Override
        void run(Imports imports, ImportRecord record, Context context) {
            Column<LedgerLine> account =
                    Column.text("account", "Account id", line -> line.entry().accountId());
            List<Column<LedgerLine>> others = context.output().format() == Output.Format.TABLE
                    ? List.of(
                            EntryColumns.ID,
                            EntryColumns.TIME,
                            EntryColumns.KIND,
                            EntryColumns.MODEL,
                            EntryColumns.AMOUNT,
                            EntryColumns.CURRENCY)
                    : EntryColumns.ALL;
            context.output()
                    .rows(new Sheet<>(
                            "Entries",
                            Stream.concat(Stream.of(account), others.stream()).toList(),
                            imports.entries(record.id())));
        }
    }

    @CommandLine.Command(name = "undo", description = "Append a reversal of each of an import's entries.")
    static final class Undo extends OfOne {

        @Mixin
        private ReasonOrDryRun intent;

        @Override
        void run(Imports imports, ImportRecord record, Context context) {
            intent.check();

            Imports.Undo undo = imports.previewUndo(record.id());
            if (!intent.dryRun) {
                imports.undo(undo, intent.reason);
            }
            Output output = context.output();
            if (output.format() == Output.Format.JSON) {
                output.object(json -> {
                    json.writeNumberField("import", record.id());
                    json.writeBooleanField("undone", !intent.dryRun);
                    writeChange(undo.change(), json);
                });
            } else {
                output.one(
                        ImportColumns.OF_CHANGE,
                        undo.change(),
                        intent.dryRun
                                ? "The ledger would get " + undo.change().inWords() + ". Nothing was changed."
                                : "Undid import " + record.id() + ". The ledger got "
                                        + undo.change().inWords() + ".");
            }
            if (!undo.warning().isEmpty()) {
                context.tell(undo.warning());
            }
        }
    }
}
