package dev.plumbline.app.imports;

import dev.plumbline.app.imports.BadFile.Remedy;
import dev.plumbline.app.imports.ImportPlan.OnRevision;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.app.tables.TextTable;
import dev.plumbline.app.text.Words;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;

/** The files and the ledger disagree about the same charges, and only a person can say what the files are. */
public final class Conflict extends BadFile {

    /** What each side has on one day, and the other does not. */
    public record Day(
            LocalDate day, String currency, long rows, BigDecimal inFile, long entries, BigDecimal inLedger) {}

    /** A choice that would settle it, and what the whole import would then do. */
    public record Choice(OnRevision choice, LedgerChange change) {

        /** What the file must be for this to be right. */
        public String situation() {
            return WORDS.name("situation", choice);
        }
    }

    static final Words WORDS = Words.of(Conflict.class);

    private static final int DAYS_PRINTED = 10;

    private final transient List<Day> days;
    private final transient List<Choice> choices;
    private final boolean idTaken;

    Conflict(String reason, List<Day> days, List<Choice> choices, boolean idTaken) {
        super(reason, Remedy.CONFLICT.about(null, ""), forCommand(days, choices, idTaken));
        this.days = days;
        this.choices = choices;
        this.idTaken = idTaken;
    }

    public List<Day> days() {
        return days;
    }

    public List<Choice> choices() {
        return choices;
    }

    /** What to do if no choice fits. */
    public String otherwise() {
        return WORDS.get(idTaken ? "otherwise.ids" : "otherwise");
    }

    private static String forCommand(List<Day> days, List<Choice> choices, boolean idTaken) {
        var table = new StringWriter();
        var out = new PrintWriter(table);
        out.print("\n\n");
        TextTable.write(
                Sheet.of(
                        "Sides",
                        ImportColumns.OF_SIDES,
                        days.stream().limit(DAYS_PRINTED).toList()),
                out);
        if (days.size() > DAYS_PRINTED) {
            out.println(WORDS.get("moreDays", days.size() - DAYS_PRINTED));
        }
        out.println();
        choices.forEach(each -> out.println(WORDS.get(
                "choice", each.situation(), each.choice().key(), each.change().inWords())));
        if (idTaken) {
            out.println(WORDS.get("idPrefix"));
        }
        out.print(WORDS.get("otherwise"));
        out.flush();
        return table.toString();
    }
}
