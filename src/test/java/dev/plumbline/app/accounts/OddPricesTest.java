package dev.plumbline.app.accounts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.EntryFilter.Suspicion;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Ledger;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Usage;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Each case has a model of its own, so that its accounts are all the accounts that use it. */
class OddPricesTest {

    static final LocalDate FIRST = LocalDate.of(2025, 3, 1);
    static final String USUAL = "3x40";
    static final String TENFOLD = "3x20 30x3 3x17";

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    @AutoClose
    final Session session = Fixtures.session(test.login("plumbline_support"));

    final Suspects suspects = session.get(Suspects.class);
    final Set<String> accounts = new TreeSet<>();

    @Test
    void honestPricesRaiseNothing() {
        model("rise", "3x20 4x20", "3x20 4x20", "3x20 4x20");
        model("steep-rise", "3x38 30x2", "3x38 30x2", "3x38 30x2");
        model("cut", "15x5 3x5", "15x5 3x5", "15x5 3x5");
        model("lone-change", "3x20 30x5");
        model("promotion", "3x20 2x3 3x17", "3x20 2x3 3x17", "3x20 2x3 3x17");
        model("discount", USUAL, USUAL, "0.5x40", "0x40");
        model("surcharge", USUAL, USUAL, "4.5x40", "12x40");
        model("young-ledger", "3x5", "3x5", "2.4x5", "3.6x5");
        model("new-discount", USUAL, USUAL, "3x30 2.4x10");
        model("discount-ends", USUAL, USUAL, "2x10 3x30");
        model("trial", USUAL, USUAL, "0x7 3x33");
        model("mostly-free", "0x5", "0x5", "3x5");
        model("batch", USUAL, USUAL, "3x5 3/1.5x20 3x15");
        model("long-context", "3x5", "3x5", "3x1 3/6x3 3x1");
        model("weekly", USUAL, "3x8 6x1 3x8 6x1 3x8 6x1 3x8 6x1 3x4");
        model("others-idle-since", "3x20", "3x20", "3x21 6x2");
        model("yen", "3x5", "3x5");
        calls("tokyo", "JPY", "yen", "450x5");

        assertThat(found(DayRange.ALL_TIME)).isEmpty();
    }

    @Test
    void wrongPricesAreFoundWithTheirSize() {
        model("alone", TENFOLD);
        model("discounted", USUAL, USUAL, "2x20 3x3 2x17");
        model("everybody", TENFOLD, TENFOLD);
        model("free", USUAL, "3x20 0x3 3x17");
        model("long", USUAL, "3x3 4x10 3x3");
        model("most", USUAL, "3x20 4x3 3x17", "3x20 4x3 3x17", "3x20 4x3 3x17");
        model("never-mended", USUAL, "3x5 30x35");
        model("newcomer", USUAL, USUAL, USUAL, "-x20 30x3", "-x20 30x3");
        model("ongoing", USUAL, "3x38 3.3x2");
        model("sometimes", USUAL, "3x20 3/30x3 3x17");
        model("twice", "3x10 30x2 3x10 30x2 3x10");

        assertThat(found(DayRange.ALL_TIME))
                .containsExactly(
                        "alone0 6 162",
                        "discounted2 6 6",
                        "everybody0 6 162",
                        "everybody1 6 162",
                        "free1 6 -18",
                        "long1 20 20",
                        "most1 6 6",
                        "most2 6 6",
                        "most3 6 6",
                        "never-mended1 70 1890",
                        "newcomer3 6 162",
                        "newcomer4 6 162",
                        "ongoing1 4 1.2",
                        "sometimes1 3 81",
                        "twice0 8 216");
        assertThat(charges("twice0", DayRange.ALL_TIME).oddPrices())
                .extracting(odd -> odd.days().toString())
                .containsExactly("2025-03-11 to 2025-03-12", "2025-03-23 to 2025-03-24");
        assertThat(verdict("free1")).contains("cost 18.00 USD less than usual");
        assertThat(verdict("newcomer3")).contains("what other accounts paid then");
    }

    @Test
    void aPeriodOnlyChoosesWhichOfTheCallsAreCounted() {
        model("m", TENFOLD, TENFOLD);
        assertThat(found(DayRange.of(FIRST.plusDays(21)))).containsExactly("m0 2 54", "m1 2 54");
        assertThat(found(new DayRange(FIRST, FIRST.plusDays(19)))).isEmpty();
    }

    @Test
    void onlyTheOddQuantityIsNamedAndARepricedOrDismissedCallIsNoLongerOdd() {
        var entries = new ArrayList<Entry>();
        for (int day = 0; day < 9; day++) {
            Usage usage = Usage.of("m", "", "")
                    .input(1_000_000, BigDecimal.ONE)
                    .units("images", BigDecimal.TEN, new BigDecimal(day >= 3 && day < 6 ? "0.4" : "0.04"));
            entries.add(Entry.call(
                    "e" + day, Fixtures.ACME, DayRange.of(FIRST.plusDays(day)).start(), usage));
        }
        Fixtures.append(test.database(), entries.toArray(Entry[]::new));
        assertThat(charges("acme", DayRange.ALL_TIME).oddPrices().get(0).usualPrices())
                .isEqualTo(Map.of("images", new BigDecimal("0.04")));
        assertThat(verdict("acme"))
                .contains("10.80 USD more than usual: 0.40 USD instead of 0.04 USD each for images.");

        Fixtures.append(
                test.database(),
                new Entry(
                        "fix",
                        "acme",
                        Kind.USAGE,
                        Money.of("-3.6", "USD"),
                        entries.get(4).usedAt(),
                        Usage.NONE,
                        "e4"));
        Suspects.Dismissal dismissal = suspects.preview("acme", DayRange.ALL_TIME, Suspicion.ODD_PRICE);
        assertThat(dismissal.entryIds()).containsExactly("e3", "e5");
        suspects.dismiss(dismissal, "Agreed price");
        assertThat(suspects.open(DayRange.ALL_TIME)).isEmpty();
        assertThat(verdict("acme")).contains("2 entries were suspect").doesNotContain("than usual");
    }

    private void model(String model, String... histories) {
        for (int nth = 0; nth < histories.length; nth++) {
            calls(model + nth, "USD", model, histories[nth]);
        }
    }

    /** Two calls a day of a million tokens. "3x2 -x1 3/6x1" is two days at 3, one idle, and one at 3 and then 6. */
    private void calls(String id, String currency, String model, String history) {
        Account account = Account.of(id, id, currency);
        var entries = new ArrayList<Entry>();
        LocalDate day = FIRST;
        for (String part : history.split(" ", -1)) {
            String[] pricesAndDays = part.split("x", -1);
            String[] prices = pricesAndDays[0].split("/", -1);
            for (int left = Integer.parseInt(pricesAndDays[1]); left > 0; left--, day = day.plusDays(1)) {
                for (int call = 0; call < 2 && !prices[0].equals("-"); call++) {
                    entries.add(Entry.call(
                            id + day + call,
                            account,
                            DayRange.of(day).start().plusSeconds(30_000L * (call + 1)),
                            Usage.of(model, "", "").input(1_000_000, new BigDecimal(prices[call % prices.length]))));
                }
            }
        }
        accounts.add(id);
        test.database().execute(handle -> {
            Ledger.save(handle.getConnection(), account);
            Ledger.append(handle.getConnection(), entries);
        });
    }

    /** Also checks that the list of all accounts has exactly what the accounts have one by one. */
    private List<String> found(DayRange period) {
        List<Suspect> all = suspects.open(period);
        assertThat(accounts.stream().flatMap(account -> suspects.open(account, period).stream()))
                .containsExactlyElementsOf(all);
        return all.stream()
                .map(each -> each.accountId() + " " + each.entries() + " " + each.amount())
                .toList();
    }

    private Charges charges(String account, DayRange period) {
        return session.disputes().review(account, period).charges().orElseThrow();
    }

    private String verdict(String account) {
        return session.disputes().review(account, DayRange.ALL_TIME).verdict().statements().stream()
                .map(Verdict.Statement::marked)
                .collect(Collectors.joining("\n"));
    }
}
