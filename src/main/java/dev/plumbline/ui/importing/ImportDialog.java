package dev.plumbline.ui.importing;

import static dev.plumbline.ui.importing.ImportModel.WORDS;

import dev.plumbline.importer.ImportPlan.OnRevision;
import dev.plumbline.importer.ImportResult;
import dev.plumbline.importer.Importer;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Money;
import dev.plumbline.ui.kit.Callout;
import dev.plumbline.ui.kit.Formats;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.Lines;
import dev.plumbline.ui.kit.Meter;
import dev.plumbline.ui.kit.Modal;
import dev.plumbline.ui.kit.Nodes;
import dev.plumbline.ui.kit.Place;
import dev.plumbline.ui.kit.Tone;
import java.nio.file.Path;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;

/** Leads from a file to its entries in the ledger: mapping, review, progress, result. */
public final class ImportDialog {

    private static final double WIDE = 1180;
    private static final double NARROW = 580;

    private final Kit kit;
    private final ImportModel model;
    private final Runnable afterImport;
    private final Modal modal = new Modal(WORDS.get("title"), WIDE);
    private final Meter meter = new Meter("");
    private final Node form;
    private final Button review;

    private ImportDialog(Kit kit, ImportModel model, Runnable afterImport) {
        this.kit = kit;
        this.model = model;
        this.afterImport = afterImport;
        form = new ImportFormController(kit, model).view();
        review = mainButton("review", () -> model.review(OnRevision.REFUSE));
        review.disableProperty()
                .bind(model.inspection
                        .valueProperty()
                        .map(inspection -> inspection.problem() != null)
                        .orElse(true));
    }

    /** Asks for a file first, and opens nothing if none is chosen. */
    public static void open(Kit kit, Importer importer, Runnable afterImport) {
        chooseFile(kit).ifPresent(file -> open(kit, importer, file, afterImport));
    }

    public static void open(Kit kit, Importer importer, Path file, Runnable afterImport) {
        var model = new ImportModel(kit.background(), importer, file);
        var dialog = new ImportDialog(kit, model, afterImport);
        kit.overlay().open(dialog.modal);
        dialog.modal.onClosed(model.inspection::clear);
        model.progress().subscribe(dialog.meter::show);
        model.step().subscribe(dialog::show);
    }

    static Optional<Path> chooseFile(Kit kit) {
        return kit.files().toOpen(WORDS.get("title"), "*.csv", "*.tsv", "*.txt", "*.gz");
    }

    private void show(ImportModel.Step step) {
        if (step instanceof ImportModel.Editing) {
            if (!modal.content().contains(form)) {
                layOut(WIDE, "cancel", modal::close, form);
                modal.buttons().add(review);
            }
        } else if (step instanceof ImportModel.Working working) {
            layOut(NARROW, "cancel", working.job()::cancel, meter);
        } else if (step instanceof ImportModel.Reviewed reviewed) {
            showReview(reviewed.foreseen());
        } else if (step instanceof ImportModel.Done done) {
            showResult(done.result());
        }
    }

    private void showReview(ImportResult foreseen) {
        long entries = foreseen.added() + foreseen.corrected();
        var verdict = entries == 0
                ? new Callout(Tone.INFO, WORDS.get("review.nothing"), WORDS.get("review.nothing.text"))
                : new Callout(Tone.INFO, WORDS.get("review.ready", entries), WORDS.get("review.ready.text"));
        layOut(NARROW, "back", model::back, verdict, figures(foreseen));
        if (foreseen.outdated() > 0) {
            var older = new Callout(Tone.WARNING, "", WORDS.get("outdated", foreseen.outdated()));
            older.getExtras().add(Nodes.button(WORDS.get("revised.RESTORE"), () -> model.review(OnRevision.RESTORE)));
            modal.content().add(older);
        }
        modal.buttons().add(entries == 0 ? mainButton("close", modal::close) : mainButton("confirm", model::carryOut));
    }

    private void showResult(ImportResult result) {
        var verdict = new Callout(
                Tone.SUCCESS, WORDS.get("done", result.added() + result.corrected()), WORDS.get("done.text"));
        layOut(NARROW, "close", modal::close, verdict, figures(result));
        DayRange period = result.period();
        if (period != null) {
            modal.buttons().add(mainButton("showPeriod", () -> {
                modal.close();
                kit.go(new Place.Drift(period, null));
            }));
        }
        afterImport.run();
    }

    private Lines figures(ImportResult result) {
        var lines = new Lines()
                .add(WORDS.get("file"), String.valueOf(model.plan().file().getFileName()))
                .add(WORDS.get("read"), Formats.count(result.read()))
                .add(WORDS.get("added"), Formats.count(result.added()))
                .add(WORDS.get("duplicates"), Formats.count(result.duplicates()));
        addIfAny(lines, "corrected", result.corrected());
        addIfAny(lines, "kept", result.kept());
        addIfAny(lines, "totalRows", result.totalRows());
        addIfAny(lines, "newAccounts", result.newAccounts());
        DayRange period = result.period();
        lines.add(WORDS.get("period"), period == null ? "" : Formats.period(period));
        for (Money total : result.totals()) {
            lines.add(WORDS.get("total"), Formats.exact(total.amount(), total.currency()));
        }
        return lines;
    }

    private static void addIfAny(Lines lines, String key, long count) {
        if (count > 0) {
            lines.add(WORDS.get(key), Formats.count(count));
        }
    }

    /** Every step has one way out, which is also what Escape does. */
    private void layOut(double width, String leave, Runnable leaving, Node... content) {
        modal.requestFocus();
        modal.setMaxWidth(width);
        modal.content().setAll(content);
        modal.buttons().setAll(Nodes.button(WORDS.get(leave), leaving));
        modal.onEscape(leaving);
    }

    private static Button mainButton(String key, Runnable action) {
        Button button = Nodes.button(WORDS.get(key), action);
        button.setId(key);
        button.setDefaultButton(true);
        return button;
    }
}
