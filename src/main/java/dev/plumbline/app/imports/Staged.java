package dev.plumbline.app.imports;

import dev.plumbline.app.imports.BadFile.Advice;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Kind;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the rows in {@code staged_row}.
 *
 * @param mapping the first file's; the others have the same fields
 * @param content the sum of the rows' text digests
 * @param precisions for each file, the unit of time that a row stands for
 * @param totalRows how many rows were left out as a spreadsheet's own sums
 */
record Staged(
        ImportPlan plan,
        FileMapping mapping,
        long rows,
        long content,
        Set<Kind> kinds,
        List<ChronoUnit> precisions,
        ZoneId zone,
        long totalRows,
        long emptyPeriods) {

    boolean hasIds() {
        return mapping.has(Field.ID);
    }

    /** The token columns that the files have. A missing column means unknown, not zero. */
    List<String> tokenColumns() {
        return Stream.of(Field.values())
                .filter(field -> field.countsTokens() && mapping.has(field))
                .map(Field::key)
                .toList();
    }

    /**
     * The kinds of entry that the files can replace: those of their rows or, with a kind column, also any but top-ups.
     */
    List<String> comparedKinds() {
        boolean anyKind = !mapping.columns(Field.KIND).isEmpty();
        return Stream.of(Kind.values())
                .filter(kind -> kinds.contains(kind) || (anyKind && kind != Kind.TOP_UP))
                .map(Kind::key)
                .toList();
    }

    /** The unit by PostgreSQL's name for it. */
    static String sqlName(ChronoUnit unit) {
        return switch (unit) {
            case MONTHS -> "month";
            case DAYS -> "day";
            case HOURS -> "hour";
            case MINUTES -> "minute";
            case SECONDS -> "second";
            case MILLIS -> "millisecond";
            default -> "microsecond";
        };
    }

    /** Binds how this import describes itself, both to compare it with earlier ones and to record it. */
    Sql describedIn(Sql statement) {
        Preset preset = mapping.preset();
        // PostgreSQL reads an offset's sign as POSIX does, which is the other way round.
        String sqlZone = zone.normalized() instanceof ZoneOffset offset
                ? "UTC"
                        + ZoneOffset.ofTotalSeconds(-offset.getTotalSeconds())
                                .getId()
                                .replace("Z", "")
                : zone.getId();
        return statement
                .with("files", plan.fileNames())
                .with("rows", rows)
                .with("mapping", mapping.describe())
                .with("provider", preset.provider())
                .with("has_ids", hasIds())
                .with("signs_defined", preset.signsDefined())
                .with("unit", sqlName(Collections.min(precisions)))
                .with("zone", sqlZone)
                .with("content", content)
                .with("kinds", kinds.stream().map(Kind::key).toList())
                .with(
                        "account",
                        mapping.options().text(Option.SET, Field.ACCOUNT.key()).orElse(null))
                .with(
                        "time",
                        mapping.options().text(Option.SET, Field.TIME.key()).orElse(null));
    }

    /** For a result row with the columns file and line. */
    BadFile refusal(Row row, @Nullable Field field, String cause, Advice advice) {
        return BadFile.at(
                        row.number("line"),
                        field == null ? null : mapping.columnNames().get(field),
                        cause,
                        advice)
                .in(plan, row.integer("file"));
    }
}
