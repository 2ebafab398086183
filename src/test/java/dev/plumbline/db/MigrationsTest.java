package dev.plumbline.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.testing.TestDatabase;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Databases in use hold released migrations, and are upgraded only when the schema's version rises. */
class MigrationsTest {

    /** The checksum of each versioned migration. Lines are added here, and never changed. */
    static final List<String> RELEASED = List.of(
            "1 955421889",
            "2 1785040907",
            "3 -2074467470",
            "4 1341690970",
            "5 -877569857",
            "6 637763857",
            "7 -310471902",
            "8 797278341",
            "9 -1583933672",
            "10 1348953534",
            "11 944076598",
            "12 971584618",
            "13 1087013113",
            "14 403563716",
            "15 2090563287",
            "16 1389322057",
            "17 -130209617",
            "18 -31289200",
            "19 -1293792908");

    /** The sum of the repeatable migrations' checksums, for each version of the schema. */
    static final Map<Integer, String> FUNCTIONS = Map.of(
            1, "871532617", 5, "-2537192313", 6, "-5867410443", 10, "-2601663128", 14, "885376206", 19, "-7821037391");

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    @Test
    void noReleasedMigrationHasBeenEdited() {
        assertThat(
                        test.column(
                                "SELECT version || ' ' || checksum FROM plumbline.schema_history WHERE type = 'SQL' AND version IS NOT NULL ORDER BY installed_rank"))
                .isEqualTo(RELEASED)
                .hasSize(Schema.VERSION);
    }

    @Test
    void noFunctionHasChangedWithoutANewVersion() {
        assertThat(test.value("SELECT sum(checksum) FROM plumbline.schema_history WHERE version IS NULL"))
                .isEqualTo(FUNCTIONS.get(Schema.VERSION));
    }

    @Test
    void migratingAgainChangesNothing() {
        assertThat(Schema.migrate(test.database())).isZero();
    }
}
