package dev.plumbline.ui.drift;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.BIRCH;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.append;
import static dev.plumbline.testing.Fixtures.deliver;
import static dev.plumbline.testing.Fixtures.usage;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Sessions;
import dev.plumbline.app.outside.LiteLlm;
import dev.plumbline.app.outside.SourceAccess;
import dev.plumbline.db.Database;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Ledger;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.ConsoleTest;
import dev.plumbline.ui.kit.navigation.Place;
import java.time.YearMonth;
import javafx.scene.control.ScrollPane;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;

/** Drift where nothing differs, and where the amounts are large and in three currencies. */
class HealthyMonthTest extends ConsoleTest {
    static final DayRange MARCH = DayRange.of(YearMonth.from(DAY));
    static final Account KYOTO = Account.of("kyoto", "Kyoto", "JPY");
    static final Account LOAD = Account.of("load", "Load tests", "USD");

    @Test
    void totalsTakeThePlaceOfEmptyPanelsAndNoDigitIsClipped() {
        TestDatabase test = closedAfterwards(TestDatabase.migrated());
        test.database().execute(handle -> {
            Ledger.save(handle.getConnection(), KYOTO);
            Ledger.save(handle.getConnection(), LOAD);
        });
        test.sql("UPDATE plumbline.account SET internal = true WHERE id = 'load'");
        deliver(
                test.database(),
                usage("a", ACME, DAY, "123456789.12"),
                usage("a2", ACME, DAY.plusDays(5), "100000000"),
                usage("l", LOAD, DAY, "1000000"),
                usage("b", BIRCH, DAY, "987654321.98"),
                usage("k", KYOTO, DAY.plusDays(1), "98765432109"));
        test.sql("INSERT INTO plumbline.daily_by_account (account_id, day, amount) VALUES ('acme', '2025-03-02', 70)");
        open(() -> Fixtures.session(test.login("plumbline_finance")));
        go(new Place.Drift(MARCH, null));

        see(
                "Every summary equals the ledger",
                "With internal accounts",
                "224,456,789.12",
                "124,456,789.12 USD",
                "223,456,789.12 USD",
                "98,765,432,109 JPY",
                "Of it on internal accounts: 1,000,000.00 USD.");
        seeNo("Nothing to show", "No differences in this period", "70.00");
        click("JPY");
        see("Usage in JPY, by day (UTC)");
        screenshot("healthy");
        assertNoDigitClipped();

        append(test.database(), usage("late", ACME, DAY, "1"));
        click("By model");
        click("#refresh");
        see("large", "224,456,789.12 USD", "1 summary row still lacks usage that is on its way");
        screenshot("healthy-model");

        test.sql("UPDATE plumbline.daily_by_model SET amount = amount * CASE day WHEN '2025-03-15' THEN -1 ELSE 3 END");
        click("#refresh");
        see("differences are open", "+197,530,864,218 JPY", "1,975,308,643.96 EUR");
        seeNo("Usage in JPY");
        screenshot("large-differences");
        assertNoDigitClipped();
    }

    @Test
    void anOutsideSourceHasTotalsToo() {
        TestDatabase gateway = closedAfterwards(LiteLlm.healthy());
        open(() -> Sessions.server(
                "Gateway",
                "",
                gateway.login("pg_read_all_data"),
                SourceAccess.readOnly("litellm", this::home),
                Database.Use.CONSOLE));
        see("LiteLLM per user");
        click("Drift");
        String ada =
                gateway.value("SELECT round(sum(spend)::numeric, 2) FROM \"LiteLLM_SpendLogs\" WHERE \"user\" = 'ada'");
        see("Usage in USD, by day (UTC)", "Ada Marković", ada + " USD");
        seeNo("internal");
        screenshot("healthy-outside");
        assertNoDigitClipped();
        see("Usage on the days that were compared", "7.20 USD");
    }

    private void assertNoDigitClipped() {
        assertNothingClipped();
        eventually(() -> {
            assertThat(stage.getScene().getRoot().lookupAll(".table-cell .text").stream()
                            .map(text -> ((Text) text).getText()))
                    .noneMatch(text -> text.matches(".*\\d.*\\.\\.\\."));
            var equation = (ScrollPane) stage.getScene().lookup("#equation");
            assertThat(equation.getContent().getLayoutBounds().getWidth())
                    .isLessThanOrEqualTo(equation.getViewportBounds().getWidth());
        });
    }
}
