package dev.plumbline.app.tables;

import dev.plumbline.db.Problem;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.LongConsumer;

/**
 * Saves tables to files, in bounded memory. An export that fails, or is stopped through {@code Cancellation}, leaves
 * the folder as it was. Each method reports the rows written so far now and then, and returns their total.
 */
public final class Export {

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

    public static long csv(Path file, Sheet<?> sheet, LongConsumer progress) {
        var tally = new Tally(progress);
        WholeFile.write(file, out -> {
            var text = new OutputStreamWriter(out, StandardCharsets.UTF_8);
            // Without the byte order mark, Excel garbles every accented name.
            text.write('\uFEFF');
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
