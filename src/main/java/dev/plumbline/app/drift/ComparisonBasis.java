package dev.plumbline.app.drift;

import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a comparison rests on, so that its conclusion claims no more.
 *
 * @param summaryTables those of an outside source, which may have others. Empty where every summary is compared
 * @param limits a sentence for each measure that a summary table does not let be compared in full
 * @param unreadable by table, the rows that are in no period because their day cannot be read
 * @param otherTables summaries that an outside source is known to have, and that were not compared
 * @param authoritative whether the ledger is the right side of any difference
 */
public record ComparisonBasis(
        ZoneId dayZone,
        List<String> summaryTables,
        List<String> limits,
        Map<String, Long> unreadable,
        List<String> otherTables,
        boolean authoritative) {

    public static final ComparisonBasis OWN =
            new ComparisonBasis(ZoneId.of("UTC"), List.of(), List.of(), Map.of(), List.of(), true);

    public boolean isOutside() {
        return !summaryTables.isEmpty();
    }

    public ComparisonBasis withLimit(String sentence) {
        return new ComparisonBasis(
                dayZone,
                summaryTables,
                Stream.concat(limits.stream(), Stream.of(sentence)).toList(),
                unreadable,
                otherTables,
                authoritative);
    }

    /** What the days that are left out lack. */
    public String notCovered() {
        return isOutside() ? "Not covered by both log and summary" : "Not covered by the ledger";
    }

    /** Sentences on what was compared, and on what could not be. */
    public List<String> statements() {
        Stream<String> compared = summaryTables.isEmpty()
                ? Stream.of()
                : Stream.of("Compared with the " + (authoritative ? "ledger" : "log") + ": "
                        + String.join(", ", summaryTables) + ".");
        Stream<String> skipped = unreadable.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(table -> String.format(
                        Locale.ENGLISH,
                        table.getValue() == 1
                                ? "%,d row of %s has no readable day, and was not compared."
                                : "%,d rows of %s have no readable day, and were not compared.",
                        table.getValue(),
                        table.getKey()));
        Stream<String> others = otherTables.isEmpty()
                ? Stream.of()
                : Stream.of("Not compared here: " + String.join(", ", otherTables) + ".");
        return Stream.of(compared, others, limits.stream(), skipped)
                .flatMap(sentences -> sentences)
                .toList();
    }
}
