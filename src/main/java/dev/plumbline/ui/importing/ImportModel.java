package dev.plumbline.ui.importing;

import dev.plumbline.app.imports.Conflict;
import dev.plumbline.app.imports.Field;
import dev.plumbline.app.imports.ImportPlan;
import dev.plumbline.app.imports.ImportPlan.Confirmed;
import dev.plumbline.app.imports.ImportPlan.OnRevision;
import dev.plumbline.app.imports.ImportProgress;
import dev.plumbline.app.imports.ImportResult;
import dev.plumbline.app.imports.Importer;
import dev.plumbline.app.imports.Inspection;
import dev.plumbline.app.imports.Option;
import dev.plumbline.app.imports.Options;
import dev.plumbline.app.imports.Presets;
import dev.plumbline.app.text.Words;
import dev.plumbline.db.Problem;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import dev.plumbline.ui.kit.loading.Progress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** One import: its plan is edited beside a live preview, checked in a dry run, and then carried out. */
final class ImportModel {

    static final Words WORDS = Words.beside(ImportModel.class);
    static final int PREVIEW_ROWS = 100;

    sealed interface Step {}

    /** With what ended the last attempt, until the plan changes. */
    record Editing(@Nullable Problem problem) implements Step {}

    record Working(Background.Job job) implements Step {}

    record Asking(Conflict conflict) implements Step {}

    record Reviewed(ImportResult foreseen) implements Step {}

    record Done(ImportResult result) implements Step {}

    final Loader<Inspection> inspection;
    final Loader<List<String>> presetNames;

    private final Background background;
    private final Importer importer;
    private final Presets presets;
    private final ReadOnlyObjectWrapper<Step> step = new ReadOnlyObjectWrapper<>(new Editing(null));
    private final ReadOnlyObjectWrapper<Progress> progress = new ReadOnlyObjectWrapper<>(Progress.unknown(""));
    private ImportPlan plan;

    ImportModel(Background background, Importer importer, Presets presets, List<Path> files) {
        this.background = background;
        this.importer = importer;
        this.presets = presets;
        this.inspection = background.loader();
        this.presetNames = background.loader();
        this.plan = ImportPlan.of(files.toArray(Path[]::new));
        presetNames.load(presets::names);
        edit(plan);
    }

    ImportPlan plan() {
        return plan;
    }

    ObservableValue<Step> step() {
        return step.getReadOnlyProperty();
    }

    ObservableValue<Progress> progress() {
        return progress.getReadOnlyProperty();
    }

    /** The same files again have been mended, and keep their mapping. What was said of others does not apply. */
    void choose(List<Path> files) {
        edit(files.equals(plan.files()) ? plan : ImportPlan.of(files.toArray(Path[]::new)));
    }

    /** An empty name has the format recognised. */
    void usePreset(String name) {
        background.run(
                () -> Optional.of(name).filter(given -> !given.isEmpty()).map(presets::find),
                preset -> edit(plan.withPreset(preset.orElse(null)).with(Options.NONE)),
                this::fail);
    }

    void savePreset(String name, Runnable then, Consumer<Problem> onFailure) {
        ImportPlan settled = plan;
        background.run(
                () -> presets.save(name.strip(), settled),
                file -> {
                    presetNames.refresh();
                    then.run();
                },
                onFailure);
    }

    /** An empty name leaves the field without a column. */
    void useColumn(Field field, String column) {
        edit(plan.with(plan.options().without(Option.SET, field.key()).without(Option.DEFAULT, field.key()))
                .map(field, column));
    }

    /** A blank value takes the option away. */
    void use(Option option, String subject, String value) {
        Options options = plan.options();
        if (option == Option.SEPARATOR
                || option == Option.HEADER_LINE
                || option == Option.ENCODING
                || option == Option.SHEET) {
            // The header may be another one now.
            for (Field field : Field.values()) {
                options = options.without(Option.MAP, field.key());
            }
        }
        try {
            boolean blank = value.isEmpty() || (value.isBlank() && option != Option.SEPARATOR);
            edit(plan.with(blank ? options.without(option, subject) : options.with(option, subject, value)));
        } catch (Problem mistake) {
            fail(mistake);
        }
    }

    void confirm(Confirmed confirmed) {
        plan = plan.with(confirmed);
        review(plan.onRevision());
    }

    private void edit(ImportPlan edited) {
        plan = edited;
        inspection.refresh(() -> Inspection.of(edited, PREVIEW_ROWS));
        step.set(new Editing(null));
    }

    /** The choice about revised rows lasts for this one review, so it is never applied to rows that were not shown. */
    void review(OnRevision onRevision) {
        plan = plan.with(onRevision);
        start(importer::dryRun, Reviewed::new);
    }

    void carryOut(ImportResult foreseen) {
        start((settled, report) -> importer.run(settled, foreseen.change(), report), Done::new);
    }

    void back() {
        step.set(new Editing(null));
    }

    private void fail(Problem problem) {
        step.set(problem instanceof Conflict conflict ? new Asking(conflict) : new Editing(problem));
    }

    private void start(
            BiFunction<ImportPlan, Consumer<ImportProgress>, ImportResult> work, Function<ImportResult, Step> next) {
        ImportPlan settled = plan;
        progress.set(Progress.unknown(WORDS.get("progress.start")));
        Consumer<ImportProgress> report = background.latest(now -> progress.set(new Progress(
                now.step() == ImportProgress.Step.READING ? now.fraction() : -1,
                WORDS.get("progress." + now.step(), now.rows()))));
        step.set(new Working(
                background.run(() -> work.apply(settled, report), result -> step.set(next.apply(result)), this::fail)));
    }
}
