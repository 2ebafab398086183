package dev.plumbline.app.answers;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.BIRCH;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.usage;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.accounts.Reply;
import dev.plumbline.app.drift.RebuildScope;
import dev.plumbline.app.drift.Rebuilds;
import dev.plumbline.app.tables.Column;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Summary;
import dev.plumbline.testing.Fixtures;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class IncidentsTest extends AcmeLedger {
    void shift(String table, String account, LocalDate day, int amount) {
        test.sql("UPDATE plumbline.%s SET amount = amount + %d WHERE account_id = '%s' AND day = '%s'"
                .formatted(table, amount, account, day));
    }

    long rebuild() {
        return Fixtures.use(Rebuilds.class, test.database())
                .rebuild(RebuildScope.of(DayRange.of(MARCH), null), "Incident", done -> {})
                .id();
    }

    Incidents.Report report(DayRange period) {
        return Fixtures.use(Incidents.class, test.as("plumbline_support")).report(period, share -> {});
    }

    static String reply(Incidents.Report report, int row) {
        List<Column<Affected>> columns = report.sheet(Reply.ENGLISH).columns();
        return columns.get(columns.size() - 1).plain(report.accounts().get(row));
    }

    @Test
    void repairedAndOpenDifferencesAreGatheredAndADayCountsOnceAtItsWorst() {
        Fixtures.deliver(
                test.database(),
                usage("a", ACME, DAY, "10"),
                usage("b", ACME, DAY.plusDays(2), "20"),
                usage("right", ACME, DAY.plusDays(1), "40"),
                usage("c", BIRCH, DAY, "5"),
                entry("sorry", Kind.CREDIT, "03-20T00:00", "-2"));
        shift("daily_by_account", "acme", DAY, 14);
        shift("daily_by_model", "acme", DAY, 14);
        shift("daily_by_model", "birch", DAY, 1);
        long first = rebuild();
        shift("daily_by_account", "acme", DAY, 6);
        long second = rebuild();
        shift("daily_by_account", "acme", DAY.plusDays(2), -3);

        Incidents.Report report = report(DayRange.of(MARCH));
        assertThat(report.headline())
                .isEqualTo(
                        "2 accounts have had a wrong figure on the usage page. 1 still has one. 2 have no email address.");
        Affected acme = report.accounts().get(0);
        assertThat(plain(
                        acme.charged(),
                        acme.atWorst().over(),
                        acme.atWorst().under(),
                        acme.now().over(),
                        acme.now().under()))
                .isEqualTo("30 14 3 0 3");
        assertThat(acme.rebuilds()).containsExactly(first, second);
        assertThat(reply(report, 0))
                .contains(
                        "days from 10 March 2025 to 12 March 2025",
                        "up to 14.00 USD too much",
                        "still shows 3.00 USD too little",
                        "credited 2.00 USD")
                .doesNotContain("We have corrected the page");
        assertThat(reply(report, 1))
                .contains("The daily amounts were right", "5.00 EUR", "We have corrected the page.");
        assertThat(report(DayRange.of(DAY.plusDays(1))).accounts()).isEmpty();
    }

    @Test
    void usageOnItsWayIsNoWrongFigureButADeadLetterIs() {
        Fixtures.deadLetter(test, Summary.ACCOUNT, usage("dead", BIRCH, DAY, "5"));
        append(usage("late", ACME, DAY, "10"));
        assertThat(report(DayRange.of(MARCH)).accounts())
                .map(one -> one.account().id() + " " + plain(one.atWorst().under()) + " " + one.open())
                .containsExactly("birch 5 true");

        rebuild();
        assertThat(report(DayRange.of(MARCH)).accounts())
                .map(one -> one.account().id() + " " + plain(one.atWorst().under()) + " " + one.open())
                .containsExactly("birch 5 false");
    }

    @Test
    void aDayThatARebuildEmptiedIsStillListed() {
        Fixtures.deliver(test.database(), usage("a", ACME, DAY, "10"));
        test.sql(
                "INSERT INTO plumbline.daily_by_account (day, account_id, amount, entries) VALUES ('2025-03-20', 'birch', 8, 1)");
        rebuild();

        assertThat(reply(report(DayRange.ALL_TIME), 0))
                .contains("wrong figures for 20 March 2025", "up to 8.00 EUR too much");
    }
}
