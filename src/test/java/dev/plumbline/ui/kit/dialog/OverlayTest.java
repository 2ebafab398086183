package dev.plumbline.ui.kit.dialog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.ui.UiTest;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OverlayTest extends UiTest {

    private Kit kit;

    @BeforeEach
    void showAScreen() {
        kit = show(unused -> new VBox(Nodes.button("First", () -> {}), field("under")));
        fill("#under", "");
    }

    @Test
    void stackedDialogsKeepTheFocusAndEscapeGivesItBackOneByOne() {
        open("lower");
        open("upper");
        for (int i = 0; i < 3; i++) {
            robot.push(KeyCode.TAB);
            assertFocusIn("upper");
        }
        robot.push(KeyCode.ESCAPE);
        assertFocusIn("lower");
        robot.push(KeyCode.ESCAPE);
        assertFocusIn("under");
        assertThat(fromFx(kit.overlay()::hasDialog)).isFalse();
    }

    @Test
    void aClickOutsideClosesOnlyTheSearch() {
        var escapes = new AtomicInteger();
        Modal form = open("form");
        onFx(() -> {
            form.onEscape(escapes::incrementAndGet);
            Finder.open(kit, "Find it", "", text -> List.of());
        });
        see("Nothing matches");
        robot.clickOn(30, 400, MouseButton.PRIMARY);
        seeNo("Find it");
        robot.clickOn(60, 500, MouseButton.PRIMARY);
        robot.push(KeyCode.ESCAPE);
        eventually(() -> assertThat(escapes).hasValue(1));
        see("Dialog form");
    }

    @Test
    void aDialogGrowsWithContentThatArrivesWhileNothingElseMoves() {
        Modal modal = open("late");
        for (int lines : List.of(5, 12, 20)) {
            var text = fromFx(() -> Nodes.paragraph("A line\n".repeat(lines)));
            LockSupport.parkNanos(Duration.ofMillis(300).toNanos());
            onFx(() -> modal.content().setAll(text));

            // Nothing here may lay the window out, as looking for a text does.
            await().atMost(Duration.ofSeconds(10))
                    .until(() -> fromFx(() -> text.getHeight() > 0 && modal.getHeight() > text.getHeight()));
        }
    }

    @Test
    void aTallDialogScrollsAndKeepsItsButtonsInTheWindow() {
        Modal modal = open("tall");
        onFx(() -> {
            modal.content().add(Nodes.paragraph("A line\n".repeat(100)));
            modal.buttons().add(Nodes.button("Close", modal::close));
        });
        click("Close");
        seeNo("Dialog tall");
    }

    @Test
    void aToastShowsAllItsTextAsWrittenAndAnErrorIsDismissedByKeyboard() {
        String error = "No [b]such[/b] file_name. ".repeat(12);
        onFx(() -> {
            kit.overlay().toast(Tone.SUCCESS, "Exported 12 rows to ledger.csv.");
            kit.overlay().toast(Tone.DANGER, error);
        });
        Text text = find(error, Text.class);
        Button dismiss = find("Dismiss", Button.class);
        eventually(() -> assertThat(text.localToScene(text.getLayoutBounds()).getMaxY())
                .isLessThan(dismiss.localToScene(0, 0).getY()));
        screenshot("kit-toasts");
        robot.push(KeyCode.TAB);
        robot.push(KeyCode.SPACE);
        seeNo(error);
    }

    private Modal open(String id) {
        return fromFx(() -> {
            var modal = new Modal("Dialog " + id, 400);
            TextField field = field(id);
            modal.content().add(field);
            kit.overlay().open(modal);
            field.requestFocus();
            return modal;
        });
    }

    private static TextField field(String id) {
        var field = new TextField();
        field.setId(id);
        return field;
    }

    private void assertFocusIn(String id) {
        eventually(() -> assertThat(stage.getScene().getFocusOwner().getId()).isEqualTo(id));
    }
}
