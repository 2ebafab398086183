package dev.plumbline.ui.trail;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plumbline.app.text.Payloads;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import java.util.List;
import java.util.function.IntPredicate;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The two payloads of an edit. Every line that may differ is marked. */
public final class PayloadChange {

    private static final Words WORDS = Words.beside(PayloadChange.class);
    private static final int MOST_LINES = 200;
    private static final int LONGEST_LINE = 2_000;

    private PayloadChange() {}

    /** Before and after, to be put side by side or one above the other. */
    public static VBox[] sides(@Nullable String before, String after) {
        String earlier = requireNonNullElse(before, "");
        return new VBox[] {
            side("before", earlier, after, Tone.DANGER, "- "), side("after", after, earlier, Tone.SUCCESS, "+ ")
        };
    }

    private static VBox side(String name, String payload, String other, Tone tone, String mark) {

        List<String> lines = Payloads.formatted(payload).lines().toList();
        var box = Nodes.styled(new VBox(), "payload-lines");
        var copy = new ContextMenu(Nodes.menuItem(Kit.WORDS.get("copy"), () -> Nodes.copy(payload)));
        box.setOnContextMenuRequested(event -> copy.show(box, event.getScreenX(), event.getScreenY()));
        IntPredicate changed = Payloads.changedLines(payload, other);
        for (int i = 0; i < Math.min(MOST_LINES, lines.size()); i++) {
            String line = lines.get(i);
            String shown = line.substring(0, Math.min(LONGEST_LINE, line.length()));
            Label label = changed.test(i)
                    ? tone.paint(Nodes.paragraph(mark + shown, "changed"))
                    : Nodes.paragraph("  " + shown);
            box.getChildren().add(label);
        }
        var side = new VBox(4, Nodes.label(WORDS.get(name), "strong"), box);
        if (lines.size() > MOST_LINES || lines.stream().anyMatch(line -> line.length() > LONGEST_LINE)) {
            side.getChildren().add(Nodes.label(WORDS.get("shortened"), "hint"));
        }
        side.getStylesheets()
                .add(requireNonNull(PayloadChange.class.getResource("trail.css"))
                        .toExternalForm());
        side.setPrefWidth(340);
        HBox.setHgrow(side, Priority.ALWAYS);
        return side;
    }
}
