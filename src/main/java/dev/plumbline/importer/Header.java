package dev.plumbline.importer;

import dev.plumbline.importer.BadFile.Remedy;
import dev.plumbline.importer.CsvLines.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The row that names a file's columns, which may come after titles and notes, and the separator that it uses. */
record Header(char separator, long line, List<String> names) {

    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int ROWS_SEARCHED = 50;
    private static final Pattern NUMBER_OR_DATE = Pattern.compile("[-+$]?\\d[\\d.,:/TZE +-]*");

    /** A header has names that Plumbline knows, or failing that has no numbers and is as wide as any row. */
    private record Candidate(Header header, int known, int width, boolean allWords) {
        static final Comparator<Candidate> LIKELIEST = Comparator.comparing(Candidate::looksLikeATable)
                .thenComparingInt(candidate -> candidate.known() < 2 ? 0 : candidate.known())
                .thenComparingInt(Candidate::width)
                .thenComparingInt(Candidate::known)
                .thenComparingLong(candidate -> -candidate.header().line());

        private boolean looksLikeATable() {
            return known >= 2 || (allWords && width >= 2);
        }
    }

    static Header find(ImportPlan plan) {
        Notation notation = plan.notation();
        Character given = notation.separator();
        if (given != null && "\"\r\n".indexOf(given) >= 0) {
            throw new BadFile("A quotation mark or a line break cannot separate values.", Remedy.NONE);
        }
        Set<String> known = new HashSet<>(Mapping.knownNames());
        plan.columns().values().forEach(name -> known.add(Field.bare(name)));
        known.remove("");
        Candidate best = null;
        BadFile malformed = null;
        for (char separator : given == null ? SEPARATORS : List.of(given)) {
            try (var lines = new CsvLines(plan.file(), notation.encoding(), separator)) {
                Integer wanted = notation.headerLine();
                int searched = 0;
                for (Line line = lines.next(); line != null; line = lines.next()) {
                    if (searched++ == 0) {
                        requireText(line);
                    }
                    if (wanted == null || wanted == line.number()) {
                        Candidate candidate = candidate(separator, line, known);
                        best = best == null || Candidate.LIKELIEST.compare(candidate, best) > 0 ? candidate : best;
                    }
                    if (wanted == null ? searched == ROWS_SEARCHED : line.number() >= wanted) {
                        break;
                    }
                }
            } catch (BadFile failure) {
                // With the wrong separator, quotation marks seem misplaced. With the right one, reading finds it again.
                malformed = malformed == null ? failure : malformed;
            }
        }
        if (best == null) {
            throw malformed != null ? malformed : nothingAt(notation.headerLine());
        }
        return best.header();
    }

    private static Candidate candidate(char separator, Line line, Set<String> known) {
        List<String> names = new ArrayList<>();
        Set<String> found = new HashSet<>();
        int width = 0;
        boolean allWords = true;
        for (String value : line.values()) {
            String name = CsvLines.trimmed(value);
            names.add(name);
            width += name.isEmpty() ? 0 : 1;
            allWords &= !NUMBER_OR_DATE.matcher(name).matches();
            found.add(Field.bare(name));
        }
        found.retainAll(known);
        return new Candidate(new Header(separator, line.number(), names), found.size(), width, allWords);
    }

    private static void requireText(Line first) {
        if (first.values().get(0).startsWith("PK\3\4")) {
            throw new BadFile("This is a workbook or a zip archive. Save its table as CSV first.", Remedy.NONE);
        }
        if (first.values().stream().anyMatch(value -> value.indexOf('\0') >= 0)) {
            throw BadFile.at(first.number(), null, "this is not text in the expected encoding.", Remedy.ENCODING);
        }
    }

    private static BadFile nothingAt(@Nullable Integer line) {
        return line == null
                ? new BadFile("The file is empty.", Remedy.NONE)
                : new BadFile("No row starts on line " + line + ".", Remedy.LAYOUT);
    }

    /** The columns with this name: those spelled exactly so or, if there is none, those spelled like it. */
    List<Integer> columnsNamed(String name) {
        List<Integer> exact = new ArrayList<>();
        List<Integer> alike = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).equals(name.strip())) {
                exact.add(i);
            } else if (!Field.bare(name).isEmpty() && Field.bare(names.get(i)).equals(Field.bare(name))) {
                alike.add(i);
            }
        }
        return exact.isEmpty() ? alike : exact;
    }

    /** How many columns there are, without the unnamed ones at the end. */
    int namedWidth() {
        int width = names.size();
        while (width > 0 && names.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    String describe() {
        List<String> shown = names.stream()
                .filter(name -> !name.isEmpty())
                .limit(20)
                .map(Cell::quoted)
                .toList();
        return "The header, on line " + line + ", has " + String.join(", ", shown)
                + (shown.size() < namedWidth() ? " and more." : ".");
    }
}
