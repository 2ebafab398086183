package dev.plumbline.app.outside;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.drift.Comparison;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.tables.WholeFile;
import dev.plumbline.app.text.Words;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Dimension;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the SQL that would make a source's summaries equal its authoritative ledger. Plumbline never runs it. */
public final class RepairScripts implements UseCase {
    private static final Words WORDS = Words.of(RepairScripts.class);
    private static final int MOST_DIFFERENCES = 100_000;

    /**
     * A script, for a person to review and run.
     *
     * @param changes how many rows it would change or add
     * @param leftOut a sentence for each reason why some differences are not in it
     */
    public record Script(String text, int changes, List<String> leftOut) {
        public String summary() {
            return WORDS.get(changes == 0 && leftOut.isEmpty() ? "none" : "summary", changes);
        }

        public long save(Path file) {
            WholeFile.write(file, out -> out.write(text.getBytes(UTF_8)));
            return changes;
        }
    }

    /** Why a difference gets no statement. */
    enum Obstacle {
        OPEN_DAY,
        OPEN_MESSAGE,
        UNPLACED_MESSAGE,
        UNUSABLE,
        VIEW,
        FINER_ROWS,
        SEVERAL_ROWS,
        CANNOT_INSERT,
        DOES_NOT_FIT
    }

    private final Database database;
    private final String title;
    private final OutsideSource source;

    RepairScripts(Database database, String title, OutsideSource source) {
        this.database = database;
        this.title = title;
        this.source = source;
    }

    /** From one snapshot. */
    public Script write(DayRange period, @Nullable String accountId) {
        return database.read(handle -> {
            if (accountId != null && source.account(accountId, period).isEmpty()) {
                throw Problem.badInput("There is no account " + accountId + ".");
            }
            OutsideCells cells = source.cells();
            Comparison comparison = cells.read(handle, period, accountId, false);
            if (comparison.differences().size() > MOST_DIFFERENCES) {
                throw Problem.badInput(WORDS.get("tooMany", MOST_DIFFERENCES));
            }
            var statements = new ArrayList<String>();
            var obstacles = new EnumMap<Obstacle, Integer>(Obstacle.class);
            for (SummaryTable summary : finestOfEachTable(cells.source())) {
                List<SummaryCell> differing = comparison.differences().stream()
                        .filter(cell -> cell.summaryType().equals(summary.definition()))
                        .toList();
                if (!differing.isEmpty()) {
                    new SummaryRepair(handle, cells, summary, period, differing)
                            .write(statements::add, why -> obstacles.merge(why, 1, Integer::sum));
                }
            }
            var leftOut = new ArrayList<String>();
            obstacles.forEach((why, count) -> leftOut.add(WORDS.get("leftOut", count, WORDS.name("obstacle", why))));
            source.notCovered(period, accountId)
                    .ifPresent(days -> leftOut.add(WORDS.get("notCovered", days.toString())));
            var heading = new ArrayList<>(List.of(
                    WORDS.get(
                            "heading",
                            title,
                            period.toString(),
                            source.dayZone().getId(),
                            database.now().truncatedTo(ChronoUnit.SECONDS).toString()),
                    WORDS.get("guarded")));
            if (cells.open().messages().isEmpty()) {
                heading.add(WORDS.get("noMessages"));
            }
            heading.addAll(leftOut);
            String text = heading.stream().map(RepairScripts::comment).collect(joining())
                    + (statements.isEmpty()
                            ? ""
                            : "\nSET client_encoding = 'UTF8';\nBEGIN;\n\n" + String.join("\n", statements)
                                    + "\nCOMMIT;\n");
            return new Script(text, statements.size(), leftOut);
        });
    }

    /** A table that is listed by account and again by a label is repaired once, by the label. */
    private static Collection<SummaryTable> finestOfEachTable(CheckedMapping source) {
        return source.summaries().stream()
                .collect(toMap(
                        summary -> summary.side().table().from(),
                        summary -> summary,
                        (one, other) -> one.definition().dimension() == Dimension.NONE ? other : one,
                        LinkedHashMap::new))
                .values();
    }

    /** A line break in a customer's name must not end the comment. */
    static String comment(String text) {
        return "-- " + text.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", " ") + "\n";
    }
}
