package dev.plumbline.ui.trail;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plumbline.app.text.Payloads;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The two payloads of an edit. A line that the other one lacks is marked. */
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
        Set<String> others =
                Payloads.formatted(other).lines().map(PayloadChange::bare).collect(Collectors.toSet());
        List<String> lines = Payloads.formatted(payload).lines().toList();
        var box = Nodes.styled(new VBox(), "payload-lines");
        var copy = new ContextMenu(Nodes.menuItem(Kit.WORDS.get("copy"), () -> Nodes.copy(payload)));
        box.setOnContextMenuRequested(event -> copy.show(box, event.getScreenX(), event.getScreenY()));
        for (String line : lines.subList(0, Math.min(MOST_LINES, lines.size()))) {
            String shown = line.substring(0, Math.min(LONGEST_LINE, line.length()));
            Label label = others.contains(bare(line))
                    ? Nodes.paragraph("  " + shown)
                    : tone.paint(Nodes.paragraph(mark + shown, "changed"));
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

    /** A line does not change by gaining a neighbour. */
    private static String bare(String line) {
        return line.endsWith(",") ? line.substring(0, line.length() - 1) : line;
    }
}
