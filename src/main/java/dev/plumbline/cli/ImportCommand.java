package dev.plumbline.cli;

import dev.plumbline.audit.Permission;
import dev.plumbline.db.Problem;
import dev.plumbline.export.Column;
import dev.plumbline.importer.Field;
import dev.plumbline.importer.ImportPlan;
import dev.plumbline.importer.ImportPlan.OnRevision;
import dev.plumbline.importer.ImportProgress;
import dev.plumbline.importer.ImportResult;
import dev.plumbline.importer.Importer;
import dev.plumbline.importer.Notation;
import dev.plumbline.importer.Notation.DateOrder;
import dev.plumbline.importer.Notation.DecimalMark;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "import",
        description = "Append a CSV usage file's new rows to the ledger: all of them, or none if one is bad.",
        footer = {
            "",
            "Fields: id account account_name email tenant time kind amount currency model feature api_key"
                    + " input_tokens output_tokens input_price output_price.",
            "Required: account, time, currency, and either amount or tokens with their prices per million."
                    + " A column named like a field needs no --map, nor does a FOCUS file."
        })
final class ImportCommand implements Command {

    private static final int ROWS_PER_REPORT = 200_000;

    @Parameters(paramLabel = "FILE")
    private Path file = Path.of("");

    @Option(
            names = "--map",
            paramLabel = "FIELD=COLUMN",
            description = "The column that holds a field; FIELD= for none.")
    private List<String> columns = new ArrayList<>();

    @Option(names = "--set", paramLabel = "FIELD=VALUE", description = "One value for all rows.")
    private List<String> fixed = new ArrayList<>();

    @Option(names = "--dry-run", description = "Give the counts and errors, and write nothing.")
    private boolean dryRun;

    @Option(
            names = "--revised",
            paramLabel = "CHOICE",
            description = "For rows that the ledger has with other figures: refuse (default), correct (append the"
                    + " difference), restore (the same, even back to earlier figures), keep (leave them out) or"
                    + " separate (with no ids: add them as other calls).")
    private OnRevision onRevision = OnRevision.REFUSE;

    @Option(names = "--id-prefix", paramLabel = "TEXT", description = "Put before each id of this file.")
    private String idPrefix = "";

    @Option(names = "--decimal", paramLabel = "point|comma", description = "Where no number shows it.")
    private @Nullable DecimalMark decimalMark;

    @Option(names = "--date-order", paramLabel = "dmy|mdy|ymd", description = "Where no date shows it.")
    private @Nullable DateOrder dateOrder;

    @Option(names = "--separator", paramLabel = "CHARACTER", description = "One character, or tab.")
    private @Nullable String separator;

    @Option(names = "--header-line", paramLabel = "N", description = "The line that names the columns.")
    private @Nullable Integer headerLine;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as windows-1252. Default: UTF-8.")
    private String encoding = StandardCharsets.UTF_8.name();

    @Override
    public int run(Context context) {
        var plan = new ImportPlan(
                file,
                byField("--map", columns),
                byField("--set", fixed),
                new Notation(charset(), separator(), headerLine, decimalMark, dateOrder),
                idPrefix,
                onRevision);
        Consumer<ImportProgress> progress = now -> report(now, context);
        ImportResult result;
        try (var session = context.session()) {
            session.login().require(Permission.IMPORT);
            Importer importer = session.requireOperations().importer();
            result = dryRun ? importer.dryRun(plan, progress) : importer.run(plan, progress);
        }
        context.output().one(counts(), result, sentence(result));
        if (result.totalRows() > 0) {
            context.tell("Left out " + counted(result.totalRows(), "row") + " that only held a total.");
        }
        if (result.outdated() > 0) {
            context.tell("The figures of " + counted(result.outdated(), "row") + " have since been corrected, and the"
                    + " corrections stay. If this file is in fact the latest, add --revised restore.");
        }
        return Plumbline.FINE;
    }

    private static Map<Field, String> byField(String option, List<String> pairs) {
        Map<Field, String> values = new EnumMap<>(Field.class);
        for (String pair : pairs) {
            String[] parts = pair.split("=", 2);
            if (parts.length < 2) {
                throw Problem.badInput(option + " " + pair + " has no = after the field's name.");
            }
            if (values.put(Field.named(parts[0]), parts[1]) != null) {
                throw Problem.badInput(option + " is given twice for " + parts[0] + ".");
            }
        }
        return values;
    }

    private Charset charset() {
        try {
            return Charset.forName(encoding);
        } catch (IllegalArgumentException unknown) {
            throw Problem.badInput("There is no encoding named " + encoding + ". Try UTF-8 or windows-1252.");
        }
    }

    private @Nullable Character separator() {
        if (separator == null) {
            return null;
        }
        String character = separator.equalsIgnoreCase("tab") || separator.equals("\\t") ? "\t" : separator;
        if (character.length() != 1) {
            throw Problem.badInput("--separator takes one character, or the word tab.");
        }
        return character.charAt(0);
    }

    /** A small file is done before anyone could read its progress. */
    private static void report(ImportProgress now, Context context) {
        if (now.step() == ImportProgress.Step.READING && now.rows() % ROWS_PER_REPORT == 0) {
            context.tell("Read " + counted(now.rows(), "row") + " (" + (int) (100 * now.fraction()) + "%)");
        } else if (now.step() != ImportProgress.Step.READING && now.rows() >= ROWS_PER_REPORT) {
            context.tell(now.step() == ImportProgress.Step.COMPARING ? "Comparing with the ledger" : "Appending");
        }
    }

    /** The counts of revised rows belong to the option that lets there be any. */
    private List<Column<ImportResult>> counts() {
        List<Column<ImportResult>> counts = new ArrayList<>(List.of(
                Column.count("read", "Read", ImportResult::read),
                Column.count("added", "Added", ImportResult::added),
                Column.count("duplicates", "Duplicates", ImportResult::duplicates)));
        if (onRevision != OnRevision.REFUSE) {
            counts.add(Column.count("corrected", "Corrected", ImportResult::corrected));
            counts.add(Column.count("kept", "Kept", ImportResult::kept));
        }
        return counts;
    }

    private String sentence(ImportResult result) {
        String totals = result.totals().stream().map(Object::toString).collect(Collectors.joining(" and "));
        return "Read " + counted(result.read(), "row")
                + (result.period() == null ? "" : " of " + result.period() + " (UTC), " + totals + " in all")
                + ": " + number(result.added()) + (dryRun ? " to add, " : " added, ")
                + counted(result.duplicates(), "duplicate")
                + (result.corrected() == 0
                        ? ""
                        : ", " + number(result.corrected()) + (dryRun ? " to correct" : " corrected"))
                + (result.kept() == 0 ? "" : ", " + number(result.kept()) + " revised and left out")
                + (dryRun ? ". Nothing was written." : ".");
    }

    private static String counted(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    private static String number(long count) {
        return String.format(Locale.ENGLISH, "%,d", count);
    }
}
