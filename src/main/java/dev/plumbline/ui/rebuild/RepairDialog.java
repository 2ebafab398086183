package dev.plumbline.ui.rebuild;

import dev.plumbline.app.outside.RepairScripts;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Exports;
import dev.plumbline.ui.kit.dialog.Modal;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.loading.Loader;
import dev.plumbline.ui.kit.loading.StatePane;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Shows the script that would repair an outside source's summaries, to be saved and run by a person. */
public final class RepairDialog {
    private static final Words WORDS = Words.beside(RepairDialog.class);
    private static final int LINES_SHOWN = 300;

    private RepairDialog() {}

    public static void open(Kit kit, RepairScripts scripts, DayRange period, @Nullable String accountId) {
        var modal = new Modal(WORDS.get("repair.title"), 900);
        Loader<RepairScripts.Script> script = kit.background().loader();
        var state = new StatePane();
        state.setMinHeight(Region.USE_PREF_SIZE);
        state.watch(script);
        script.onValue(written -> state.setContent(view(written)));
        Button save = Nodes.button(
                WORDS.get("repair.save"),
                () -> {
                    RepairScripts.Script written = script.value().orElseThrow();
                    Exports.save(
                            kit,
                            "repair-" + period.from() + "-to-" + period.to() + ".sql",
                            (file, progress) -> written.save(file));
                },
                "accent");
        save.disableProperty()
                .bind(script.valueProperty()
                        .map(written -> written.changes() == 0)
                        .orElse(true));
        modal.content().add(state);
        modal.buttons().addAll(Nodes.button(Kit.WORDS.get("done"), modal::close), save);
        modal.onClosed(script::clear);
        kit.overlay().open(modal);
        script.load(() -> scripts.write(period, accountId));
    }

    private static Node view(RepairScripts.Script script) {
        var view = new VBox(
                10,
                new Callout(
                        script.leftOut().isEmpty() ? Tone.INFO : Tone.WARNING,
                        script.summary(),
                        String.join("\n", script.leftOut())));
        if (script.changes() > 0) {
            List<String> lines = script.text().lines().limit(LINES_SHOWN + 1).toList();
            view.getChildren()
                    .addAll(
                            Nodes.code(WORDS.get("repair.title"), String.join("\n", lines)),
                            Nodes.paragraph(
                                    WORDS.get(lines.size() > LINES_SHOWN ? "repair.start" : "repair.hint"), "hint"));
        }
        return view;
    }
}
