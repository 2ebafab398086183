package dev.plumbline.ui.account;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.usage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Usage;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.ConsoleTest;
import dev.plumbline.ui.kit.navigation.Place;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class UsageChartTest extends ConsoleTest {

    @Test
    void barsEndAtTheirAmountsOnTheAxisAndTheLegendNamesWhatIsDrawn() {
        TestDatabase test = closedAfterwards(TestDatabase.migrated());
        var small = new Entry(
                "small",
                "acme",
                Kind.USAGE,
                Money.of("-50", "USD"),
                DayRange.of(DAY.plusDays(1)).start(),
                Usage.of("small", "chat", "prod"),
                null);
        Fixtures.deliver(test.database(), usage("large", ACME, DAY, "100.00012"), small);
        open(() -> Fixtures.session(test.login("plumbline_support")));
        go(new Place.Account("acme", new DayRange(DAY, DAY.plusDays(5)), null, null));

        see("USD per day", "Effect on the wallet: −50.00 USD");
        seeNo("Summary that differs");
        eventually(() -> {
            assertThat(box("#day-" + DAY + " .ledger").getMinY()).isCloseTo(tick("100"), within(1.5));
            assertThat(box("#day-" + DAY + " .ledger").getMaxY()).isCloseTo(tick("0"), within(1.5));
            assertThat(box("#day-" + DAY.plusDays(1) + " .ledger").getMaxY()).isCloseTo(tick("−50"), within(1.5));
        });

        test.sql("UPDATE plumbline.daily_by_account SET amount = 200 WHERE amount > 0");
        robot.push(KeyCode.F5);
        see("Summary that differs");
        eventually(() -> assertThat(box("#day-" + DAY + " .differs").getMinY()).isCloseTo(tick("200"), within(1.5)));
        screenshot("chart-negative");

        click("#day-" + DAY);
        see("Only 10 Mar 2025 UTC", "Usage: 100.00 USD");
        eventually(() -> assertThat(stage.getScene().getRoot().lookupAll(".slice"))
                .extracting(Node::getId)
                .containsExactly("slice-large"));
        screenshot("chart-day");
        click(".chip");
        find("#slice-small", Node.class);
        seeNo("Only 10 Mar");
    }

    private Bounds box(String selector) {
        Node node = stage.getScene().lookup(selector);
        assertThat(node).as(selector).isNotNull();
        return node.localToScene(node.getLayoutBounds());
    }

    private double tick(String text) {
        Node label = stage.getScene().getRoot().lookupAll(".tick").stream()
                .filter(node -> ((Label) node).getText().equals(text))
                .findAny()
                .orElseThrow(AssertionError::new);
        return label.localToScene(label.getLayoutBounds()).getCenterY();
    }
}
