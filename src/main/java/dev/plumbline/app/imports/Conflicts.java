package dev.plumbline.app.imports;

import static dev.plumbline.app.imports.Conflict.WORDS;

import dev.plumbline.app.imports.BadFile.Remedy;
import dev.plumbline.app.imports.Conflict.Choice;
import dev.plumbline.app.imports.Conflict.Day;
import dev.plumbline.app.imports.ImportPlan.OnRevision;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Money;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jdbi.v3.core.Handle;

/** Describes the rows that conflict with the ledger, and tries each choice on them. */
final class Conflicts {

    /** Negative usage against positive is a refund of those charges, not a revision of them. */
    private static final String OPPOSITE = """
            (SELECT FROM conflicting WHERE kind = 'usage'
             HAVING sum(amount) FILTER (WHERE in_file) * sum(amount) FILTER (WHERE NOT in_file) < 0) signs""";

    private Conflicts() {}

    /** Call after {@link Matching#findConflicts}. {@code unpair} must remove the pairs that it found. */
    static Conflict describe(Matching matching, Runnable unpair) {
        Handle handle = matching.handle();
        Sql.file(Conflicts.class, "conflicting").run(handle);
        String reason = Sql.file(Conflicts.class, "first-row").one(handle, row -> reason(row, matching.staged()));
        List<Day> days = Sql.file(Conflicts.class, "days").list(handle, Day.class);
        List<String> hows = Sql.of("SELECT DISTINCT how FROM matched").texts(handle);
        boolean remapped = hows.contains("remapped");
        boolean refund = !remapped
                && matching.any(OPPOSITE)
                && !matching.any("matched m JOIN staged_row r USING (n) WHERE m.id = r.key AND how <> 'same'");
        List<Choice> choices = new ArrayList<>();
        if (!refund) {
            offer(matching, OnRevision.CORRECT, choices);
            offer(matching, OnRevision.REPLACE, choices);
        }
        unpair.run();
        if (!remapped) {
            offer(matching, OnRevision.SEPARATE, choices);
        }
        if (!refund) {
            matching.findConflicts(OnRevision.KEEP);
            offer(matching, OnRevision.KEEP, choices);
        }
        return new Conflict(reason, days, choices, hows.contains("other"));
    }

    private static void offer(Matching matching, OnRevision choice, List<Choice> choices) {
        matching.handle().savepoint("choice");
        var decision = new Decision(matching, choice);
        if (decision.isComplete()
                && (choice != OnRevision.CORRECT || decision.counts().corrected() > 0)) {
            choices.add(new Choice(choice, decision.foresee()));
        }
        matching.handle().rollbackToSavepoint("choice");
    }

    private static String reason(Row row, Staged staged) {
        String currency = row.text("currency");
        BigDecimal inLedger = row.decimalOrNull("entry_amount");
        boolean sameAmount = inLedger != null && inLedger.compareTo(row.decimal("amount")) == 0;
        String how = row.text("how").equals("revised") && sameAmount ? "alike" : row.text("how");
        String source = row.number("source") == 0
                ? WORDS.get("service")
                : WORDS.get("import", row.text("source"), FileValue.quoted(String.join(", ", row.texts("files"))));
        String cause = WORDS.get(
                "how." + how,
                FileValue.quoted(Objects.toString(row.textOrNull("id"), "")),
                row.number("source") == 0 || inLedger == null ? source : WORDS.get("from", source),
                new Money(row.decimal("amount"), currency),
                inLedger == null ? "" : new Money(inLedger, row.text("entry_currency")),
                inLedger == null ? "" : FileValue.quoted(row.text("entry_account")) + " at " + row.instant("entry_at"),
                "t".equals(row.textOrNull("by_id")) ? 1 : 0);
        return staged.refusal(
                        row, null, cause + " " + WORDS.get("count", row.number("rows")), Remedy.NONE.about(null, ""))
                .reason();
    }
}
