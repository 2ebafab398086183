package dev.plumbline.app.months;

import dev.plumbline.app.accounts.Suspect;
import dev.plumbline.app.accounts.Suspects;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.requests.Request;
import dev.plumbline.app.requests.Requests;
import dev.plumbline.app.requests.Terms;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/** Closing a month and reopening it. Both are {@link Requests}, which a second login approves. */
public record Closings(Database database, Login login) implements UseCase {
    /**
     * A close that has not been asked for yet.
     *
     * @param digest of the totals, by which the database refuses to record any others
     * @param compared what the comparison read on each day
     */
    public record Draft(
            Closing closing, boolean needsApproval, BigDecimal digest, long accepted, Map<String, String> compared) {
        /** Whether it needs approval, in a sentence. */
        public String approval() {
            return Months.WORDS.get(needsApproval ? "approval.needed" : "approval.none");
        }
    }

    public Optional<String> denial() {
        return login.denial(Permission.CLOSE_MONTHS);
    }

    /** Compares the whole month from its entries. Fails if it is closed, or if its close waits for approval. */
    public Draft preview(YearMonth month, DoubleConsumer progress) {
        login.require(Permission.CLOSE_MONTHS);
        database.read(handle -> Sql.file(Closings.class, "asked-already")
                        .with("month", month.atDay(1))
                        .texts(handle))
                .forEach(why -> {
                    throw Problem.badInput(why);
                });
        MonthComparison comparison = MonthComparison.of(database, month, Map.of(), progress);
        return database.read(handle -> {
            List<Total> totals = Total.together(comparison.totals(handle, month), LateEntries.unreported(handle));
            return new Draft(
                    new Closing(
                            month, checklist(handle, month, comparison.open(), comparison.accepted(), totals), totals),
                    Sql.of("SELECT plumbline.needs_approval('close', '', 0)").one(handle, Boolean.class),
                    digest(handle, totals),
                    comparison.accepted(),
                    comparison.days());
        });
    }

    /** The checklist's last line. It takes longer than all the others together, and does not block. */
    public Check suspects(YearMonth month) {
        List<Suspect> open = new Suspects(database, login).open(DayRange.of(month));
        return Check.noting(
                Check.Item.SUSPECTS, open.stream().mapToLong(Suspect::entries).sum(), "");
    }

    /** Asks to close the month with exactly the totals of the preview, or fails. */
    public Request submit(Draft draft, String reason) {
        login.require(Permission.CLOSE_MONTHS);
        YearMonth month = draft.closing.month();
        draft.closing.obstacle().ifPresent(why -> {
            throw Problem.badInput(Months.WORDS.get("blocked", Month.name(month), why));
        });
        if (!draft.needsApproval) {
            requireNoDifference(month, draft.compared);
        }
        return new Requests(database, login)
                .submit(Terms.close(month, draft.accepted, draft.compared), draft.digest, "", reason, share -> {});
    }

    /** The totals as they were requested, with the checklist as it stands now. */
    public Closing review(long request) {
        Asked asked = asked(request);
        long open = MonthComparison.of(database, asked.month, asked.compared, share -> {})
                .open();
        return database.read(handle -> {
            List<Total> totals = Total.byKind(Books.lines(request)).list(handle, Total::read);
            var checklist = new ArrayList<>(checklist(handle, asked.month, open, asked.accepted, totals));
            checklist.add(arrivedSince(handle, request, asked.month));
            return new Closing(asked.month, checklist, totals);
        });
    }

    /** The database itself checks the rest of the checklist again when a close is approved. */
    public void requireNoDifference(long request) {
        Asked asked = asked(request);
        requireNoDifference(asked.month, asked.compared);
    }

    /** The terms for {@link Requests}, which refuses them unless this is the latest closed month. */
    public Terms reopening(YearMonth month) {
        login.require(Permission.CLOSE_MONTHS);
        return Terms.reopen(month, database.read(Sql.of("SELECT coalesce(plumbline.latest_close(), 0)")::number));
    }

    private void requireNoDifference(YearMonth month, Map<String, String> compared) {
        long open = MonthComparison.of(database, month, compared, share -> {}).open();
        if (open > 0) {
            throw Problem.badInput(Months.WORDS.get(
                    "blocked",
                    Month.name(month),
                    Check.of(Check.Item.COMPARISON, Check.Result.BLOCKS, open).text()));
        }
    }

    private record Asked(YearMonth month, long accepted, Map<String, String> compared) {}

    private Asked asked(long request) {
        return database.read(handle -> {
            var compared = new HashMap<String, String>();
            Sql.of("SELECT key, value FROM plumbline.request, jsonb_each_text(terms -> 'compared') WHERE id = :id")
                    .with("id", request)
                    .stream(handle, row -> compared.put(row.text("key"), row.text("value")));
            return Sql.of(
                            "SELECT terms ->> 'month' AS month, coalesce((terms ->> 'accepted')::bigint, 0) AS accepted FROM plumbline.request WHERE id = :id")
                    .with("id", request)
                    .one(
                            handle,
                            row -> new Asked(YearMonth.parse(row.text("month")), row.number("accepted"), compared));
        });
    }

    private List<Check> checklist(Handle handle, YearMonth month, long open, long accepted, List<Total> totals) {
        boolean over = new Months(database, login).isOver(month);
        long uncoded = withoutCode(totals);
        return Sql.file(Closings.class, "checklist")
                .with("month", month.atDay(1))
                .one(handle, row -> {
                    LocalDate earlier = row.dayOrNull("earlier");
                    return List.of(
                            Check.of(
                                    Check.Item.MONTH_OVER,
                                    over ? Check.Result.PASSED : Check.Result.BLOCKS,
                                    Month.name(month)),
                            earlier == null
                                    ? Check.of(Check.Item.EARLIER_MONTHS, Check.Result.PASSED)
                                    : Check.of(
                                            Check.Item.EARLIER_MONTHS,
                                            Check.Result.BLOCKS,
                                            Month.name(YearMonth.from(earlier))),
                            Check.of(
                                    Check.Item.COMPARISON,
                                    open == 0 ? Check.Result.PASSED : Check.Result.BLOCKS,
                                    open,
                                    accepted),
                            Check.noting(Check.Item.APPROVALS, row.number("approvals"), ""),
                            Check.noting(Check.Item.IN_FLIGHT, row.number("in_flight"), ""),
                            Check.noting(Check.Item.ACCOUNT_CODES, uncoded, ""));
                });
    }

    /** How many of the lines that the journal of these totals can have lack a code. */
    private long withoutCode(List<Total> totals) {
        var needed = new HashSet<String>();
        for (Total total : totals) {
            if (total.customers().signum() != 0) {
                needed.addAll(List.of(total.kind().key(), AccountCodes.WALLETS, AccountCodes.ROUNDING));
            }
            if (total.internal().signum() != 0) {
                needed.addAll(List.of(
                        AccountCodes.INTERNAL + total.kind().key(),
                        AccountCodes.INTERNAL + AccountCodes.WALLETS,
                        AccountCodes.ROUNDING));
            }
        }
        return new AccountCodes(database, login)
                .list().stream()
                        .filter(code -> code.code().isEmpty() && needed.contains(code.purpose()))
                        .count();
    }

    private static Check arrivedSince(Handle handle, long request, YearMonth month) {
        List<Total> arrived = Total.byKind(Total.linesOf(Sql.file(Closings.class, "arrived-since")))
                .with("id", request)
                .with("month", month.atDay(1))
                .list(handle, Total::read);
        return Check.noting(Check.Item.ARRIVED_SINCE, Total.entries(arrived), Total.inWords(arrived));
    }

    private static BigDecimal digest(Handle handle, List<Total> totals) {
        Function<Function<Total, Object>, List<Object>> each =
                part -> totals.stream().map(part).toList();
        return Sql.of("""
                SELECT coalesce(sum(plumbline.total_digest(m, c, k, n, a, i)), 0) FROM unnest(:months::date[], :currencies::text[],
                    :kinds::plumbline.entry_kind[], :entries::numeric[], :customers::numeric[], :internal::numeric[]) t (m, c, k, n, a, i)""")
                .with("months", each.apply(total -> total.month().atDay(1)))
                .with("currencies", each.apply(Total::currency))
                .with("kinds", each.apply(total -> total.kind().key()))
                .with("entries", each.apply(Total::entries))
                .with("customers", each.apply(Total::customers))
                .with("internal", each.apply(Total::internal))
                .one(handle, BigDecimal.class);
    }
}
