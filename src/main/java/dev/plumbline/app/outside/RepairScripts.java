package dev.plumbline.app.outside;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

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
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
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
        UNREADABLE_ROWS,
        HIDDEN_ROWS,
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
            Consumer<Obstacle> leaveOut = why -> obstacles.merge(why, 1, Integer::sum);
            for (List<SummaryTable> listings : byTable(cells.source())) {
                // A table that is listed by account and again by labels is repaired once, by the first label.
                SummaryTable finest = listings.get(
                        listings.size() > 1 && listings.get(0).definition().dimension() == Dimension.NONE ? 1 : 0);
                List<SummaryCell> differing = differencesIn(finest, comparison);
                if (!differing.isEmpty()) {
                    new SummaryRepair(handle, cells, finest, period, differing).write(statements::add, leaveOut);
                }
                Set<List<Object>> dealtWith =
                        differing.stream().map(SummaryRepair::accountDay).collect(Collectors.toSet());
                listings.stream()
                        .flatMap(other -> differencesIn(other, comparison).stream())
                        .filter(cell -> !dealtWith.contains(SummaryRepair.accountDay(cell)))
                        .forEach(cell -> leaveOut.accept(Obstacle.FINER_ROWS));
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
            if (!cells.open().messages().knowsWhichAreOpen()) {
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

    private static Collection<List<SummaryTable>> byTable(CheckedMapping source) {
        return source.summaries().stream()
                .collect(groupingBy(summary -> summary.side().table().from(), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private static List<SummaryCell> differencesIn(SummaryTable summary, Comparison comparison) {
        return comparison.differences().stream()
                .filter(cell -> cell.summaryType().equals(summary.definition()))
                .toList();
    }

    /** A line break in a customer's name must not end the comment. */
    static String comment(String text) {
        return "-- " + text.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", " ") + "\n";
    }
}
