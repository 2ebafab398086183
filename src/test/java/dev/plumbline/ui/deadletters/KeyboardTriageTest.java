package dev.plumbline.ui.deadletters;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.RefusedRecords.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Summary;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.RefusedRecords;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.ConsoleTest;
import dev.plumbline.worker.Worker;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** From opening Dead letters until none is left, only keys are used. */
class KeyboardTriageTest extends ConsoleTest {

    private static final String CAUSES = "Dead letter groups";
    private static final String MESSAGES = "Dead letters";

    private TestDatabase test;

    @BeforeEach
    void deadLetters() {
        test = closedAfterwards(TestDatabase.migrated());
        Fixtures.deadLetter(
                test,
                Summary.ACCOUNT,
                IntStream.range(0, 8)
                        .mapToObj(n -> usage("e" + n, ACME, DAY, "1"))
                        .toArray(Entry[]::new));
        RefusedRecords.take(test.database(), 41, call("c1", "acme", "2.50").replace("}", ",\"odel\":\"large\"}"));
    }

    @Test
    void anAdminRequeuesDiscardsEditsAndUndoes() {
        openAs("plumbline_admin");
        see("Requeue all 9…", "Not billed yet", "2.50 USD not billed", "Database: new row");
        screenshot("triage-opened");
        assertNothingClipped();

        robot.push(KeyCode.RIGHT);
        focusIsOn(MESSAGES, "entry:e7");
        robot.push(KeyCode.E);
        see("own message cannot be edited");
        robot.push(KeyCode.R);
        confirm("1 message will be requeued");
        focusIsOn(MESSAGES, "entry:e6");
        robot.push(KeyCode.DELETE);
        confirm("1 message will be discarded");
        focusIsOn(MESSAGES, "entry:e5");
        robot.push(KeyCode.D);
        see("1 message will be discarded");
        robot.push(KeyCode.ESCAPE);
        focusIsOn(MESSAGES, "entry:e5");

        robot.push(KeyCode.LEFT);
        see("Requeue group of 6…");
        robot.push(KeyCode.R);
        confirm("6 messages will be requeued");
        see("No dead letters are left in this group", "1 message in 1 group");
        focusIsOn(CAUSES, "");

        robot.push(KeyCode.ENTER);
        focusIsOn(MESSAGES, "kafka:usage:0:41");
        see("This call is not billed yet", "usage, partition 0, offset 41", "north", "  \"amount\": \"2.50\",");
        screenshot("triage-unbilled");
        assertNothingClipped();
        editTheRecord();
        see("No dead letters\n");
        eventually(() -> assertThat(focused().getStyleClass()).contains("page"));
        Worker.drain(test.database(), List.of());
        see("1 succeeded");
        assertThat(test.value("SELECT model || ' ' || amount FROM plumbline.ledger_entry WHERE id = 'c1'"))
                .isEqualTo("large 2.5");

        robot.push(KeyCode.V);
        see("Discarded by", "\nok\n");
        focusIsOn(CAUSES, "");
        screenshot("triage-discarded");
        robot.push(KeyCode.U);
        confirm("1 message will be brought back");
        see("Nothing has been discarded");
        assertThat(test.column("SELECT action || ' ' || reason FROM plumbline.audit_log ORDER BY id"))
                .containsExactly("requeue ok", "discard ok", "requeue ok", "edit ok", "restore ok");

        theAuditLeadsToTheMessages();
    }

    private void editTheRecord() {
        robot.push(KeyCode.E);
        see("odel is not one of its fields");
        eventually(() -> assertThat(focused()).isInstanceOf(TextArea.class));
        robot.type(KeyCode.DOWN, 6).type(KeyCode.RIGHT, 3).type(KeyCode.N);
        screenshot("triage-editor");
        robot.push(KeyCode.SHORTCUT, KeyCode.ENTER);
        see("The ledger would refuse the record. Entry c1 is refused: nodel is not");
        screenshot("triage-refused");
        robot.push(KeyCode.ESCAPE);
        eventually(() -> assertThat(focused()).isInstanceOf(TextArea.class));
        robot.type(KeyCode.BACK_SPACE, KeyCode.M, KeyCode.TAB, KeyCode.SPACE);
        see("-   \"odel\": \"large\"", "+   \"model\": \"large\"");
        screenshot("triage-preview");
        assertNothingClipped();
        confirm("It bills 2.50 USD to acme");
    }

    private void theAuditLeadsToTheMessages() {
        robot.push(KeyCode.SHORTCUT, KeyCode.DIGIT6);
        click("1 message edited and requeued");
        see("-   \"odel\": \"large\"", "+   \"model\": \"large\"");
        screenshot("audit-edit");
        robot.type(KeyCode.DOWN);
        click("List all of them…");
        see("State now");
        screenshot("audit-messages");
        click("entry:e5");
        see("Requeued by login_", "Reason: ok");
    }

    @Test
    void supportMovesAboutButCannotActAndTheShortcutsAreListed() {
        openAs("plumbline_support");
        robot.type(KeyCode.DOWN, KeyCode.DOWN, KeyCode.RIGHT);
        focusIsOn(MESSAGES, "kafka:usage:0:41");
        robot.type(KeyCode.E, KeyCode.R, KeyCode.D);
        see("This call is not billed yet");
        seeNo("odel", "Cancel");
        robot.push(KeyCode.ESCAPE);
        seeNo("This call is not billed yet");
        robot.push(KeyCode.ESCAPE);
        see("9 messages, latest first");
        focusIsOn(CAUSES, "");

        robot.push(KeyCode.F1);
        see("Keyboard shortcuts", "Edit and retry the selected message");
        screenshot("shortcuts");
        assertNothingClipped();
        robot.push(KeyCode.ESCAPE);
        focusIsOn(CAUSES, "");
        robot.write('?');
        see("Keyboard shortcuts");
    }

    @Test
    void theEditorSaysThatItDroppedAControlCharacterWhichMayBeAllThatWasWrong() {
        RefusedRecords.take(test.database(), 42, call("c\u00012", "acme", "3"));
        openAs("plumbline_admin");
        click("The record is not a JSON object");
        click("kafka:usage:0:42");
        click("Edit…");

        see("Control characters were removed");
        click("Preview…");
        see("It bills 3.00 USD to acme, as the usage entry c2");
    }

    @Test
    void anEditorWhosePayloadArrivesAfterTheScreenWasLeftStaysShut() throws SQLException {
        openAs("plumbline_admin");
        robot.type(KeyCode.DOWN, KeyCode.DOWN, KeyCode.RIGHT);
        see("This call is not billed yet");
        String waiting =
                "pg_stat_activity WHERE datname = current_database() AND query LIKE '%obstacle_to_editing%' AND wait_event_type = 'Lock'";
        try (var holder = test.database().dataSource().getConnection();
                var statement = holder.createStatement()) {
            holder.setAutoCommit(false);
            statement.execute("LOCK TABLE plumbline.outbox");
            robot.push(KeyCode.E);
            await().until(() -> test.count(waiting) == 1);
            robot.push(KeyCode.SHORTCUT, KeyCode.DIGIT4);
            holder.rollback();
        }

        see("Newest first");
        assertThat(fromFx(() -> stage.getScene().getRoot().lookupAll(".toggle-button:selected").stream()
                        .map(node -> ((ToggleButton) node).getText())
                        .toList()))
                .contains("Relayed");
        await().during(Duration.ofSeconds(1))
                .until(() -> !fromFx(() -> shownText()).contains("Why it failed"));
    }

    private void openAs(String role) {
        var login = test.login(role);
        open(() -> Fixtures.session(login));
        robot.push(KeyCode.SHORTCUT, KeyCode.DIGIT5);
        focusIsOn(CAUSES, "");
    }

    private void confirm(String previewed) {
        see(previewed);
        eventually(() -> assertThat(focused()).isInstanceOf(TextField.class));
        robot.type(KeyCode.O, KeyCode.K);
        Button confirm = find("#confirm", Button.class);
        eventually(() -> assertThat(confirm.isDisabled()).isFalse());
        robot.push(KeyCode.ENTER);
        seeNo(previewed);
    }

    private void focusIsOn(String table, String selected) {
        eventually(() -> {
            assertThat(focused()).isInstanceOf(TableView.class);
            assertThat(focused().getAccessibleText()).isEqualTo(table);
            assertThat(stage.getScene().getRoot().lookupAll(".data-table"))
                    .filteredOn(box -> box.getPseudoClassStates().contains(PseudoClass.getPseudoClass("current")))
                    .singleElement()
                    .matches(box -> box.lookup(".table-view").equals(focused()), "has the outline");
            assertThat(String.valueOf(
                            ((TableView<?>) focused()).getSelectionModel().getSelectedItem()))
                    .contains(selected);
        });
    }

    private Node focused() {
        return stage.getScene().getFocusOwner();
    }
}
