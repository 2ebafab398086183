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

/** Describes rows that are in doubt, and tries each choice on them. */
final class Conflicts {

    private static final String DOUBTED = """
            CREATE TEMPORARY TABLE doubted AS
            SELECT true AS in_file, account_id, used_at::date AS day, kind, currency, amount
            FROM matched JOIN staged_row USING (n) WHERE how <> 'same';
            INSERT INTO doubted
            SELECT false, account_id, used_at::date, kind, currency, amount FROM held LEFT JOIN matched USING (id)
            WHERE coalesce(how <> 'same', covered AND inside AND NOT gone AND NOT both_have_ids)
              AND account_id IN (SELECT DISTINCT account_id FROM doubted) OR how IN ('other', 'remapped')""";

    private static final String SIDES = """
            SELECT day, currency, count(*) FILTER (WHERE in_file) AS rows, count(*) FILTER (WHERE NOT in_file) AS entries,
                   coalesce(sum(amount) FILTER (WHERE in_file), 0) AS in_file,
                   coalesce(sum(amount) FILTER (WHERE NOT in_file), 0) AS in_ledger
            FROM doubted GROUP BY 1, 2 ORDER BY 1, 2""";

    /** Negative usage against positive is a refund of those charges, and no other version of them. */
    private static final String OPPOSITE = """
            (SELECT FROM doubted WHERE kind = 'usage'
             HAVING sum(amount) FILTER (WHERE in_file) * sum(amount) FILTER (WHERE NOT in_file) < 0) signs""";

    private static final String FIRST = """
            SELECT r.*, m.*, h.amount AS held, h.currency AS held_currency, h.account_id AS held_account,
                   h.used_at AS held_at, h.key = r.key AS by_id, i.files, (SELECT count(*) FROM doubted WHERE in_file) AS doubted
            FROM (SELECT * FROM matched WHERE how <> 'same' ORDER BY how = 'other' DESC, n LIMIT 1) m JOIN staged_row r USING (n)
            LEFT JOIN held h USING (id) LEFT JOIN plumbline.import i ON i.id = m.source""";

    private Conflicts() {}

    /** Goes on from {@link Matching#findDoubts}, which the last argument takes back. */
    static Conflict describe(Matching matching, Runnable unpair) {
        Handle handle = matching.handle();
        Sql.of(DOUBTED).run(handle);
        String reason = Sql.of(FIRST).one(handle, row -> reason(row, matching.staged()));
        List<Day> days = Sql.of(SIDES).list(handle, Conflicts::day);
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
            matching.findDoubts(OnRevision.KEEP);
            offer(matching, OnRevision.KEEP, choices);
        }
        return new Conflict(reason, days, choices, hows.contains("other"));
    }

    private static void offer(Matching matching, OnRevision choice, List<Choice> choices) {
        matching.handle().savepoint("choice");
        var decision = new Decision(matching, choice);
        if (decision.isSettled()
                && (choice != OnRevision.CORRECT || decision.counts().corrected() > 0)) {
            choices.add(new Choice(choice, decision.foresee()));
        }
        matching.handle().rollbackToSavepoint("choice");
    }

    private static String reason(Row row, Staged staged) {
        String currency = row.text("currency");
        BigDecimal held = row.decimalOrNull("held");
        boolean sameAmount = held != null && held.compareTo(row.decimal("amount")) == 0;
        String how = row.text("how").equals("revised") && sameAmount ? "alike" : row.text("how");
        String source = row.number("source") == 0
                ? WORDS.get("service")
                : WORDS.get("import", row.text("source"), FileValue.quoted(String.join(", ", row.texts("files"))));
        String cause = WORDS.get(
                "how." + how,
                FileValue.quoted(Objects.toString(row.textOrNull("id"), "")),
                row.number("source") == 0 || held == null ? source : WORDS.get("from", source),
                new Money(row.decimal("amount"), currency),
                held == null ? "" : new Money(held, row.text("held_currency")),
                held == null ? "" : FileValue.quoted(row.text("held_account")) + " at " + row.instant("held_at"),
                "t".equals(row.textOrNull("by_id")) ? 1 : 0);
        return staged.refusal(
                        row, null, cause + " " + WORDS.get("count", row.number("doubted")), Remedy.NONE.about(null, ""))
                .reason();
    }

    private static Day day(Row row) {
        return new Day(
                row.day("day"),
                row.text("currency"),
                row.number("rows"),
                Money.normal(row.decimal("in_file")),
                row.number("entries"),
                Money.normal(row.decimal("in_ledger")));
    }
}
