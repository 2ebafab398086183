package dev.plumbline.importer;

import dev.plumbline.importer.BadFile.Remedy;
import dev.plumbline.importer.CsvLines.Line;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Streams the rows below a file's header. */
final class UsageFile implements AutoCloseable {

    private static final Pattern TOTAL =
            Pattern.compile("(grand |sub-?)?totals?:?|sum:?|totale|totaal|ukupno|summe", Pattern.CASE_INSENSITIVE);
    private static final Pattern RULE = Pattern.compile("[-=_*\\h]*");

    private final ImportPlan plan;
    private final Header header;
    private final Mapping mapping;
    private final RowReader reader;
    private final CsvLines lines;
    private int firstWidth;
    private long totalRows;

    UsageFile(ImportPlan plan, Header header, Mapping mapping) {
        List<Field> missing = mapping.missing();
        if (!missing.isEmpty()) {
            throw new BadFile(
                    "The file has no column for "
                            + missing.stream().map(Field::key).collect(Collectors.joining(", "))
                            + (missing.contains(Field.AMOUNT) ? " (or tokens with prices). " : ". ")
                            + header.describe(),
                    Remedy.MAPPING);
        }
        this.plan = plan;
        this.header = header;
        this.mapping = mapping;
        this.reader = new RowReader(plan, header, mapping, this::survey);
        this.lines = new CsvLines(plan.file(), plan.notation().encoding(), header.separator());
    }

    /** Null after the last row. */
    @Nullable
    UsageRow next() {
        for (Line line = lines.next(); line != null; line = lines.next()) {
            if (line.number() <= header.line() || isRule(line)) {
                continue;
            }
            if (isTotal(line)) {
                totalRows++;
                continue;
            }
            requireWidth(line);
            return reader.read(line);
        }
        return null;
    }

    double fractionRead() {
        return lines.fractionRead();
    }

    /** How many rows were a spreadsheet's own sums, which are no charges. */
    long totalRows() {
        return totalRows;
    }

    private static boolean isRule(Line line) {
        return "-=_*".indexOf(firstValue(line).charAt(0)) >= 0
                && line.values().stream().allMatch(value -> RULE.matcher(value).matches());
    }

    /** An account may be called Total, but then its row has a time. */
    private boolean isTotal(Line line) {
        String first = firstValue(line);
        if ("tTsSgGuU".indexOf(first.charAt(0)) < 0 || !TOTAL.matcher(first).matches()) {
            return false;
        }
        if (plan.fixed().containsKey(Field.TIME)) {
            throw BadFile.at(
                    line.number(),
                    null,
                    "this looks like a total, which would bill the other rows twice. Delete it.",
                    Remedy.NONE);
        }
        Cell time = mapping.cell(line, Field.TIME);
        return time == null || time.text().equals(first);
    }

    private static String firstValue(Line line) {
        for (String value : line.values()) {
            String text = CsvLines.trimmed(value);
            if (!text.isEmpty()) {
                return text;
            }
        }
        throw new IllegalStateException("Line " + line.number() + " is blank");
    }

    /** One value too many usually means an unquoted decimal comma, which has moved the rest into the wrong columns. */
    private void requireWidth(Line line) {
        int width = line.values().size();
        firstWidth = firstWidth == 0 ? width : firstWidth;
        boolean fits = width >= header.namedWidth()
                && (width == firstWidth || width <= header.names().size());
        for (int extra = header.names().size(); fits && extra < width; extra++) {
            fits = line.value(extra).isEmpty();
        }
        if (!fits) {
            throw BadFile.at(
                    line.number(),
                    null,
                    "the row has " + width + (width == 1 ? " value" : " values") + ", but the header on line "
                            + header.line() + " has " + header.namedWidth() + "."
                            + (width > header.namedWidth()
                                    ? " A value that holds the separator needs quotation marks."
                                    : ""),
                    Remedy.LAYOUT);
        }
    }

    private Convention.Survey survey(List<Field> fields) {
        return visitor -> {
            try (var again = new CsvLines(plan.file(), plan.notation().encoding(), header.separator())) {
                for (Line line = again.next(); line != null; line = again.next()) {
                    if (line.number() <= header.line() || line.values().size() < header.namedWidth()) {
                        continue;
                    }
                    for (Field field : fields) {
                        Cell cell = mapping.cell(line, field);
                        if (cell != null && !visitor.test(cell)) {
                            return;
                        }
                    }
                }
            }
        };
    }

    @Override
    public void close() {
        lines.close();
    }
}
