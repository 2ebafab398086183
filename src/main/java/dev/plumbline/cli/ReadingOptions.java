package dev.plumbline.cli;

import dev.plumbline.app.imports.Option;
import dev.plumbline.app.imports.Options;
import dev.plumbline.db.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The options that say how a file is read. */
final class ReadingOptions {

    @CommandLine.Option(
            names = "--map",
            paramLabel = "FIELD=COLUMN",
            description = "The column that holds a field; FIELD= for none.")
    private List<String> columns = new ArrayList<>();

    @CommandLine.Option(
            names = "--set",
            paramLabel = "FIELD=VALUE",
            description = "One value for all rows. MODEL:FIELD=VALUE sets one model's price.")
    private List<String> fixed = new ArrayList<>();

    @CommandLine.Option(
            names = "--default",
            paramLabel = "FIELD=VALUE",
            description = "The value of rows in which a field is empty.")
    private List<String> defaults = new ArrayList<>();

    @CommandLine.Option(
            names = "--word",
            paramLabel = "FIELD:WORD=VALUE",
            description = "What a word stands for, as in amount:Included=0.")
    private List<String> words = new ArrayList<>();

    @CommandLine.Option(
            names = "--included",
            paramLabel = "COLUMN[=no]",
            description = "Cached or reasoning tokens that the input or output column counts too.")
    private List<String> included = new ArrayList<>();

    @CommandLine.Option(
            names = "--ignore",
            paramLabel = "COLUMN",
            description = "A column that is neither billed nor compared.")
    private List<String> ignored = new ArrayList<>();

    @CommandLine.Option(names = "--id-prefix", paramLabel = "TEXT", description = "Put before each id of this file.")
    private @Nullable String idPrefix;

    @CommandLine.Option(
            names = "--flip",
            paramLabel = "payments|all",
            description = "Reverse the sign of top-ups, credits and refunds, or of all amounts.")
    private @Nullable String flip;

    @CommandLine.Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "The zone of times that have none. Default: UTC.")
    private @Nullable String zone;

    @CommandLine.Option(
            names = "--period-end",
            paramLabel = "COLUMN",
            description = "Where the hour, day or month that a row sums up ends.")
    private @Nullable String periodEnd;

    @CommandLine.Option(names = "--decimal", paramLabel = "point|comma", description = "Where no number shows it.")
    private @Nullable String decimal;

    @CommandLine.Option(names = "--date-order", paramLabel = "dmy|mdy|ymd", description = "Where no date shows it.")
    private @Nullable String dateOrder;

    @CommandLine.Option(names = "--separator", paramLabel = "CHARACTER", description = "One character, or tab.")
    private @Nullable String separator;

    @CommandLine.Option(names = "--header-line", paramLabel = "N", description = "The line that names the columns.")
    private @Nullable String headerLine;

    @CommandLine.Option(names = "--sheet", paramLabel = "NAME", description = "The workbook's sheet to read.")
    private @Nullable String sheet;

    @CommandLine.Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "Such as windows-1252. Default: UTF-8.")
    private @Nullable String encoding;

    Options all() {
        Options all = Options.NONE;
        all = plus(all, Option.ID_PREFIX, idPrefix);
        all = plus(all, Option.FLIP, flip);
        all = plus(all, Option.ZONE, zone);
        all = plus(all, Option.PERIOD_END, periodEnd);
        all = plus(all, Option.DECIMAL, decimal);
        all = plus(all, Option.DATE_ORDER, dateOrder);
        all = plus(all, Option.SEPARATOR, separator);
        all = plus(all, Option.HEADER_LINE, headerLine);
        all = plus(all, Option.SHEET, sheet);
        all = plus(all, Option.ENCODING, encoding);
        all = plus(all, Option.MAP, columns.stream());
        all = plus(all, Option.SET, fixed.stream());
        all = plus(all, Option.DEFAULT, defaults.stream());
        all = plus(all, Option.WORD, words.stream());
        all = plus(
                all, Option.INCLUDED, included.stream().map(column -> column.contains("=") ? column : column + "=yes"));
        for (String column : ignored) {
            all = all.with(Option.IGNORE, column, "yes");
        }
        return all;
    }

    private static Options plus(Options before, Option option, @Nullable String value) {
        return value == null ? before : before.with(option, value);
    }

    private static Options plus(Options before, Option option, Stream<String> pairs) {
        Options all = before;
        for (String pair : pairs.toList()) {
            String[] parts = pair.split("=", 2);
            if (parts.length < 2) {
                throw Problem.badInput("--" + option.key() + " " + pair + " has no = before its value.");
            }
            Options more = all.with(option, parts[0], parts[1]);
            if (more.values().size() == all.values().size()) {
                throw Problem.badInput("--" + option.key() + " is given twice for " + parts[0] + ".");
            }
            all = more;
        }
        return all;
    }
}
