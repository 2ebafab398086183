package dev.plumbline.ui.account;

import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.deliver;

import dev.plumbline.ledger.DayRange;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.ConsoleTest;
import dev.plumbline.ui.kit.navigation.Place;
import java.time.YearMonth;
import org.junit.jupiter.api.Test;

class AccountScreenTest extends ConsoleTest {

    static final DayRange MARCH = DayRange.of(YearMonth.from(DAY));

    @Test
    void anImportsEntriesInYenWithTheirArithmeticAndAnAccountInOtherLetterCase() {
        TestDatabase test = closedAfterwards(TestDatabase.migrated());
        test.sql("""
                INSERT INTO plumbline.account (id, name, currency) VALUES ('kim', 'Kim small', 'JPY'), ('Kim', 'Kim large', 'KWD');
                INSERT INTO plumbline.import (id, open_in, files, rows_read, has_ids, time_unit)
                VALUES (1200, pg_current_xact_id(), '{f}', 1, true, 'day');
                INSERT INTO plumbline.ledger_entry (id, account_id, currency, amount, used_at, import_id, model,
                    cached_tokens, cached_price, reasoning_tokens, units, unit_counts, unit_prices)
                VALUES ('y1', 'kim', 'JPY', 1935, '2025-03-10Z', 1200, 'large', 900000, 45, 70, '{images}', '{2}', '{6}'),
                       ('y2', 'kim', 'JPY', 73, '2025-03-11Z', NULL, 'small', 0, NULL, 0, NULL, NULL, NULL),
                       ('k1', 'Kim', 'KWD', 1.234, '2025-03-11Z', NULL, 'small', 0, NULL, 0, NULL, NULL, NULL);
                INSERT INTO plumbline.audit_account
                SELECT 'kim', plumbline.audit(action, 'f', 'why', ''), 3 FROM unnest('{import,undo_import,account}'::text[]) action""");
        deliver(test.database());
        open(() -> Fixtures.session(test.login("plumbline_support")));

        go(Place.Account.ofImport("kim", MARCH, 1200));
        see("both have 2,008 JPY", "Import 1200", "1 entry  ·  900,070 tokens", "different capitals");
        seeNo(".00 JPY");
        assertNothingClipped();
        screenshot("account-import");
        click("Import 1200");
        see("2 entries  ·", "73 JPY");
        click("2025-03-10 00:00:00");
        see("Import 1200", "900,000 × 45 / 1M = 40.5", "70, no price kept", "2 images × 6 = 12");
        screenshot("account-quantities");
        click("Activity");
        see("Imported 3 entries", "Undid an import of 3 entries", "Account changed");
        click("Kim");
        see("Kim large", "both have 1.234 KWD");
    }
}
