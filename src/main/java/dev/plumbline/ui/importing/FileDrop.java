package dev.plumbline.ui.importing;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.input.TransferMode;

/** Takes files that are dropped on a part of the window. */
public final class FileDrop {

    private FileDrop() {}

    public static void on(Node target, BooleanSupplier ready, Consumer<List<Path>> take) {
        target.setOnDragOver(event -> {
            if (event.getDragboard().hasFiles() && ready.getAsBoolean()) {
                event.acceptTransferModes(TransferMode.COPY);
                event.consume();
            }
        });
        target.setOnDragDropped(event -> {
            if (event.getDragboard().hasFiles() && ready.getAsBoolean()) {
                List<Path> files = event.getDragboard().getFiles().stream()
                        .map(File::toPath)
                        .sorted()
                        .toList();
                event.setDropCompleted(true);
                event.consume();
                // The program that the files came from waits until this handler returns.
                Platform.runLater(() -> take.accept(files));
            }
        });
    }
}
