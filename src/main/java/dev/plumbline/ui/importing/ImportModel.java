package dev.plumbline.ui.importing;

import dev.plumbline.db.Problem;
import dev.plumbline.db.Words;
import dev.plumbline.importer.Field;
import dev.plumbline.importer.ImportPlan;
import dev.plumbline.importer.ImportPlan.OnRevision;
import dev.plumbline.importer.ImportProgress;
import dev.plumbline.importer.ImportResult;
import dev.plumbline.importer.Importer;
import dev.plumbline.importer.Inspection;
import dev.plumbline.importer.Notation;
import dev.plumbline.ui.kit.Background;
import dev.plumbline.ui.kit.Loader;
import dev.plumbline.ui.kit.Progress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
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

    record Reviewed(ImportResult foreseen) implements Step {}

    record Done(ImportResult result) implements Step {}

    final Loader<Inspection> inspection;

    private final Background background;
    private final Importer importer;
    private final ReadOnlyObjectWrapper<Step> step = new ReadOnlyObjectWrapper<>(new Editing(null));
    private final ReadOnlyObjectWrapper<Progress> progress = new ReadOnlyObjectWrapper<>(Progress.unknown(""));
    private ImportPlan plan;

    ImportModel(Background background, Importer importer, Path file) {
        this.background = background;
        this.importer = importer;
        this.inspection = background.loader();
        this.plan = ImportPlan.of(file);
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

    /** The same file again has been mended, and keeps its mapping. */
    void choose(Path file) {
        edit(file.equals(plan.file()) ? plan : ImportPlan.of(file));
    }

    /** An empty name leaves the field without a column. */
    void useColumn(Field field, String column) {
        edit(withFixed(field, "").map(field, column));
    }

    void useValue(Field field, String value) {
        edit(withFixed(field, value).map(field, ""));
    }

    void useNotation(Notation notation) {
        Notation old = plan.notation();
        boolean sameHeader = old.encoding().equals(notation.encoding())
                && Objects.equals(old.separator(), notation.separator())
                && Objects.equals(old.headerLine(), notation.headerLine());
        edit(new ImportPlan(
                plan.file(),
                sameHeader ? plan.columns() : Map.of(),
                plan.fixed(),
                notation,
                plan.idPrefix(),
                plan.onRevision()));
    }

    void useIdPrefix(String prefix) {
        edit(plan.withIdPrefix(prefix.strip()));
    }

    private ImportPlan withFixed(Field field, String value) {
        Map<Field, String> fixed = new HashMap<>(plan.fixed());
        fixed.compute(field, (same, before) -> value.isBlank() ? null : value);
        return new ImportPlan(plan.file(), plan.columns(), fixed, plan.notation(), plan.idPrefix(), plan.onRevision());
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

    void carryOut() {
        start(importer::run, Done::new);
    }

    void back() {
        step.set(new Editing(null));
    }

    private void start(
            BiFunction<ImportPlan, Consumer<ImportProgress>, ImportResult> work, Function<ImportResult, Step> next) {
        ImportPlan settled = plan;
        progress.set(Progress.unknown(WORDS.get("progress.start")));
        Consumer<ImportProgress> report = Background.latest(now -> progress.set(new Progress(
                now.step() == ImportProgress.Step.READING ? now.fraction() : -1,
                WORDS.get("progress." + now.step(), now.rows()))));
        step.set(new Working(background.run(
                () -> work.apply(settled, report),
                result -> step.set(next.apply(result)),
                problem -> step.set(new Editing(problem)))));
    }
}
