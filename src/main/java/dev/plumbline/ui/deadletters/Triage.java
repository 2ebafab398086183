package dev.plumbline.ui.deadletters;

import static java.util.Objects.requireNonNull;

import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.table.DataTable;
import java.util.Locale;
import java.util.Map;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/**
 * The keyboard on Dead letters: moving between causes and messages, and keeping the focus there. JavaFX would pass the
 * focus of a table that empties to the next control, which is a button that acts on a whole group.
 */
final class Triage {

    private final Node page;
    private final TableView<?> causes;
    private final TableView<?> messages;

    /** The focus goes to the messages as soon as they are loaded. */
    private boolean entering;

    /** The row of the cause that was last selected. When that cause is gone, the next one is there. */
    private int cause;

    /** The row to select once the messages that were acted on are gone; -1 for none. */
    private int next = -1;

    private boolean byKey;

    Triage(Node page, DataTable<?> groups, DataTable<?> letters) {
        this.page = page;
        causes = (TableView<?>) requireNonNull(groups.lookup(".table-view"));
        messages = (TableView<?>) requireNonNull(letters.lookup(".table-view"));
        causes.getSelectionModel().selectedIndexProperty().subscribe(row -> {
            if (row.intValue() >= 0 && !causes.getSelectionModel().isEmpty()) {
                cause = row.intValue();
            }
        });
        causes.getItems().subscribe(this::settle);
        messages.getItems().subscribe(() -> {
            settle();
            int row = next;
            next = -1;
            // After the table has restored its own selection.
            Platform.runLater(() -> selectIfNone(messages, row));
        });
    }

    /**
     * @param letters what each letter does, outside a text field. They are taken as typed: after a mere press, the
     *     letter would still arrive, in the dialog that has opened
     */
    void listen(Map<String, Runnable> letters, Runnable escape) {
        page.addEventHandler(KeyEvent.KEY_TYPED, event -> {
            if (isPlain(event)) {
                run(letters.get(event.getCharacter().toLowerCase(Locale.ROOT)), event);
            }
        });
        page.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (isPlain(event) && holdsFocus()) {
                entering = false;
                run(
                        event.getCode() == KeyCode.DELETE
                                ? letters.get("d")
                                : event.getCode() == KeyCode.ESCAPE ? escape : move(event.getCode()),
                        event);
            }
        });
    }

    private @Nullable Runnable move(KeyCode key) {
        boolean inward = key == KeyCode.RIGHT || key == KeyCode.ENTER;
        boolean vertical = key == KeyCode.UP || key == KeyCode.DOWN;
        if (inMessages()) {

            return key == KeyCode.LEFT ? causes::requestFocus : null;
        }
        if (inward || (vertical && causes.getSelectionModel().isEmpty())) {
            return () -> {
                selectIfNone(causes, cause);
                entering = inward;
                settle();
            };
        }
        return null;
    }

    private void run(@Nullable Runnable action, KeyEvent event) {
        if (action != null) {
            event.consume();
            byKey = true;
            action.run();
            byKey = false;
        }
    }

    /** Whether a key means the selected messages, and not a cause. */
    boolean inMessages() {
        return messages.equals(focusOwner());
    }

    boolean inCauses() {
        return causes.equals(focusOwner());
    }

    /** Call it when an action begins, and run the result when it is done. After a key, the next message is selected. */
    Runnable wayBack(boolean toMessages) {
        int row = byKey && toMessages
                ? messages.getSelectionModel().getSelectedIndices().stream()
                        .min(Integer::compare)
                        .orElse(-1)
                : -1;
        return () -> {
            next = row;
            (toMessages && isShown(messages) ? messages : page).requestFocus();
            settle();
        };
    }

    /** Puts the focus in the table of causes, as soon as that has any. */
    void start() {
        cause = 0;
        page.requestFocus();
        settle();
    }

    /** Call it when a table may have appeared or gone. Focus that the user has taken elsewhere stays there. */
    void settle() {
        if (!holdsFocus()) {
            return;
        }
        if (entering && isShown(messages)) {
            entering = false;
            messages.requestFocus();
            Platform.runLater(() -> selectIfNone(messages, 0));
        } else if (!inMessages() || !isShown(messages)) {
            (isShown(causes) ? causes : page).requestFocus();
        }
    }

    private boolean holdsFocus() {
        return inCauses() || inMessages() || page.equals(focusOwner());
    }

    private @Nullable Node focusOwner() {
        return page.getScene() == null ? null : page.getScene().getFocusOwner();
    }

    private static boolean isPlain(KeyEvent event) {
        return !(event.getTarget() instanceof TextInputControl)
                && !event.isAltDown()
                && !event.isControlDown()
                && !event.isMetaDown();
    }

    private static boolean isShown(TableView<?> table) {
        return !table.getItems().isEmpty() && Nodes.isInSight(table);
    }

    private static void selectIfNone(TableView<?> table, int row) {
        if (row >= 0 && !table.getItems().isEmpty() && table.getSelectionModel().isEmpty()) {
            table.getSelectionModel()
                    .clearAndSelect(Math.min(row, table.getItems().size() - 1));
        }
    }
}
