package dev.plumbline.app.imports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.imports.Conflict.Choice;
import dev.plumbline.app.imports.ImportPlan.OnRevision;
import dev.plumbline.app.imports.ImportResult.Note;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.testing.TestDatabase;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Cuts a known set of calls into exports that overlap, come in parts, are restated, are mapped in other ways and have
 * been through a spreadsheet. After each one the ledger must hold every call once, at once or by the fitting choice.
 */
class OverlappingExportsTest {

    @AutoClose
    private static final TestDatabase DATABASE = TestDatabase.migrated();

    private static final Importer IMPORTER = new Importer(DATABASE.as("plumbline_service"));
    private static final Instant START = Instant.parse("2025-03-01T00:00:00Z");
    private static final Set<OnRevision> CHOSEN = EnumSet.noneOf(OnRevision.class);

    record Call(int number, String account, Instant time, int cents, boolean revisedLater) {
        int cents(boolean restated) {
            return restated && revisedLater ? cents + 10_000 : cents;
        }
    }

    record Writing(boolean ids, boolean model, ChronoUnit precision, boolean roundedAmounts) {
        boolean damaged() {
            return precision != ChronoUnit.MILLIS || roundedAmounts;
        }
    }

    @TempDir
    Path folder;

    private final Map<Call, Integer> billed = new HashMap<>();
    private final Set<Writing> writings = new HashSet<>();
    private final List<String> story = new ArrayList<>();
    private Random random;
    private String prefix;

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("seeds", 40));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyCallIsBilledOnce(long seed) throws IOException {
        random = new Random(seed);
        prefix = "seed" + seed + "-";
        List<Call> calls = calls();
        Writing usual = writing();
        for (int export = 0; export < 4; export++) {
            Writing writing = random.nextBoolean() ? usual : writing();
            boolean restated = random.nextInt(4) == 0;
            List<Call> rows = window(calls);
            rows = restated || sharesAnEdge(rows, writing) ? wholeDays(calls, rows) : rows;
            // Only the last export withdraws a call: an older one that still had it could not be told from a newer one.
            if (restated && export == 3) {
                withdrawOne(rows);
            }
            importExport(rows, writing, restated);
        }
    }

    @AfterAll
    static void everyChoiceWasNeeded() {
        assertThat(CHOSEN).contains(OnRevision.CORRECT, OnRevision.REPLACE, OnRevision.SEPARATE, OnRevision.KEEP);
    }

    /** They crowd into a few minutes of three days, so that cut times collide. */
    private List<Call> calls() {
        List<Call> calls = new ArrayList<>();
        for (int number = 0; number < 18; number++) {
            Instant time =
                    START.plus(random.nextInt(3), ChronoUnit.DAYS).plusMillis(36_000_000 + random.nextInt(150_000));
            calls.add(new Call(number, prefix + random.nextInt(2), time, 100 + 7 * number, random.nextInt(3) == 0));
        }
        calls.sort(Comparator.comparing(Call::time));
        return calls;
    }

    private Writing writing() {
        List<ChronoUnit> cuts = List.of(ChronoUnit.SECONDS, ChronoUnit.MINUTES, ChronoUnit.DAYS);
        boolean damaged = random.nextInt(3) == 0;
        return new Writing(
                random.nextInt(3) == 0,
                random.nextInt(4) > 0,
                damaged ? cuts.get(random.nextInt(3)) : ChronoUnit.MILLIS,
                damaged && random.nextBoolean());
    }

    private List<Call> window(List<Call> calls) {
        int first = random.nextInt(calls.size() - 3);
        return new ArrayList<>(calls.subList(first, first + 3 + random.nextInt(calls.size() - first - 2)));
    }

    private List<Call> wholeDays(List<Call> calls, List<Call> window) {
        var days = new DayRange(
                DayRange.dayOf(window.get(0).time()),
                DayRange.dayOf(window.get(window.size() - 1).time()));
        return new ArrayList<>(calls.stream()
                .filter(call -> days.contains(DayRange.dayOf(call.time())))
                .toList());
    }

    /**
     * Whether one export ends and the next begins within one cut time, each with a call there that the other lacks.
     * Nobody could tell that from a revised call, and ImporterTest holds that it is then left out and counted.
     */
    private boolean sharesAnEdge(List<Call> rows, Writing writing) {
        ChronoUnit coarsest = Stream.concat(writings.stream(), Stream.of(writing))
                .map(Writing::precision)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        return billed.keySet().stream()
                .filter(held -> !rows.contains(held))
                .anyMatch(held -> rows.stream()
                        .anyMatch(row -> !billed.containsKey(row)
                                && row.account().equals(held.account())
                                && row.time()
                                        .truncatedTo(coarsest)
                                        .equals(held.time().truncatedTo(coarsest))));
    }

    private void withdrawOne(List<Call> rows) {
        Call gone = rows.get(1 + random.nextInt(rows.size() - 2));
        if (rows.stream().filter(call -> call.account().equals(gone.account())).count() > 1) {
            rows.remove(gone);
            billed.computeIfPresent(gone, (call, cents) -> 0);
        }
    }

    private void importExport(List<Call> rows, Writing writing, boolean restated) throws IOException {
        boolean newer = billed.containsValue(0)
                || rows.stream().anyMatch(call -> billed.getOrDefault(call, Integer.MAX_VALUE) < call.cents(restated));
        boolean older = rows.stream().anyMatch(call -> billed.getOrDefault(call, 0) > call.cents(restated));
        writings.add(writing);
        boolean alike = writings.size() == 1;
        OnRevision fitting = newer
                ? (alike && !billed.containsValue(0) ? OnRevision.CORRECT : OnRevision.REPLACE)
                : (alike && !older ? OnRevision.SEPARATE : OnRevision.KEEP);

        Collections.shuffle(rows, random);
        int cut = random.nextBoolean() ? rows.size() : rows.size() / 2;
        List<List<Call>> parts = Stream.of(rows.subList(0, cut), rows.subList(cut, rows.size()))
                .filter(part -> !part.isEmpty())
                .toList();
        if (fitting == OnRevision.SEPARATE && random.nextBoolean()) {
            for (List<Call> part : parts) {
                importTogether(List.of(part), writing, restated, fitting);
            }
        } else {
            importTogether(parts, writing, restated, fitting);
        }
    }

    private void importTogether(List<List<Call>> parts, Writing writing, boolean restated, OnRevision fitting)
            throws IOException {
        List<Path> files = new ArrayList<>();
        for (List<Call> part : parts) {
            files.add(write(part, writing, restated));
            part.forEach(call -> billed.merge(call, call.cents(restated), Math::max));
        }
        ImportPlan plan = ImportPlan.of(files.toArray(Path[]::new)).with(Option.ID_PREFIX, prefix);
        plan = writing.ids() ? plan.map(Field.ID, "request") : plan;
        plan = writing.model() ? plan.map(Field.MODEL, "engine") : plan;
        story.add(writing + " fitting " + fitting);
        try {
            ImportResult result = IMPORTER.run(plan, progress -> {});
            if (billed.containsValue(0)) {
                // A file that only lacks a row is no conflict, so the result must point it out.
                assertThat(result.notes())
                        .as("%s", story)
                        .extracting(Note::otherwise)
                        .contains(OnRevision.REPLACE);
                IMPORTER.run(plan.with(OnRevision.REPLACE), progress -> {});
            }
        } catch (Conflict stop) {
            story.add(stop.getMessage());
            List<OnRevision> offered =
                    stop.choices().stream().map(Choice::choice).toList();
            // Where an export begins within a day or a minute, the ledger has more than the file's rows revised.
            OnRevision choice =
                    fitting == OnRevision.CORRECT && !offered.contains(fitting) ? OnRevision.REPLACE : fitting;
            assertThat(offered).as("%s", story).contains(choice);
            CHOSEN.add(choice);
            assertThat(IMPORTER.run(plan.with(choice), progress -> {}).change())
                    .isEqualTo(stop.choices().get(offered.indexOf(choice)).change());
        }
        assertThat(ledger()).as("%s", story).isEqualTo(truth());
    }

    private Path write(List<Call> rows, Writing writing, boolean restated) throws IOException {
        var text = new StringBuilder("request,account,time,currency,amount,engine\n");
        for (Call call : rows) {
            // A spreadsheet drops an id's leading zeros, rounds to the second, and cuts to the minute.
            // A call whose id and amount have both changed is another call, so those that are revised keep their id.
            Instant time = call.time().plusMillis(writing.precision() == ChronoUnit.SECONDS ? 500 : 0);
            text.append(String.join(
                    ",",
                    (writing.damaged() && !call.revisedLater() ? "" : "00") + call.number(),
                    call.account(),
                    time.truncatedTo(writing.precision()).toString(),
                    "USD",
                    BigDecimal.valueOf(call.cents(restated), 2)
                            + (writing.roundedAmounts() ? "0000013" : "00000126789"),
                    "m" + call.number() % 2 + "\n"));
        }
        story.add(text.toString());
        return Files.writeString(Files.createTempFile(folder, "export", ".csv"), text);
    }

    private List<String> ledger() {
        return DATABASE.column("""
                SELECT concat_ws(' ', account_id, day, round(sum(amount) * 100)) FROM plumbline.ledger_entry
                WHERE account_id ^@ '%s' GROUP BY account_id, day HAVING round(sum(amount), 2) <> 0 ORDER BY 1""".formatted(prefix));
    }

    private List<String> truth() {
        Map<String, Integer> days = new TreeMap<>();
        billed.forEach(
                (call, cents) -> days.merge(call.account() + " " + DayRange.dayOf(call.time()), cents, Integer::sum));
        days.values().removeIf(cents -> cents == 0);
        return days.entrySet().stream()
                .map(day -> day.getKey() + " " + day.getValue())
                .toList();
    }
}
