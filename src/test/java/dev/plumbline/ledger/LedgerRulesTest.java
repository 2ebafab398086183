package dev.plumbline.ledger;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.BIRCH;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.append;
import static dev.plumbline.testing.Fixtures.usage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the database refuses of any writer, with or without the library. */
class LedgerRulesTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    @BeforeEach
    void accounts() {
        append(test.database(), usage("mine", ACME, DAY, "1"), usage("theirs", BIRCH, DAY, "1"));
    }

    @Test
    void moneyPaidInCannotHaveTheSignOfACharge() {
        for (String kind : List.of("top_up", "credit", "refund")) {
            for (String corrects : List.of("NULL", "'nothing'", "'theirs'", "'new'")) {
                assertThatThrownBy(() -> test.sql(insert("new", "kind, corrects", "'" + kind + "', " + corrects)))
                        .hasMessageContaining("Entry new is refused: a " + kind.replace('_', '-')
                                + " of 5 USD would charge the customer");
            }
            test.sql(insert(kind, "kind, corrects", "'" + kind + "', 'mine'"));
        }
        for (String kind : List.of("adjustment", "purchase", "tax")) {
            test.sql(insert(kind, "kind", "'" + kind + "'"));
        }
        assertThat(test.count("plumbline.ledger_entry")).isEqualTo(8);
    }

    @Test
    void onlyAnImportWhoseFormatDefinesItsSignsMayHoldSuchAnEntry() {
        String credit = insert("new", "kind, import_id", "'credit', 7");
        assertThatThrownBy(() -> test.sql(openImport(false) + credit))
                .hasMessageContaining("would charge the customer");
        test.sql(openImport(true) + credit);
        assertThat(test.count("plumbline.ledger_entry WHERE import_id = 7")).isOne();
    }

    @Test
    void noEntryJoinsAnImportOutsideItsTransaction() {
        String entry = insert("new", "import_id", "7");
        assertThatThrownBy(() -> test.sql(entry)).hasMessageContaining("Import 7 is not open");
        test.sql(openImport(true));
        assertThatThrownBy(() -> test.sql(entry)).hasMessageContaining("Import 7 is not open");
    }

    @Test
    void noPriceCountOrCapIsNanOrInfinite() {
        for (String bad : List.of("NaN", "Infinity", "-Infinity", "1e20")) {
            for (TokenClass each : TokenClass.values()) {
                assertThatThrownBy(() -> test.sql(insert("new", each.priceColumn(), "'" + bad + "'")))
                        .hasMessageContaining("a price must be a finite number");
            }
            refusesUnits("'{images}', '{" + bad + "}', '{1}'", "images must be finite");
            refusesUnits("'{images}', '{1}', '{" + bad + "}'", "images must be finite");
        }
        for (String bad : List.of("NaN", "Infinity")) {
            for (String change : List.of(
                    "UPDATE plumbline.account SET monthly_cap = '%s'",
                    "INSERT INTO plumbline.account (id, name, currency, monthly_cap) VALUES ('n', 'N', 'USD', '%s')")) {
                assertThatThrownBy(() -> test.sql(change.formatted(bad)))
                        .hasMessageContaining("must be a finite number");
            }
        }
    }

    @Test
    void everyQuantityCanBeReadBackAndSummed() {
        refusesUnits("'{a,b}', '{1}', '{1,1}'", "same length");
        refusesUnits("NULL, '{1}', NULL", "same length");
        refusesUnits("'{a}', '{1}', NULL", "same length");
        refusesUnits("'{{a}}', '{{1}}', '{{1}}'", "same length");
        refusesUnits("'{NULL}', '{1}', '{1}'", "needs a name");
        refusesUnits("'{a}', '{NULL}', '{1}'", "must be finite");
        refusesUnits("'{a,a}', '{1,1}', '{1,1}'", "a is listed twice");
        for (TokenClass each : TokenClass.values()) {
            refusesUnits("'{" + each.unit() + "}', '{1}', '{1}'", "a column of its own");
            assertThatThrownBy(() -> test.sql(insert("new", each.unit(), "1000000000001")))
                    .hasMessageContaining("tokens_can_be_summed");
        }
    }

    private void refusesUnits(String values, String cause) {
        assertThatThrownBy(() -> test.sql(insert("new", "units, unit_counts, unit_prices", values)))
                .as(values)
                .hasMessageContaining(cause);
    }

    private static String insert(String id, String columns, String values) {
        return "INSERT INTO plumbline.ledger_entry (id, account_id, amount, currency, used_at, %s) VALUES ('%s', 'acme', 5, 'USD', now(), %s)"
                .formatted(columns, id, values);
    }

    private static String openImport(boolean signsDefined) {
        return """
                INSERT INTO plumbline.import (id, open_in, files, rows_read, has_ids, time_unit, signs_defined)
                VALUES (7, pg_current_xact_id(), '{f}', 1, true, 'day', %s);""".formatted(signsDefined);
    }
}
