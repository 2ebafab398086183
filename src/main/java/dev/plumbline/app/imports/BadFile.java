package dev.plumbline.app.imports;

import dev.plumbline.db.Problem;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Kind;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Why files cannot be imported. The message ends with the command's option that resolves it, if one does. */
public class BadFile extends Problem {

    /** What gets past the problem. The console offers its own control for each. */
    public enum Remedy {
        NONE(""),
        MAPPING("Name a field's column with --map FIELD=COLUMN, or give all rows one value with --set FIELD=VALUE."),
        VALUE("Give all rows one with --set {field}=VALUE, or name its column with --map {field}=COLUMN."),
        EMPTY("Give such rows one with --default {field}=VALUE."),
        PRICE("Give it with --set {field}=PRICE, or for one model with --set MODEL:{field}=PRICE."),
        WORD("If it stands for a value, say which with --word {word}=VALUE."),
        NO_AMOUNT("If it means that nothing was charged, add --word {word}=0."),
        KIND("If this column means something else, leave it out with --map kind= or else translate the word with"
                + " --word {word}=KIND."),
        UNREAD("Name its field with --map FIELD={value} and give its price. If it is not billed, or is a part of a"
                + " count that is read, add --ignore {value}."),
        TWICE(
                "If the input or output column counts them too, add --included {value}. If the total leaves them out, give"
                        + " its column with --ignore."),
        ZEROS("If so, add --word {word}=ID with the ledger's id. If it is another account, add --revised separate."),
        APART("If the file counts them apart, add --included {value}=no."),
        LAYOUT("If the file's layout was misread, give --separator or --header-line."),
        SHEET("Say which with --sheet NAME."),
        ENCODING("Save the file in UTF-8, or name its encoding, such as --encoding windows-1252."),
        DECIMAL_MARK("Say which with --decimal point or --decimal comma."),
        DATE_ORDER("Say which with --date-order dmy, mdy or ymd."),
        ZONE("Name the zone of the file's times with --zone {value}, or give --zone UTC."),
        SIGN("If the file writes top-ups, credits and refunds as positive, add --flip payments. If it also writes usage"
                + " as negative, add --flip all."),
        CURRENCY("If it is meant, confirm it with --new-currency {value}."),
        NO_IDS("If this column does not identify a row, import without ids: --map id="),
        PARTS("If they are parts of one export, and these are different charges, add --parts."),
        /** The problem is a {@link Conflict}, which has its own choices. */
        CONFLICT("");

        private final String advice;

        Remedy(String advice) {
            this.advice = advice;
        }

        Advice about(@Nullable Field field, String value) {
            return new Advice(this, field, value);
        }
    }

    /** A remedy, with the field and the value or column that it concerns. */
    public record Advice(Remedy remedy, @Nullable Field field, String value) {

        private String forCommand() {
            String key = field == null ? "" : field.key();
            return remedy.advice
                    .replace("{field}", key)
                    .replace("{word}", argument(key + ":" + value))
                    .replace("{value}", argument(value));
        }

        /** People paste these into a shell, so a file's text is quoted, or left to them where that would not do. */
        private static String argument(String text) {
            if (text.matches("[\\w:/.+-]{1,80}")) {
                return text;
            }
            return text.matches("[\\p{L}\\p{N} _:/.,+()-]{1,80}") ? '"' + text + '"' : "NAME";
        }
    }

    private final String reason;
    private final transient Advice advice;

    BadFile(String reason, Remedy remedy) {
        this(reason, remedy.about(null, ""));
    }

    BadFile(String reason, Advice advice) {
        this(reason, advice, " " + advice.forCommand());
    }

    BadFile(String reason, Advice advice, String forCommand) {
        super(Kind.BAD_INPUT, (reason + forCommand).strip());
        this.reason = reason;
        this.advice = advice;
    }

    static BadFile at(long line, @Nullable String column, String cause, Remedy remedy) {
        return at(line, column, cause, remedy.about(null, ""));
    }

    static BadFile at(long line, @Nullable String column, String cause, Advice advice) {
        return new BadFile(
                "Line " + line + (column == null ? "" : ", column " + FileValue.quoted(column)) + ": " + cause, advice);
    }

    /** Names the file, where the plan has several. */
    BadFile in(ImportPlan plan, int file) {
        return plan.files().size() == 1 ? this : new BadFile(plan.fileNames().get(file) + ": " + reason, advice);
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

    public Advice advice() {
        return advice;
    }
}
