package dev.plumbline.ui.help;

import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Modal;
import dev.plumbline.ui.kit.display.FieldList;
import dev.plumbline.ui.kit.display.Nodes;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Lists the console's keyboard shortcuts. */
public final class Shortcuts {

    private static final Words WORDS = Words.beside(Shortcuts.class);

    /** "Ctrl+", or the command key's sign on a Mac. */
    public static final String MODIFIER = new KeyCodeCombination(KeyCode.K, KeyCombination.SHORTCUT_DOWN)
            .getDisplayText()
            .replaceFirst("K$", "");

    private Shortcuts() {}

    public static MenuItem menuItem(Kit kit) {
        return Nodes.menuItem(WORDS.get("menu"), () -> open(kit));
    }

    /** For a typed question mark, which is on a different key in each layout. */
    public static void openIfAsked(Kit kit, KeyEvent typed) {
        if (typed.getCharacter().equals("?")
                && !(typed.getTarget() instanceof TextInputControl)
                && !kit.overlay().hasDialog()) {
            open(kit);
        }
    }

    public static void open(Kit kit) {
        var modal = new Modal(WORDS.get("title"), 900);
        modal.content()
                .setAll(new HBox(
                        32,
                        new VBox(16, section("window"), section("charts"), section("dialogs")),
                        new VBox(16, section("tables"), section("letters"))));
        Button close = Nodes.button(Kit.WORDS.get("done"), modal::close);
        close.setDefaultButton(true);
        modal.buttons().setAll(close);
        kit.overlay().open(modal);
        close.requestFocus();
    }

    private static VBox section(String name) {
        var lines = new FieldList();
        WORDS.get(name + ".keys", MODIFIER)
                .lines()
                .map(line -> line.split(" = ", 2))
                .forEach(line -> lines.add(line[0], line[1]));
        var section = new VBox(6, Nodes.label(WORDS.get(name), "section-title"), lines);
        section.setPrefWidth(420);
        return section;
    }
}
