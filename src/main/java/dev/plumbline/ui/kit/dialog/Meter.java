package dev.plumbline.ui.kit.dialog;

import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.loading.Progress;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;

/** A progress bar with a line of text. */
public final class Meter extends VBox {

    private final ProgressBar bar = new ProgressBar();
    private final Label text = Nodes.paragraph("", "muted");

    public Meter(String firstText) {
        setSpacing(8);
        bar.setMaxWidth(Double.MAX_VALUE);
        text.setLabelFor(bar);
        getChildren().addAll(bar, text);
        show(Progress.unknown(firstText));
    }

    public void show(Progress progress) {
        bar.setProgress(progress.fraction());
        text.setText(progress.text());
    }
}
