package dev.plumbline.ui.deadletters;

import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.loading.Loader;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The live outcome of a requeue, and the way on after trying a few. */
final class RequeueView extends HBox {

    private static final Words WORDS = Words.beside(RequeueView.class);

    private final StackPane icon = new StackPane();
    private final Label title = Nodes.label("", "strong");
    private final Label counts = Nodes.paragraph("");
    private final Label remarks = Nodes.paragraph("", "hint");
    private final ProgressBar bar = new ProgressBar();
    private final Button rest = Nodes.styled(new Button(), "accent");

    RequeueView(RequeueModel model, Consumer<DeadLettersModel.Done> requeueTheRest) {
        Loader<RequeueModel.Standing> standing = model.standing;
        var pause = new PauseTransition(javafx.util.Duration.millis(700));
        // Coming back from another screen refreshes it.
        pause.setOnFinished(event -> {
            if (Nodes.isInSight(this)) {
                standing.refresh();
            }
        });
        model.due.subscribe(due -> {
            pause.stop();
            if (due) {
                pause.play();
            }
        });
        getStyleClass().add("callout");
        setAlignment(Pos.CENTER_LEFT);
        setMinHeight(USE_PREF_SIZE);
        bar.setPrefWidth(200);
        bar.setAccessibleText(WORDS.get("follow.progress"));
        rest.setId("requeue-rest");
        rest.setMinWidth(USE_PREF_SIZE);
        rest.setOnAction(event -> standing.value().ifPresent(now -> requeueTheRest.accept(now.requeue())));
        Button close = Nodes.iconButton(Feather.X, WORDS.get("follow.close"), standing::clear);
        getChildren().addAll(icon, new VBox(2, title, counts, remarks), Nodes.spacer(), bar, rest, close);
        Nodes.showWhen(this, standing.valueProperty().isNotNull());
        standing.onValue(this::show);
    }

    private void show(RequeueModel.Standing now) {
        DeadLetters.Progress progress = now.progress();
        long messages = now.requeue().outcome().messages();
        Tone tone = progress.failedAgain() > 0 || progress.stalled()
                ? Tone.WARNING
                : progress.isOver() ? Tone.SUCCESS : Tone.INFO;
        tone.paint(this);
        icon.getChildren().setAll(tone.icon());
        title.setText(WORDS.get(progress.isOver() ? "follow.over" : "follow.running", messages));
        counts.setText(WORDS.get("follow.counts", progress.succeeded(), progress.waiting(), progress.failedAgain())
                + (progress.retrying() > 0 ? WORDS.get("follow.retrying", progress.retrying()) : "")
                + (progress.stalled() ? WORDS.get("follow.stalled") : ""));
        remarks.setText(now.requeue().outcome().remarks());
        Nodes.show(remarks, !remarks.getText().isEmpty());
        bar.setProgress(1 - (double) (progress.waiting() + progress.retrying()) / Math.max(1, messages));
        Nodes.show(bar, !progress.isOver());
        rest.setText(WORDS.get("follow.rest", now.requeue().outcome().left()));
        Nodes.show(rest, now.requeue().outcome().left() > 0);
    }
}
