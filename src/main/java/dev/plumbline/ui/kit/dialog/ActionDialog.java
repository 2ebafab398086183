package dev.plumbline.ui.kit.dialog;

import dev.plumbline.db.Problem;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import dev.plumbline.ui.kit.loading.Progress;
import dev.plumbline.ui.kit.loading.StatePane;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The dialog for every change to data: preview, reason, progress, result. */
public final class ActionDialog<P, R> {

    private final Kit kit;
    private final Action<P, R> action;
    private final Modal modal;
    private final Loader<P> preview;
    private final StatePane previewPane = new StatePane();
    private final VBox options = new VBox(8);
    private final TextField reason = new TextField();
    private final VBox form;
    private final Callout notice = new Callout();
    private final Button confirm;
    private final Button cancel = new Button(Kit.WORDS.get("cancel"));
    private final BooleanProperty blocked = new SimpleBooleanProperty();
    private Function<P, Optional<String>> obstacle = previewed -> Optional.empty();
    private @Nullable Function<R, Node> resultView;
    private Consumer<R> onDone = result -> {};
    private Runnable afterwards = () -> {};

    /** The verb is the text of the button that makes the change. */
    public ActionDialog(Kit kit, String title, String verb, Action<P, R> action, Function<P, Node> previewView) {
        this.kit = kit;
        this.action = action;
        modal = new Modal(title, 600);
        preview = kit.background().loader();
        previewPane.watch(preview);
        previewPane.setMinHeight(Region.USE_PREF_SIZE);
        preview.onValue(previewed -> {
            previewPane.setContent(previewView.apply(previewed));
            Optional<String> why = obstacle.apply(previewed);
            blocked.set(why.isPresent());
            why.ifPresent(text -> showNotice(Tone.INFO, "", text));
        });
        Label label = Nodes.label(Kit.WORDS.get("action.reason"), "field-name");
        label.setLabelFor(reason);
        reason.setId("reason");
        reason.setPromptText(Kit.WORDS.get("action.reason.prompt"));
        form = new VBox(5, label, reason, Nodes.label(Kit.WORDS.get("action.reason.hint"), "hint"));
        Nodes.showWhen(form, blocked.not());
        Nodes.showWhen(options, Bindings.isNotEmpty(options.getChildren()).and(blocked.not()));
        Nodes.show(notice, false);
        confirm = Nodes.button(verb, this::run);
        confirm.setId("confirm");
        confirm.setDefaultButton(true);
        confirm.disableProperty()
                .bind(Bindings.createBooleanBinding(() -> reason.getText().isBlank(), reason.textProperty())
                        .or(preview.valueProperty().isNull())
                        .or(preview.loadingProperty())
                        .or(blocked));
        modal.onClosed(preview::clear);
    }

    /** Controls between the preview and the reason. Call {@link #previewAgain} if they change what it shows. */
    public ActionDialog<P, R> options(Node... controls) {
        options.getChildren().setAll(controls);
        return this;
    }

    /** Says why a preview leaves nothing to confirm. */
    public ActionDialog<P, R> blockedBy(Function<P, Optional<String>> obstacle) {
        this.obstacle = obstacle;
        return this;
    }

    /** Without this, the dialog closes when the change is made, and {@link #onDone} should tell the user. */
    public ActionDialog<P, R> result(Function<R, Node> view) {
        resultView = view;
        return this;
    }

    public ActionDialog<P, R> onDone(Consumer<R> listener) {
        onDone = listener;
        return this;
    }

    /** Runs after each attempt, since one that failed or was cancelled may have changed something too. */
    public ActionDialog<P, R> afterwards(Runnable refresh) {
        afterwards = refresh;
        return this;
    }

    /** Changes the text of the button, for an option that changes what it does. */
    public void verb(String text) {
        confirm.setText(text);
    }

    /** Starts with the reason of the action that this one continues. */
    public ActionDialog<P, R> reason(String text) {
        reason.setText(text);
        return this;
    }

    public ActionDialog<P, R> destructive() {
        confirm.getStyleClass().add("danger");
        return this;
    }

    public ActionDialog<P, R> width(double width) {
        modal.setMaxWidth(width);
        return this;
    }

    /** For a result view that leads elsewhere or keeps itself up to date. */
    public Modal modal() {
        return modal;
    }

    public void open() {
        kit.overlay().open(modal);
        showForm();
    }

    public void previewAgain() {
        Nodes.show(notice, false);
        preview.load(action.preview());
    }

    private void showForm() {
        modal.content().setAll(notice, previewPane, options, form);
        modal.buttons().setAll(cancel, confirm);
        onCancel(modal::close);
        previewAgain();
        reason.requestFocus();
    }

    private void run() {
        P previewed = preview.value().orElseThrow();
        String why = reason.getText().strip();
        var meter = new Meter(Kit.WORDS.get("action.working"));
        modal.content().setAll(previewPane, meter);
        modal.buttons().setAll(cancel);
        modal.requestFocus();
        Consumer<Progress> progress = kit.background().latest(meter::show);
        Background.Job job =
                kit.background().run(() -> action.change().make(previewed, why, progress), this::done, this::failed);
        onCancel(() -> {
            modal.requestFocus();
            cancel.setDisable(true);
            job.cancel();
        });
    }

    private void done(R result) {
        if (resultView == null) {
            modal.close();
        } else {
            Button close = Nodes.button(Kit.WORDS.get("done"), modal::close);
            close.setId("done");
            close.setDefaultButton(true);
            modal.buttons().setAll(close);
            modal.content().setAll(resultView.apply(result));
            modal.onEscape(modal::close);
            close.requestFocus();
        }
        onDone.accept(result);
        afterwards.run();
    }

    private void failed(Problem problem) {
        showForm();
        if (problem.kind() == Problem.Kind.CANCELLED) {
            showNotice(Tone.WARNING, Kit.WORDS.get("action.cancelled"), Kit.WORDS.get("action.cancelled.text"));
        } else {
            showNotice(Tone.DANGER, Kit.WORDS.get("action.failed"), problem.getMessage());
        }
        afterwards.run();
    }

    private void onCancel(Runnable what) {
        cancel.setDisable(false);
        cancel.setOnAction(event -> what.run());
        modal.onEscape(what);
    }

    private void showNotice(Tone tone, String title, String text) {
        notice.show(tone, title, text);
        Nodes.show(notice, true);
    }
}
