package dev.plumbline.ui.answers;

import dev.plumbline.app.accounts.Reply;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Modal;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.loading.Loader;
import java.util.function.BiFunction;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;

/** Copies a reply for the customer, in the language that is chosen from it. */
public final class ReplyMenu extends MenuButton {
    private static final Words WORDS = Words.beside(ReplyMenu.class);

    public ReplyMenu() {
        setText(WORDS.get("reply"));
        setMinWidth(USE_PREF_SIZE);
    }

    /** The menu is disabled until the loader has a value to write from. */
    public <T> void offer(Kit kit, Loader<T> source, BiFunction<T, Reply, String> write) {
        for (Reply language : Reply.values()) {
            getItems()
                    .add(Nodes.menuItem(
                            name(language),
                            () -> source.value().ifPresent(value -> copy(kit, write.apply(value, language)))));
        }
        disableProperty().bind(source.valueProperty().isNull());
    }

    /** The language's own name for itself. */
    static String name(Reply language) {
        return WORDS.name("reply", language);
    }

    /** Shown as well as copied, since nobody should send what they have not read. */
    private static void copy(Kit kit, String text) {
        Nodes.copy(text);
        var modal = new Modal(WORDS.get("reply.copied"), 560);
        modal.content().add(Nodes.paragraph(text));
        Button close = Nodes.button(WORDS.get("close"), modal::close);
        close.setDefaultButton(true);
        modal.buttons().add(close);
        kit.overlay().open(modal);
    }
}
