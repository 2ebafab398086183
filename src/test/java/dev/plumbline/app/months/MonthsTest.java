package dev.plumbline.app.months;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.BIRCH;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.append;
import static dev.plumbline.testing.Fixtures.deadLetter;
import static dev.plumbline.testing.Fixtures.deliver;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.app.health.Finding;
import dev.plumbline.app.health.Health;
import dev.plumbline.app.requests.Requests;
import dev.plumbline.app.requests.Terms;
import dev.plumbline.db.Database;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Summary;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.testing.Workbooks;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MonthsTest {
    static final YearMonth MARCH = YearMonth.from(DAY);
    static final YearMonth APRIL = MARCH.plusMonths(1);
    static final YearMonth MAY = MARCH.plusMonths(2);

    @AutoClose
    final Office office = new Office();

    final TestDatabase test = office.test;

    @BeforeEach
    void twoCalls() {
        deliver(test.database(), usage("a", ACME, DAY, "10.004"), usage("b", ACME, DAY, "5"));
    }

    void arrives(String id, YearMonth month, String amount) {
        deliver(test.database(), usage(id, ACME, month.atDay(20), amount));
    }

    static List<String> inWords(List<Total> totals) {
        return totals.stream()
                .map(total -> total.month() + " " + total.kind().key() + " " + Money.normal(total.amount()))
                .toList();
    }

    List<String> findings() {
        return use(Health.class, test.as("plumbline_service")).deep(DayRange.of(DAY.plusYears(1))).findings().stream()
                .map(Finding::seen)
                .toList();
    }

    @Test
    void monthsCloseInOrderOnceTheyAreOver() {
        YearMonth future = YearMonth.of(2999, 12);
        arrives("c", MAY, "1");
        arrives("d", future, "2");

        assertThatThrownBy(() -> office.ask(MAY))
                .hasMessage("May 2025 cannot be closed. March 2025 must be closed first.");
        office.close(MARCH);
        assertThatThrownBy(() -> office.ask(MARCH)).hasMessage("March 2025 is closed already.");
        office.close(MAY);
        assertThatThrownBy(() -> office.ask(future)).hasMessageContaining("December 2999 is not over yet");
        assertThatThrownBy(() -> test.sql(
                        "SELECT plumbline.make_request('{\"kind\": \"close\", \"month\": \"2999-12\"}', '', 'why')"))
                .hasMessageContaining("not over yet");

        assertThat(office.months.list())
                .extracting(month -> month.month() + " " + month.closed() + " " + month.entries())
                .containsExactly("2999-12 false 1", "2025-06 false 0", "2025-05 true 1", "2025-03 true 2");
        assertThat(office.months.report(APRIL).standing()).contains("counts as closed");
    }

    @Test
    void anOpenMonthHasTheTotalsOfItsCloseWhateverIsRemembered() {
        test.sql("""
                SELECT plumbline.save_account('{"id": "own", "currency": "USD", "internal": true}');
                SELECT plumbline.append_entries(jsonb_agg(jsonb_build_object(
                    'id', concat(account, kind, day), 'account', account, 'currency', currency, 'kind', kind,
                    'amount', amount, 'time', day || 'T23:59:59Z')))
                FROM (VALUES ('own', 'USD'), ('birch', 'EUR')) a (account, currency),
                     (VALUES ('usage', 3), ('top_up', -20)) k (kind, amount),
                     unnest('{2025-02-28, 2025-03-01, 2025-03-31, 2025-04-01}'::text[]) day""");
        Function<List<Total>, List<String>> figures = totals -> totals.stream()
                .map(total -> "%s %s %s %s %s"
                        .formatted(
                                total.currency(),
                                total.kind().key(),
                                total.entries(),
                                total.customers().toPlainString(),
                                total.internal().toPlainString()))
                .toList();
        var expected = new ArrayList<>(
                List.of("EUR usage 2 6 0", "EUR top_up 2 -40 0", "USD usage 4 15.004 6", "USD top_up 2 0 -40"));
        assertThat(figures.apply(office.months.report(MARCH).month().totals())).isEqualTo(expected);

        test.sql(
                "SELECT plumbline.remember_sums(day) FROM unnest(plumbline.days_with_data('2025-01-01', '2026-01-01')) day");
        assertThat(figures.apply(office.months.report(MARCH).month().totals())).isEqualTo(expected);

        deliver(test.database(), usage("c", ACME, DAY, "1"));
        expected.set(2, "USD usage 5 16.004 6");
        assertThat(figures.apply(office.months.report(MARCH).month().totals())).isEqualTo(expected);
        office.close(MARCH.minusMonths(1));
        assertThat(figures.apply(office.preview(MARCH).closing().totals())).isEqualTo(expected);
        assertThat(figures.apply(office.close(MARCH).byKind())).isEqualTo(expected);
    }

    @Test
    void anEntryBeforeTheFirstCloseIsLateAndMakesAnEmptyMonthDue() {
        Books march = office.close(MARCH);
        arrives("old", MARCH.minusYears(1), "7");
        arrives("c", MAY, "1");

        assertThat(inWords(office.months.report(MARCH.minusYears(1)).late())).containsExactly("2024-03 usage 7");
        assertThat(office.preview(MAY).closing().obstacle()).contains("April 2025 must be closed first.");
        Books april = office.close(APRIL);

        assertThat(inWords(april.byKind())).containsExactly("2024-03 usage 7");
        assertThat(april.wallets().get(0).customersOpening())
                .isEqualByComparingTo(march.wallets().get(0).customersClosing());
        assertThat(april.journal())
                .extracting(JournalLine::description)
                .containsExactly("Wallets", "Usage, prior-period adjustment for March 2024");
        assertThat(office.late.of(MARCH.minusYears(1)).first(9))
                .extracting(ReportedEntry::reportedIn)
                .containsExactly(APRIL.atDay(1));
    }

    @Test
    void anOpenDifferenceBlocksUntilItIsAcceptedAndOtherThingsAreOnlyShown() {
        deadLetter(test, Summary.ACCOUNT, usage("dead", ACME, DAY, "1"));
        append(test.database(), usage("flying", BIRCH, DAY, "2"));
        office.asking.submit(office.asking.preview(Terms.reverse(List.of("b"))), "", "why");
        assertThatThrownBy(() -> office.ask(MARCH))
                .hasMessageContaining("1 difference between the summaries and the ledger is open");

        test.sql(
                "SELECT plumbline.accept_differences(plumbline.cells_of('{account}', '{2025-03-10}', '{acme}', '{\"\"}', '{-1}', '{-1}', '{0}'), 'known')");
        Closing closing = office.preview(MARCH).closing();

        assertThat(closing.obstacle()).isEmpty();
        assertThat(String.join("\n", closing.texts(Check.Result.NOTE)))
                .contains("1 correction", "1 entry is still on its way", "3 account codes");
        assertThat(office.close(MARCH).close().accepted()).isOne();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE plumbline.daily_by_model SET amount = -amount",
                "UPDATE plumbline.daily_by_feature SET tokens = 1",
                "UPDATE plumbline.daily_by_account SET account_id = 'birch'",
                "DELETE FROM plumbline.daily_by_api_key",
                "INSERT INTO plumbline.daily_by_account (day, account_id, amount) VALUES ('2025-03-31', 'acme', 1)"
            })
    void aDifferenceThatArisesAfterThePreviewBlocksTheClose(String damage) {
        Requests.needNoApprovalFrom(test.database());
        Closings alone = use(Closings.class, test.database());
        Closings.Draft draft = alone.preview(MARCH, share -> {});
        long request = office.ask(MARCH);
        test.sql(damage);

        assertThat(office.approving.review(request).obstacle().orElseThrow()).contains("open. Rebuild or accept");
        assertThatThrownBy(() -> office.approving.approve(request, "agreed")).hasMessageContaining("cannot be closed");
        office.approving.reject(request, "no");
        assertThatThrownBy(() -> alone.submit(draft, "month end")).hasMessageContaining("open. Rebuild or accept");
        assertThat(test.count("plumbline.close_part")
                        + test.count("plumbline.close_line")
                        + test.count("plumbline.close_wallet"))
                .isZero();
    }

    @Test
    void whatWasShownIsWhatIsRequestedAndApproved() {
        Closings.Draft stale = office.preview(MARCH);
        arrives("free", MARCH, "0");
        assertThatThrownBy(() -> office.closings.submit(stale, "month end"))
                .hasMessageContaining("changed since the preview");

        long request = office.ask(MARCH);
        assertThatThrownBy(() -> office.ask(MARCH)).hasMessageContaining("already waits for approval");
        assertThatThrownBy(() -> office.asking.approve(request, "mine"))
                .hasMessageContaining("Nobody approves their own");
        assertThat(office.asking.preview(Terms.reverse(List.of("b"))).plan().cautions())
                .anyMatch(text -> text.contains("whose close waits for approval"));
        arrives("since", MARCH, "100");

        assertThat(office.approving.review(request).closing().orElseThrow().texts(Check.Result.NOTE))
                .contains(
                        "1 entry of 100.00 USD has arrived since the request. It is not in these totals, and will be late.");
        office.approving.approve(request, "agreed");
        MonthReport report = office.months.report(MARCH);
        assertThat(inWords(report.month().totals())).containsExactly("2025-03 usage 15.004");
        assertThat(inWords(report.late())).containsExactly("2025-03 usage 100");
    }

    @Test
    void supportMayLookButNeitherCloseNorReopen() {
        office.close(MARCH);
        Database support = test.as("plumbline_support");

        assertThat(use(Months.class, support).report(MARCH).books()).isPresent();
        assertThatThrownBy(() -> use(Closings.class, support).preview(APRIL, share -> {}))
                .hasMessageContaining("plumbline_finance");
        assertThatThrownBy(() -> use(Requests.class, support)
                        .submit(office.asking.preview(office.closings.reopening(MARCH)), "", "why"))
                .hasMessageContaining("Only finance and admins");
    }

    @Test
    void onlyTheLatestCloseReopensAndItsAdjustmentsAreLateAgain() {
        office.close(MARCH);
        arrives("late", MARCH, "3");
        Books first = office.close(APRIL);
        assertThatThrownBy(() -> office.askToReopen(MARCH)).hasMessageContaining("latest closed month", "April 2025");
        assertThatThrownBy(() -> office.askToReopen(MAY)).hasMessage("May 2025 is not closed.");
        long may = office.ask(MAY);
        assertThat(findings()).isEmpty();

        office.reopen(APRIL);
        assertThat(findings()).containsExactly("March 2025 has 1 late entry that nobody has seen.");
        arrives("c", APRIL, "1");
        Books second = office.close(APRIL);

        assertThatThrownBy(() -> office.approving.approve(may, "agreed"))
                .hasMessageContaining("closed or reopened since");
        assertThat(inWords(second.byKind())).containsExactly("2025-04 usage 1", "2025-03 usage 3");
        Close kept = office.months.close(APRIL, 1);
        assertThat(kept.reopened().reason()).isEqualTo("a file was missing");
        assertThat(office.months.books(kept).byKind()).isEqualTo(first.byKind());
        assertThat(office.months.verify(kept, share -> {}).holds()).isTrue();
    }

    @Test
    void lateEntriesAreAFindingUntilSeenAndAgainWithEachLaterOne() {
        office.close(MARCH);
        assertThat(findings()).isEmpty();
        arrives("one", MARCH, "0");
        LateEntries.Sighting shown = office.late.preview(MARCH);
        arrives("two", MARCH, "1");
        assertThat(findings()).containsExactly("March 2025 has 2 late entries that nobody has seen.");

        office.late.markSeen(shown, "known");
        assertThat(findings()).containsExactly("March 2025 has 1 late entry that nobody has seen.");
        office.late.markSeen(office.late.preview(MARCH), "known");
        assertThat(findings()).isEmpty();
        assertThatThrownBy(() -> office.late.markSeen(shown, "again"))
                .hasMessageContaining("no late entries that nobody has seen");
        assertThatThrownBy(() -> test.sql("SELECT plumbline.see_late_entries('2025-03-01', 99, 'ahead')"))
                .hasMessageContaining("only 4 entries");
        arrives("three", MARCH, "1");
        assertThat(findings()).hasSize(1);
    }

    @Test
    void verificationCatchesAnyChangeToAReportedEntryAndNoLateOne() {
        Close close = office.close(MARCH).close();
        arrives("late", MARCH, "3");
        test.sql("CREATE TABLE kept AS SELECT * FROM plumbline.ledger_entry");
        String columns = String.join(
                ", ",
                test.column(
                        "SELECT column_name::text FROM information_schema.columns WHERE table_name = 'kept' AND column_name <> 'day'"));
        var changes = new LinkedHashMap<String, String>();
        for (String edit : List.of(
                "amount = 10.005",
                "account_id = 'birch'",
                "used_at = used_at + '1 microsecond'",
                "kind = 'tax'",
                "currency = 'EUR'",
                "model = 'x'",
                "feature = 'x'",
                "api_key = 'x'",
                "corrects = 'b'",
                "input_tokens = 1",
                "cached_tokens = 1",
                "cache_write_tokens = 1",
                "output_tokens = 1",
                "reasoning_tokens = 1",
                "input_price = 1",
                "cached_price = 1",
                "cache_write_price = 1",
                "output_price = 1",
                "reasoning_price = 1",
                "units = '{x}', unit_counts = '{1}', unit_prices = '{1}'")) {
            changes.put(
                    "UPDATE plumbline.ledger_entry SET " + edit + " WHERE id = 'a'",
                    "2025-03-10: at least one entry has been edited.");
        }
        changes.put(
                "UPDATE plumbline.ledger_entry SET amount = 15.004 - amount WHERE id IN ('a', 'b')",
                "2025-03-10: at least one entry has been edited.");
        changes.put(
                "UPDATE plumbline.ledger_entry SET id = 'other' WHERE id = 'a'",
                "2025-03-10: entry a is no longer on this day.");
        changes.put(
                "UPDATE plumbline.ledger_entry SET used_at = used_at + '1 day' WHERE id = 'b'",
                "2025-03-10: entry b is no longer on this day.");
        changes.put(
                "DELETE FROM plumbline.ledger_entry WHERE id = 'a'",
                "Usage of March 2025: the close reported 15.004 USD, and its entries now give 5.00 USD.");
        String triggersOff = "SET LOCAL session_replication_role = replica; ";
        String restore = triggersOff
                + "DELETE FROM plumbline.ledger_entry; INSERT INTO plumbline.ledger_entry (%1$s) SELECT %1$s FROM kept ORDER BY id DESC; "
                        .formatted(columns);

        changes.forEach((change, fault) -> {
            test.sql(restore + change);
            assertThat(office.months.verify(close, share -> {}).faults())
                    .as(change)
                    .contains(fault);
        });
        assertThat(findings()).contains("At least 1 reported entry of March 2025 is no longer in the ledger.");

        test.sql(restore + "UPDATE plumbline.ledger_entry SET recorded_at = '2001-01-01'");
        assertThat(office.months.verify(close, share -> {}).faults()).isEmpty();
        test.sql("UPDATE plumbline.close_line SET customers = 1");
        assertThat(office.months.verify(close, share -> {}).faults())
                .singleElement()
                .asString()
                .contains("reported 1.00 USD");
        test.sql("DELETE FROM plumbline.close_part");
        assertThat(office.months.verify(close, share -> {}).faults())
                .anyMatch(fault -> fault.contains("no longer matches its digest"));
    }

    /** Closes that are on record stop verifying if this changes.  */
    @Test
    void theDigestIsOfAFixedText() throws NoSuchAlgorithmException {
        String text = Stream.of("a|acme|large|chat|prod|usage|USD|10.004", "b|acme|large|chat|prod|usage|USD|5")
                .map(entry -> (entry + "|1741608000000000|0|0|NaN|NaN").replace('|', '\u001f'))
                .collect(Collectors.joining("\u001e"));
        var sha = MessageDigest.getInstance("SHA-256");

        assertThat(office.close(MARCH).close().digest())
                .isEqualTo(HexFormat.of().formatHex(sha.digest(sha.digest(text.getBytes(StandardCharsets.UTF_8)))));
    }

    @Test
    void aLargeDayIsRecordedInPartsThatHoldEachEntryOnce() {
        deliver(test.database(), usage("c", ACME, DAY, "1"), usage("d", ACME, DAY, "1"));
        long id = office.close(MARCH).close().id();
        office.reopen(MARCH);

        for (int limit = 1; limit <= 5; limit++) {
            test.sql(
                    "DELETE FROM plumbline.close_part; INSERT INTO plumbline.close_part SELECT %d, * FROM plumbline.parts_to_report('{%s}', %d); UPDATE plumbline.month_close SET digest = plumbline.close_digest(id)"
                            .formatted(id, DAY, limit));
            Close close = office.months.close(MARCH, 1);
            assertThat(test.count("plumbline.close_part")).isEqualTo((3 + limit) / limit);
            assertThat(office.reported(close)).containsExactly("a", "b", "c", "d");
            assertThat(office.months.verify(close, share -> {}).faults()).isEmpty();
        }
    }

    @Test
    void theBooksStayAsTheyWereAndAnErasureReachesTheWorkbook(@TempDir Path folder) {
        AccountCodes codes = use(AccountCodes.class, office.fay);
        codes.set(codes.preview(Map.of("usage", "4000", "wallets", " 2400 ")), "chart");
        test.sql("UPDATE plumbline.account SET name = 'Zebedee Quarles' WHERE id = 'acme'");
        office.approving.approve(
                office.closings
                        .submit(office.preview(MARCH), "Zebedee Quarles has paid")
                        .id(),
                "agreed");
        Books before = office.books(MARCH);

        arrives("late", MARCH, "3");
        codes.set(codes.preview(Map.of("usage", "4100", "wallets", "")), "new chart");
        test.sql(
                "UPDATE plumbline.account SET tenant = 'south', internal = true WHERE id = 'acme'; SELECT plumbline.erase_personal_data('acme')");

        Books after = office.books(MARCH);
        assertThat(after).usingRecursiveComparison().ignoringFields("close").isEqualTo(before);
        assertThat(after.journal())
                .extracting(line -> line.code() + " " + line.net())
                .containsExactly("2400 -15.00", "4000 15.00");
        office.months.export(after.close(), folder.resolve("march.xlsx"), rows -> {});
        assertThat(Workbooks.text(folder.resolve("march.xlsx")))
                .contains("15.004", "north", after.close().digest(), "(erased) has paid")
                .doesNotContain("Zebedee", "south", "4100");
        assertThat(test.column("SELECT effect FROM plumbline.audit_log WHERE action = 'account_codes' ORDER BY id"))
                .containsExactly(
                        "usage: none to 4000; wallets: none to 2400", "usage: 4000 to 4100; wallets: 2400 to none");
        assertThat(office.close(APRIL).rollForward())
                .extracting(
                        step -> step.key() + " " + Money.normal(step.customers()) + " " + Money.normal(step.internal()))
                .containsExactly(
                        "opening -15.004 0", "prior_period 0 -3", "reclassified 15.004 -15.004", "closing 0 -18.004");
    }
}
