package dev.plumbline.importer;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * One file, and how to read it.
 *
 * @param columns fields whose column is not found by its name; an empty name means that the field has none
 * @param fixed fields that have one value in every row
 * @param idPrefix put before each id, where two sources number their rows alike
 */
public record ImportPlan(
        Path file,
        Map<Field, String> columns,
        Map<Field, String> fixed,
        Notation notation,
        String idPrefix,
        OnRevision onRevision) {

    /** What to do with a row that the ledger already holds with other figures. */
    public enum OnRevision {
        /** Fail the import. */
        REFUSE,
        /** Append the difference. Figures that the entry has had before are an older export, and change nothing. */
        CORRECT,
        /** Append the difference, even where that takes an entry back to figures that it has had before. */
        RESTORE,
        /** Leave the ledger's figures, and import the other rows. */
        KEEP,
        /** Where no id says otherwise, the rows are other calls at the same time, so add them. */
        SEPARATE
    }

    public ImportPlan {
        columns = Map.copyOf(columns);
        fixed = Map.copyOf(fixed);
    }

    public static ImportPlan of(Path file) {
        return new ImportPlan(file, Map.of(), Map.of(), Notation.FROM_FILE, "", OnRevision.REFUSE);
    }

    public ImportPlan map(Field field, String column) {
        return new ImportPlan(file, plus(columns, field, column), fixed, notation, idPrefix, onRevision);
    }

    public ImportPlan set(Field field, String value) {
        return new ImportPlan(file, columns, plus(fixed, field, value), notation, idPrefix, onRevision);
    }

    public ImportPlan with(Notation given) {
        return new ImportPlan(file, columns, fixed, given, idPrefix, onRevision);
    }

    public ImportPlan with(OnRevision choice) {
        return new ImportPlan(file, columns, fixed, notation, idPrefix, choice);
    }

    public ImportPlan withIdPrefix(String prefix) {
        return new ImportPlan(file, columns, fixed, notation, prefix, onRevision);
    }

    private static Map<Field, String> plus(Map<Field, String> values, Field field, String value) {
        var more = new HashMap<>(values);
        more.put(field, value);
        return more;
    }
}
