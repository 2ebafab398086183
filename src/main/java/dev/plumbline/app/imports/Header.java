package dev.plumbline.app.imports;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names of a file's columns, and the way to its rows.
 *
 * @param line zero in JSON, which has no header row
 * @param separator zero in a format that has none
 * @param titles the text above the header
 * @param otherSheets those of a workbook that have something in them and are not read
 */
record Header(
        Supplier<FileRows> lines,
        char separator,
        long line,
        List<String> names,
        String titles,
        List<String> otherSheets) {

    /** The columns with this name: those spelled exactly so or, if there is none, those spelled like it. */
    List<Integer> columnsNamed(String name) {
        List<Integer> exact = new ArrayList<>();
        List<Integer> alike = new ArrayList<>();
        String bare = Field.bare(name);
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).equals(name.strip())) {
                exact.add(i);
            } else if (!bare.isEmpty() && Field.bare(names.get(i)).equals(bare)) {
                alike.add(i);
            }
        }
        return exact.isEmpty() ? alike : exact;
    }

    boolean has(String name) {
        return !columnsNamed(name).isEmpty();
    }

    /** Whether the file has one of these columns. The names are separated by " or ", as in a preset. */
    boolean hasOneOf(String alternatives) {
        return has(alternatives) || Stream.of(alternatives.split(" or ")).anyMatch(this::has);
    }

    /** Null if the value is empty. */
    @Nullable
    FileValue cell(FileRow row, int column) {
        String text = row.value(column);
        return text.isEmpty()
                ? null
                : new FileValue(
                        row.number(), names.get(column), text, row.numbers().get(column));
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
                .map(FileValue::quoted)
                .toList();
        return (line == 0 ? "Its keys are " : "The header, on line " + line + ", has ")
                + String.join(", ", shown)
                + (shown.size() < namedWidth() ? " and more." : ".");
    }
}
