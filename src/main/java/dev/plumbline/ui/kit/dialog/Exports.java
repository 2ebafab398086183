package dev.plumbline.ui.kit.dialog;

import dev.plumbline.db.Problem;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Progress;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Saving a file from the console: where to, progress that can be cancelled, and the outcome. */
public final class Exports {

    /** Writes the file in the background, reports the rows written so far, and returns their total. */
    public interface Writer {
        long write(Path file, LongConsumer rowsSoFar);
    }

    private Exports() {}

    public static void save(Kit kit, String suggestedName, Writer writer) {
        String name = suggestedName.replaceAll("[^\\p{L}\\p{N}._-]+", "-");
        kit.files().toSave(Kit.WORDS.get("export"), name).ifPresent(file -> write(kit, file, writer));
    }

    private static void write(Kit kit, Path file, Writer writer) {
        var modal = new Modal(Kit.WORDS.get("export.title", file.getFileName()), 440);
        var meter = new Meter(Kit.WORDS.get("export.starting"));
        Consumer<Long> progress =
                kit.background().latest(rows -> meter.show(Progress.unknown(Kit.WORDS.get("export.progress", rows))));
        Background.Job job = kit.background()
                .run(
                        () -> writer.write(file, progress::accept),
                        rows -> {
                            modal.close();
                            kit.overlay().toast(Tone.SUCCESS, Kit.WORDS.get("export.done", rows, file.getFileName()));
                        },
                        problem -> {
                            modal.close();
                            if (problem.kind() == Problem.Kind.CANCELLED) {
                                kit.overlay().toast(Tone.INFO, Kit.WORDS.get("export.cancelled"));
                            } else {
                                kit.overlay().toast(Tone.DANGER, Kit.WORDS.get("export.failed", problem.getMessage()));
                            }
                        });
        modal.content().add(meter);
        modal.buttons().add(Nodes.button(Kit.WORDS.get("cancel"), job::cancel));
        modal.onEscape(job::cancel);
        kit.overlay().open(modal);
    }
}
