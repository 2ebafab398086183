package dev.plumbline.app.accounts;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.append;
import static dev.plumbline.testing.Fixtures.deliver;
import static dev.plumbline.testing.Fixtures.usage;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Session;
import dev.plumbline.db.Database;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.Budget;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Ledger;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Quantity;
import dev.plumbline.ledger.Usage;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.testing.Workbooks;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Quantities, currencies and what release 1.0.0 let in, from the library to the verdict. */
class PricesTest {

    static final DayRange MARCH = DayRange.of(YearMonth.from(DAY));
    static final Instant NOON = DayRange.of(DAY).start().plusSeconds(43_200);
    static final Usage LABELS = Usage.of("large", "chat", "prod");
    static final Usage EVERYTHING = LABELS.input(100_000, number("2"))
            .cached(900_000, number("0.20"))
            .cacheWrite(4_000, number("2.5"))
            .output(10_000, number("8"))
            .reasoning(50_000, number("8"))
            .units("images, \"HD\" \\ {x}", number("2"), number("0.04"))
            .units("NULL", number("1.5"), number("0.1"));

    final TestDatabase test = TestDatabase.migrated();
    final Database database = test.database();
    final Session session = Fixtures.session(test.login("plumbline_support"));

    @AfterEach
    void close() {
        session.close();
        test.close();
    }

    @Test
    void everyQuantityReachesSummariesTotalsCheckAndEvidence(@TempDir Path folder) {
        Entry call = Entry.call("a", ACME, NOON, EVERYTHING);
        assertThat(call.amount()).isEqualTo(Money.of("1.10", "USD"));
        append(test.as("plumbline_service"), call);
        assertThat(review("acme").days().get(0).inFlight().tokens()).isEqualTo(1_064_000);
        deliver(database, call);

        assertThat(test.column("SELECT tokens FROM plumbline.daily_summary"))
                .hasSize(4)
                .containsOnly("1064000");
        assertThat(session.accounts().totals(EntryFilter.of("acme", MARCH)).tokens())
                .isEqualTo(1_064_000);
        assertThat(text("acme")).contains("Everything agrees", "the 1 entry whose price could be checked matches");
        // The driver changes to its binary format after five runs of a statement.
        for (int run = 0; run < 8; run++) {
            assertThat(session.accounts().entry("a").orElseThrow().entry()).isEqualTo(call);
        }
        session.disputes().exportEvidence("acme", MARCH, folder.resolve("e.xlsx"), rows -> {});
        assertThat(Workbooks.text(folder.resolve("e.xlsx"))).contains("Cached tokens", "900000", "NULL: 1.5 at 0.1");
    }

    @Test
    void aWrongPriceOfAnyOneQuantityIsFound() {
        for (Quantity each : EVERYTHING.quantities()) {
            Usage dearer = EVERYTHING.with(
                    new Quantity(each.unit(), each.count(), each.price().add(BigDecimal.TEN)));
            deliver(database, charged(each.unit(), ACME, "1.10", dearer));
        }
        assertThat(review("acme").charges().orElseThrow().mispriced().entries()).isEqualTo(7);
    }

    @Test
    void aQuantityWithoutAPriceLeavesItsEntryUncheckedAndCounted() {
        deliver(database, Entry.call("whole", ACME, NOON.minusSeconds(60), EVERYTHING), usage("bare", ACME, DAY, "1"));
        int count = 1;
        for (Quantity each : EVERYTHING.quantities()) {
            Usage incomplete = EVERYTHING.with(new Quantity(each.unit(), each.count(), null));
            deliver(database, charged(each.unit(), ACME, "9" + count++, incomplete));
            assertThat(session.accounts()
                            .entry(each.unit())
                            .orElseThrow()
                            .entry()
                            .usage())
                    .isEqualTo(incomplete);
        }
        assertThat(text("acme")).contains("Everything agrees", "the 1 entry whose", "8 entries could not be checked");
        assertThat(listed("could not be checked")).hasSize(8).doesNotContain("whole");
    }

    @Test
    void anAmountMayBeRoundedToItsCurrencysDecimalsAndNoFurther() {
        Account tokyo = Account.of("tokyo", "Tokyo", "JPY");
        Account kuwait = Account.of("kuwait", "Kuwait", "KWD");
        database.execute(handle -> {
            Ledger.save(handle.getConnection(), tokyo);
            Ledger.save(handle.getConnection(), kuwait);
        });
        Usage small = LABELS.input(123_456, number("450")).output(7_890, number("2250"));
        Usage million = LABELS.input(1_000_000, number("1.234"));
        deliver(
                database,
                charged("y1", tokyo, "73", small),
                charged(
                        "y2",
                        tokyo,
                        "1935",
                        LABELS.input(4_000_000, number("450")).output(60_000, number("2250"))),
                charged("k1", kuwait, "1.234", million));
        assertThat(text("tokyo")).contains("Everything agrees", "both have 2,008 JPY", "all 2 entries");
        assertThat(Reply.ENGLISH.write(review("tokyo"))).contains("have 2,008 JPY of");
        assertThat(text("kuwait")).contains("Everything agrees", "both have 1.234 KWD");

        deliver(database, charged("y3", tokyo, "74", small), charged("k2", kuwait, "1.23", million));
        assertThat(text("tokyo")).contains("1 entry disagrees", "0.69 JPY more");
        assertThat(text("kuwait")).contains("1 entry disagrees", "0.004 KWD less");
        test.sql("UPDATE plumbline.daily_by_account SET amount = amount + 0.3");
        assertThat(text("tokyo")).contains("shows 2,082.3 JPY", "has 2,082 JPY");
    }

    @Test
    void whatTheFirstReleaseLetInIsFlaggedAndBreaksNothing() {
        Usage priced = LABELS.input(1_000_000, number("2"));
        deliver(
                database,
                charged("nan", ACME, "2", priced),
                charged("infinite", ACME, "3", priced),
                Entry.of("pay", "acme", Kind.TOP_UP, Money.of("-100", "USD"), NOON.minusSeconds(99 * 86_400)));
        test.sql("""
                SET LOCAL session_replication_role = replica;
                UPDATE plumbline.ledger_entry SET output_price = 'NaN' WHERE id = 'nan';
                UPDATE plumbline.ledger_entry SET input_price = '-Infinity' WHERE id = 'infinite';
                UPDATE plumbline.ledger_entry SET amount = 100 WHERE id = 'pay';
                UPDATE plumbline.account SET monthly_cap = CASE id WHEN 'acme' THEN 'NaN'::numeric ELSE 'Infinity' END""");

        for (int run = 0; run < 8; run++) {
            assertThat(text("acme"))
                    .contains(
                            "need a look",
                            "took 100.00 USD from the wallet",
                            "2 entries have a price that is not",
                            "no cap applies")
                    .doesNotContain("disagree");
            assertThat(listed("sign of a charge")).containsExactly("pay");
            assertThat(listed("usable number")).containsExactlyInAnyOrder("nan", "infinite");
            assertThat(session.accounts()
                            .lines("")
                            .orderedBy("monthly_cap", Accounts.CAP.order(), true)
                            .orElseThrow()
                            .first(1))
                    .hasSize(1);
            for (String account : List.of("acme", "birch")) {
                assertThat(database.<Budget>read(handle -> Budget.of(handle.getConnection(), account))
                                .cap())
                        .isNull();
            }
        }

        assertThat(session.get(Suspects.class).open(DayRange.ALL_TIME))
                .extracting(suspect -> suspect.kind() + " " + suspect.entries())
                .containsExactly("WRONG_SIGN 1", "UNUSABLE_PRICE 2");

        test.sql("UPDATE plumbline.account SET name = 'Renamed'");
        test.sql("UPDATE plumbline.account SET monthly_cap = NULL");
        database.execute(handle -> Ledger.append(
                handle.getConnection(),
                new Entry("fix", "acme", Kind.TOP_UP, Money.of("-200", "USD"), NOON, Usage.NONE, "pay")));
        assertThat(text("acme")).doesNotContain("sign of a charge", "no cap applies");
    }

    private static BigDecimal number(String text) {
        return new BigDecimal(text);
    }

    private static Entry charged(String id, Account account, String amount, Usage usage) {
        return new Entry(id, account.id(), Kind.USAGE, account.money(number(amount)), NOON, usage, null);
    }

    private Review review(String account) {
        return session.disputes().review(account, MARCH);
    }

    private String text(String account) {
        Verdict verdict = review(account).verdict();
        return verdict.headline()
                + verdict.statements().stream().map(Verdict.Statement::text).collect(Collectors.joining("\n"));
    }

    private List<String> listed(String words) {
        EntryFilter filter = review("acme").verdict().statements().stream()
                .filter(statement -> statement.text().contains(words))
                .findFirst()
                .orElseThrow()
                .entries();
        return session.accounts().entries(filter, EntryOrder.NEWEST_FIRST).first(99).stream()
                .map(line -> line.entry().id())
                .toList();
    }
}
