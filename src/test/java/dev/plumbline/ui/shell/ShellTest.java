package dev.plumbline.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Sessions;
import dev.plumbline.app.demo.Demo;
import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.db.Database;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.ConsoleTest;
import dev.plumbline.ui.kit.navigation.Place;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ShellTest extends ConsoleTest {

    @Test
    void searchTakesStraySpacesAndAnyLetterCase() {
        openDemo(Demo.Role.SUPPORT);
        String entry = demo.value("SELECT substr(message_key, 7) FROM plumbline.inbox WHERE state = 'dead'");
        robot.push(KeyCode.SHORTCUT, KeyCode.K);
        robot.write(" hARBOR ", 0);
        see(Demo.WORST_ACCOUNT);
        fill("#search", " " + entry.toUpperCase(Locale.ROOT));
        see("Ledger entry of acct_");
        fill("#search", "no such thing");
        see("Nothing matches");

        fill("#search", " ENTRY:" + entry + " ");
        robot.push(KeyCode.ENTER);
        see("entry:" + entry, "Attempt 1 failed");
        click("#back");
        see("What was seen");

        robot.push(KeyCode.SHORTCUT, KeyCode.K);
        fill("#search", Demo.WORST_ACCOUNT.toUpperCase(Locale.ROOT));
        robot.push(KeyCode.ENTER);
        see("Copy reply", "Harbor Analytics");
    }

    @Test
    void everyScreenTakesTheFocusFromTheKeyboard() {
        openDemo(Demo.Role.ADMIN);
        assertFocusOn("Overstated");
        Map.of(3, "Drift", 6, "Audit", 7, "Imports", 8, "Cases").forEach((digit, table) -> {
            robot.push(KeyCode.SHORTCUT, KeyCode.valueOf("DIGIT" + digit));
            assertFocusOn(table);
        });
        for (String account : List.of(Demo.WORST_ACCOUNT, demo.value("SELECT min(id) FROM plumbline.account"))) {
            robot.push(KeyCode.SHORTCUT, KeyCode.K);
            fill("#search", account);
            robot.push(KeyCode.ENTER);
            see("Wallet balance", account);
            assertFocusOn("Ledger");
        }
        screenshot("focus");
        robot.push(KeyCode.ALT, KeyCode.LEFT);
        see("Harbor Analytics", "Wallet balance");
        assertFocusOn("Ledger");
        robot.push(KeyCode.DOWN);
        see("Recorded at");

        for (SidebarItem section : EnumSet.complementOf(EnumSet.of(SidebarItem.COUNTERS))) {
            go(section.start);
            eventually(
                    () -> assertThat(Stream.iterate(stage.getScene().getFocusOwner(), Objects::nonNull, Node::getParent)
                                    .skip(1))
                            .as(section.name())
                            .allMatch(Node::isVisible)
                            .anyMatch(ScreenStack.class::isInstance));
        }
    }

    private void assertFocusOn(String name) {
        eventually(() ->
                assertThat(stage.getScene().getFocusOwner().getAccessibleText()).startsWith(name));
    }

    @Test
    void whatARoleMayNotDoIsDisabledWithTheReason() {
        openDemo(Demo.Role.SUPPORT);
        click("#go-dead-letters");
        click(demo.value("SELECT message_key FROM plumbline.inbox WHERE state = 'dead' ORDER BY closed_at DESC"));
        see("sofia", "This needs the plumbline_admin role.", "Attempt 1 failed");
        seeNo("\"currency\"");
        assertThat(List.of("#requeue-all", "#discard-all", "#requeue-selected", "#discard-selected"))
                .allMatch(id -> find(id, Button.class).isDisabled());
        screenshot("denied");
        assertNothingClipped();
        go(new Place.Messages(new ClaimFilter("notifications", null, null), null));
        assertThat(find("Pause notifications…", Button.class).isDisabled()).isTrue();
        click("#go-audit");
        see("Your role may not read the audit log", "This needs the plumbline_finance role.");

        click("View as");
        click("View as finance");
        see("farid", "SUP-4821");
    }

    @Test
    void aLostConnectionShowsABannerAndRecovers() {
        TestDatabase test = closedAfterwards(TestDatabase.migrated());
        TestDatabase other = closedAfterwards(TestDatabase.empty());
        Fixtures.append(test.database(), Fixtures.usage("e1", Fixtures.ACME, Fixtures.DAY, "1"));
        open(() -> Sessions.server("Production", "red", test.login("plumbline_support"), Database.Use.CONSOLE));
        click("#go-accounts");
        see("Acme", "Updated");

        test.sql("UPDATE plumbline.account SET name = 'Acme Renamed' WHERE id = 'acme'");
        other.sql("ALTER DATABASE " + test.name() + " ALLOW_CONNECTIONS false");
        other.sql("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '" + test.name() + "'");
        onFx(find("#refresh", Button.class)::fire);
        see("The connection to Production is lost", "Acme");
        seeNo("Acme Renamed");
        screenshot("lost");
        assertNothingClipped();

        other.sql("ALTER DATABASE " + test.name() + " ALLOW_CONNECTIONS true");
        see("Acme Renamed");
        seeNo("is lost");
    }
}
