package dev.plumbline.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.accounts.AccountLine;
import dev.plumbline.app.deadletters.DeadLetter;
import dev.plumbline.app.demo.Demo;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.ui.kit.navigation.Place;
import java.util.List;
import javafx.scene.control.TableView;
import org.junit.jupiter.api.Test;

/** A click on a header orders all rows, in the database or in memory. */
class SortingTest extends ConsoleTest {

    @Test
    void accountsDeadLettersAndDailySummaries() {
        openDemo(Demo.Role.ADMIN);
        click("#go-accounts");
        click("Account id");
        eventually(() -> assertThat(
                        firstRow("Accounts", AccountLine.class).account().id())
                .isEqualTo(demo.value("SELECT min(id) FROM plumbline.account")));

        click("Balance");
        eventually(() -> assertThat(firstRow("Accounts", AccountLine.class).balance())
                .isEqualByComparingTo(demo.value(
                        "SELECT -sum(amount) FROM plumbline.ledger_entry GROUP BY account_id ORDER BY 1 LIMIT 1")));

        click("#go-dead-letters");
        click("Amount");
        eventually(
                () -> assertThat(firstRow("Dead letters", DeadLetter.class)
                                .amount()
                                .amount())
                        .isEqualByComparingTo(
                                demo.value(
                                        "SELECT min(amount) FROM plumbline.ledger_entry JOIN plumbline.inbox ON id = plumbline.entry_of(message_key) WHERE state = 'dead'")));

        go(new Place.Account(Demo.WORST_ACCOUNT));
        click("Daily summaries");
        click("Difference");
        eventually(
                () -> assertThat(firstRow("Daily summaries", SummaryCell.class).differs())
                        .isFalse());
    }

    private <T> T firstRow(String name, Class<T> type) {
        List<?> rows = stage.getScene().getRoot().lookupAll(".table-view").stream()
                .filter(node -> name.equals(node.getAccessibleText()))
                .map(node -> ((TableView<?>) node).getItems())
                .findFirst()
                .orElseThrow();
        assertThat(rows).isNotEmpty();
        return type.cast(rows.get(0));
    }
}
