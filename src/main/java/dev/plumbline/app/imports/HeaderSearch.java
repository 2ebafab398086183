package dev.plumbline.app.imports;

import static java.util.Objects.requireNonNull;

import dev.plumbline.app.imports.BadFile.Remedy;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the row that names a file's columns, which may come after titles, and the separator or sheet that has it. */
final class HeaderSearch {

    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int ROWS_SEARCHED = 50;
    private static final int LONGEST_TITLES = 10_000;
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

    private final Path file;
    private final Options options;
    private final @Nullable Integer wanted;
    private final Set<String> known = new HashSet<>();
    private final List<Candidate> candidates = new ArrayList<>();

    private HeaderSearch(Path file, Options options) {
        this.file = file;
        this.options = options;
        this.wanted = options.get(Option.HEADER_LINE, Integer.class).orElse(null);
        Stream.concat(Presets.builtInOptions(), Stream.of(options)).forEach(each -> {
            for (Field field : Field.values()) {
                known.add(Field.bare(field.key()));
                each.all(Option.MAP, field.key()).forEach(name -> known.add(Field.bare(name)));
            }
        });
        known.remove("");
    }

    static Header in(Path file, Options options) {
        Charset encoding = options.get(Option.ENCODING, Charset.class).orElse(StandardCharsets.UTF_8);
        return switch (FileFormat.of(file)) {
            case CSV -> new HeaderSearch(file, options).inCsv(encoding);
            case XLSX -> new HeaderSearch(file, options).inWorkbook();
            case JSON_LINES -> {
                try (var lines = new JsonLines(file, encoding)) {
                    yield new Header(() -> new JsonLines(file, encoding), '\0', 0, lines.allColumns(), "", List.of());
                }
            }
        };
    }

    private Header inCsv(Charset encoding) {
        BadFile malformed = null;
        for (char separator :
                options.get(Option.SEPARATOR, Character.class).map(List::of).orElse(SEPARATORS)) {
            try {
                search(() -> new CsvRows(file, encoding, separator), separator);
            } catch (BadFile failure) {
                // The wrong separator makes quotation marks seem misplaced. A real mistake is reported when the rows
                // are read.
                malformed = malformed == null ? failure : malformed;
            }
        }
        if (candidates.isEmpty()) {
            throw malformed != null ? malformed : nothingFound();
        }
        return likeliest().header();
    }

    /** A sheet is chosen automatically only where no other could hold charges. */
    private Header inWorkbook() {
        Map<String, Candidate> filled = new LinkedHashMap<>();
        for (String sheet : SheetRows.sheets(file)) {
            candidates.clear();
            search(() -> new SheetRows(file, sheet), '\0');
            if (!candidates.isEmpty()) {
                filled.put(sheet, likeliest());
            }
        }
        if (filled.isEmpty()) {
            throw nothingFound();
        }
        Optional<String> named = options.get(Option.SHEET, String.class);
        List<String> fitting = filled.keySet().stream()
                .filter(sheet -> named.map(sheet::equalsIgnoreCase)
                        .orElseGet(() -> filled.size() == 1
                                || requireNonNull(filled.get(sheet)).known() >= 2))
                .toList();
        if (fitting.size() != 1) {
            throw new BadFile(
                    named.map(name -> "No sheet " + FileValue.quoted(name) + " has rows. ")
                                    .orElse("")
                            + "The workbook has rows in "
                            + filled.keySet().stream().map(FileValue::quoted).collect(Collectors.joining(", "))
                            + ", and an import reads one sheet.",
                    Remedy.SHEET);
        }
        Header found = requireNonNull(filled.remove(fitting.get(0))).header();
        return new Header(
                found.lines(), '\0', found.line(), found.names(), found.titles(), List.copyOf(filled.keySet()));
    }

    /** The text above the header is left out, so it must not be a table of charges itself. */
    private Candidate likeliest() {
        Candidate best = Collections.max(candidates, Candidate.LIKELIEST);
        for (int i = 0; i + 1 < candidates.indexOf(best); i++) {
            Candidate above = candidates.get(i);
            Candidate row = candidates.get(i + 1);
            if (above.header().separator() == best.header().separator()
                    && above.known() >= 2
                    && above.allWords()
                    && !row.allWords()
                    && row.width() >= Math.max(3, above.width() - 1)) {
                throw new BadFile(
                        "Lines " + above.header().line() + " and "
                                + best.header().line() + " both look like a header,"
                                + " and an import reads one table. Give each table a file of its own.",
                        Remedy.LAYOUT);
            }
        }
        return best;
    }

    private void search(Supplier<FileRows> source, char separator) {
        try (FileRows lines = source.get()) {
            String titles = "";
            int searched = 0;
            for (FileRow line = lines.next(); line != null; line = lines.next()) {
                if (searched++ == 0 && line.values().stream().anyMatch(value -> value.indexOf('\0') >= 0)) {
                    throw BadFile.at(
                            line.number(), null, "this is not text in the expected encoding.", Remedy.ENCODING);
                }
                if (wanted == null || wanted == line.number()) {
                    candidates.add(
                            candidate(new Header(source, separator, line.number(), line.values(), titles, List.of())));
                }
                if (wanted == null ? searched == ROWS_SEARCHED : line.number() >= wanted) {
                    break;
                }
                titles = titles.length() > LONGEST_TITLES ? titles : titles + " " + String.join(" ", line.values());
            }
        }
    }

    private Candidate candidate(Header header) {
        List<String> names = header.names();
        return new Candidate(
                header,
                (int) names.stream()
                        .map(Field::bare)
                        .filter(known::contains)
                        .distinct()
                        .count(),
                (int) names.stream().filter(name -> !name.isEmpty()).count(),
                names.stream().noneMatch(name -> NUMBER_OR_DATE.matcher(name).matches()));
    }

    private BadFile nothingFound() {
        return wanted == null
                ? new BadFile("The file is empty.", Remedy.NONE)
                : new BadFile("No row starts on line " + wanted + ".", Remedy.LAYOUT);
    }
}
