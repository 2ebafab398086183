package dev.plumbline.importer;

import static dev.plumbline.importer.Conflict.WORDS;

import dev.plumbline.db.Row;
import dev.plumbline.db.Sql;
import dev.plumbline.importer.BadFile.Remedy;
import dev.plumbline.importer.Conflict.Choice;
import dev.plumbline.importer.Conflict.Day;
import dev.plumbline.importer.ImportPlan.OnRevision;
import dev.plumbline.ledger.Money;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/** Describes rows that are in doubt, and tries each choice on them. */
final class Conflicts {

    private static final String SIDES = """
            SELECT day, currency, count(*) FILTER (WHERE in_file) AS rows, count(*) FILTER (WHERE NOT in_file) AS entries,
                   coalesce(sum(amount) FILTER (WHERE in_file), 0) AS in_file,
                   coalesce(sum(amount) FILTER (WHERE NOT in_file), 0) AS in_ledger
            FROM (SELECT true AS in_file, used_at::date AS day, currency, amount FROM doubted
                  UNION ALL
                  SELECT false, used_at::date, currency, amount FROM held JOIN matched USING (id) WHERE how <> 'same'
                  UNION ALL
                  SELECT false, used_at::date, currency, amount FROM %s AND covered AND inside AND NOT both_have_ids
                     AND account_id IN (SELECT account_id FROM doubted)) sides
            GROUP BY 1, 2 ORDER BY 1, 2""".formatted(Matching.FREE_ENTRIES);

    private static final String FIRST = """
            SELECT d.*, h.amount AS held, h.currency AS held_currency, h.account_id AS held_account, h.used_at AS held_at, h.key = d.key AS by_id, i.files,
                   (SELECT count(*) FROM doubted) AS doubted
            FROM (SELECT * FROM doubted ORDER BY how = 'other' DESC, n LIMIT 1) d
            LEFT JOIN held h USING (id) LEFT JOIN plumbline.import i ON i.id = d.source""";

    private Conflicts() {}

    /** Goes on from {@link Matching#findSame}, and leaves the tables as it found them. */
    static Conflict describe(Matching matching) {
        Handle handle = matching.handle();
        record Found(String reason, List<Day> days, Set<String> hows, boolean byId) {}
        Found found = tried(matching, OnRevision.REFUSE, decision -> {
            Sql.of("""
                    CREATE TEMPORARY TABLE doubted AS
                    SELECT * FROM matched JOIN staged_row USING (n) WHERE how <> 'same'; ANALYZE doubted (account_id)""").run(handle);
            return new Found(
                    Sql.of(FIRST).one(handle, row -> reason(row, matching.staged())),
                    Sql.of(SIDES).list(handle, Conflicts::day),
                    Set.copyOf(Sql.of("SELECT DISTINCT how FROM doubted").texts(handle)),
                    matching.any("doubted d JOIN held h USING (id, key)"));
        });
        boolean remapped = found.hows().contains("remapped");
        // Credits against charges are no other version of those charges.
        boolean opposite = !remapped
                && !found.byId()
                && sum(found.days(), Day::inFile).signum()
                                * sum(found.days(), Day::inLedger).signum()
                        < 0;
        List<Choice> choices = new ArrayList<>();
        for (OnRevision choice :
                List.of(OnRevision.CORRECT, OnRevision.REPLACE, OnRevision.SEPARATE, OnRevision.KEEP)) {
            if (choice == OnRevision.SEPARATE ? !remapped : !opposite) {
                tried(
                                matching,
                                choice,
                                decision -> fits(decision, choice, found.byId())
                                        ? Optional.of(new Choice(choice, decision.foresee()))
                                        : Optional.<Choice>empty())
                        .ifPresent(choices::add);
            }
        }
        return new Conflict(found.reason(), found.days(), choices, found.hows().contains("other"));
    }

    /** Without ids, a file that lacks some of the ledger's rows, or changes no figure, is not those rows revised. */
    private static boolean fits(Decision decision, OnRevision choice, boolean byId) {
        return decision.isSettled()
                && (choice != OnRevision.CORRECT
                        || (decision.counts().corrected() > 0 && (byId || decision.unmatchedInside() == 0)));
    }

    private static <T> T tried(Matching matching, OnRevision choice, Function<Decision, T> look) {
        matching.handle().savepoint("choice");
        T seen = look.apply(new Decision(matching, choice));
        matching.handle().rollbackToSavepoint("choice");
        return seen;
    }

    private static String reason(Row row, Staged staged) {
        String currency = row.text("currency");
        BigDecimal held = row.decimalOrNull("held");
        boolean sameAmount = held != null && held.compareTo(row.decimal("amount")) == 0;
        String how = row.text("how").equals("revised") && sameAmount ? "alike" : row.text("how");
        String source = row.number("source") == 0
                ? WORDS.get("service")
                : WORDS.get("import", row.text("source"), Cell.quoted(String.join(", ", row.texts("files"))));
        String cause = WORDS.get(
                "how." + how,
                Cell.quoted(Objects.toString(row.textOrNull("id"), "")),
                row.number("source") == 0 || held == null ? source : WORDS.get("from", source),
                new Money(row.decimal("amount"), currency),
                held == null ? "" : new Money(held, row.text("held_currency")),
                held == null ? "" : Cell.quoted(row.text("held_account")) + " at " + row.instant("held_at"),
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

    private static BigDecimal sum(List<Day> days, Function<Day, BigDecimal> side) {
        return days.stream().map(side).reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
