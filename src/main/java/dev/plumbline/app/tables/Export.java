package dev.plumbline.app.tables;

import dev.plumbline.db.Problem;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;

/**
 * Saves tables to files, in bounded memory. An export that fails, or is stopped through {@code Cancellation}, leaves
 * the folder as it was. Each method reports the rows written so far now and then, and returns their total.
 */
public final class Export {

    /** Without it, Excel garbles every accented name. */
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private Export() {}

    /** Writes CSV or a workbook, as the file's name says. */
    public static long toFile(Path file, Sheet<?> sheet, LongConsumer progress) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".xlsx")) {
            return workbook(file, List.of(sheet), progress);
        }
        if (name.endsWith(".csv")) {
            return csv(file, sheet, progress);
        }
        throw Problem.badInput("End the name of " + file + " with .csv or .xlsx, to choose its format.");
    }

    /**
     * For a command, where no file dialog asks first. Fails if the file holds anything but an earlier export: a workbook
     * that Plumbline wrote and no spreadsheet has saved since, or a CSV file that starts with these columns.
     */
    public static void requireReplaceable(Path file, List<? extends Column<?>> columns) {
        Path target = file.toAbsolutePath();
        try {
            if (Files.isRegularFile(target)
                    && Files.size(target) > 0
                    && !Xlsx.isOwn(target)
                    && !startsWith(target, columns)) {
                throw Problem.badInput(
                        file + " exists, and is not an earlier export. Choose another name, or give --overwrite.");
            }
        } catch (IOException failure) {
            throw new Problem(
                    Problem.Kind.BAD_INPUT,
                    file + " exists, and cannot be read. Choose another name, or give --overwrite.",
                    failure);
        }
    }

    private static boolean startsWith(Path file, List<? extends Column<?>> columns) throws IOException {
        byte[] header = columns.stream()
                .map(Column::key)
                .collect(Collectors.joining(",", BYTE_ORDER_MARK, "\n"))
                .getBytes(StandardCharsets.UTF_8);
        try (var in = Files.newInputStream(file)) {
            return Arrays.equals(in.readNBytes(header.length), header);
        }
    }

    public static long csv(Path file, Sheet<?> sheet, LongConsumer progress) {
        var tally = new Tally(progress);
        WholeFile.write(file, out -> {
            var text = new OutputStreamWriter(out, StandardCharsets.UTF_8);
            text.write(BYTE_ORDER_MARK);
            Csv.write(sheet, text, tally::count);
        });
        return tally.finish();
    }

    /** Call this inside {@code Database.inOneSnapshot} where the sections must agree with each other. */
    public static long workbook(Path file, List<? extends WorkbookTab> sections, LongConsumer progress) {
        var tally = new Tally(progress);
        WholeFile.write(file, out -> Xlsx.write(sections, out, Xlsx.EXCEL_ROWS, tally::count));
        return tally.finish();
    }

    private static final class Tally {
        private static final int ROWS_PER_REPORT = 1_000;

        private final LongConsumer progress;
        private long rows;

        Tally(LongConsumer progress) {
            this.progress = progress;
        }

        void count() {
            if (++rows % ROWS_PER_REPORT == 0) {
                progress.accept(rows);
            }
        }

        long finish() {
            progress.accept(rows);
            return rows;
        }
    }
}
