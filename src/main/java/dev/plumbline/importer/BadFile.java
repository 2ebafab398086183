package dev.plumbline.importer;

import dev.plumbline.db.Problem;
import dev.plumbline.db.Row;
import dev.plumbline.db.Sql;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Why a file cannot be imported. The message ends with the command's option that resolves it, if one does. */
public final class BadFile extends Problem {

    /** The setting that gets past the problem. The console offers its own control for each. */
    public enum Remedy {
        NONE(""),
        MAPPING("Name a field's column with --map FIELD=COLUMN, or give all rows one value with --set FIELD=VALUE."),
        LAYOUT("If the file's layout was misread, give --separator or --header-line."),
        ENCODING("Save the file as CSV in UTF-8, or name its encoding, such as --encoding windows-1252."),
        DECIMAL_MARK("Say which with --decimal point or --decimal comma."),
        DATE_ORDER("Say which with --date-order dmy, mdy or ymd."),
        ID_TAKEN("Add --revised keep to leave the ledger's entry and import the other rows or, if this file's ids are"
                + " another source's own numbering, set them apart with --id-prefix TEXT."),
        LOOKALIKE("Add --revised keep if they are the same calls, or --revised separate if they are others."),
        NO_IDS("If this column does not identify a row, import without ids: --map id="),
        REVISION("Add --revised correct to append each difference as a correction, or --revised keep to leave the"
                + " ledger's figures."),
        REVISION_OR_SEPARATE("Add --revised correct to append each difference as a correction, --revised keep to leave"
                + " the ledger's figures, or --revised separate if these are other calls at the same time.");

        private final String advice;

        Remedy(String advice) {
            this.advice = advice;
        }
    }

    private final String reason;
    private final Remedy remedy;

    BadFile(String reason, Remedy remedy) {
        super(Kind.BAD_INPUT, (reason + " " + remedy.advice).strip());
        this.reason = reason;
        this.remedy = remedy;
    }

    static BadFile at(long line, @Nullable String column, String cause, Remedy remedy) {
        return new BadFile(
                "Line " + line + (column == null ? "" : ", column " + Cell.quoted(column)) + ": " + cause, remedy);
    }

    /** For a query that looks for the first bad row. */
    static void throwIfAny(Handle handle, Sql query, Function<Row, BadFile> description) {
        Optional<BadFile> found = query.map(handle, description).findFirst();
        if (found.isPresent()) {
            throw found.get();
        }
    }

    /** Where and what, without the option. */
    public String reason() {
        return reason;
    }

    public Remedy remedy() {
        return remedy;
    }
}
