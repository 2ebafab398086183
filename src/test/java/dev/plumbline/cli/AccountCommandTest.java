package dev.plumbline.cli;

import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.deliver;
import static dev.plumbline.testing.Fixtures.usage;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.Ledger;
import dev.plumbline.testing.TestDatabase;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccountCommandTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    @Test
    void tablesHaveTheCurrencysDecimalsAndAnIdInOtherLetterCaseIsNamed(@TempDir Path home) {
        Account yen = Account.of("kim", "Kim", "JPY");
        Account dinar = Account.of("KIM", "Kim", "KWD");
        test.database().execute(handle -> {
            Ledger.save(handle.getConnection(), yen);
            Ledger.save(handle.getConnection(), dinar);
        });
        deliver(test.database(), usage("y", yen, DAY, "2008"), usage("k", dinar, DAY, "1.2"));
        Cli cli = Cli.on(test.endpoint(), home);

        assertThat(cli.run("account", "kim", "--from", "2025-03-01", "--to", "2025-03-31")
                        .exits(0)
                        .out())
                .contains(" 2008 ", "Account KIM is a separate account")
                .doesNotContain(".00");
        assertThat(cli.run("account", "KIM", "--from", "2025-03-01", "--to", "2025-03-31", "--format", "json")
                        .json()
                        .get("idsInOtherCase"))
                .hasToString("[\"kim\"]");
        assertThat(cli.run("account", "acme", "--from", "2025-03-01", "--to", "2025-03-31")
                        .out())
                .doesNotContain("separate account");
        assertThat(cli.run("drift", "--from", "2025-03-01", "--to", "2025-03-31")
                        .out())
                .contains(" 2008     ", " 1.200 ")
                .doesNotContain("2008.");
    }
}
