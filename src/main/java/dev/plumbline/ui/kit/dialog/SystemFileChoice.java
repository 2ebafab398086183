package dev.plumbline.ui.kit.dialog;

import dev.plumbline.ui.kit.Kit;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import javafx.event.Event;
import javafx.event.EventHandler;
import javafx.scene.input.InputEvent;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.stage.WindowEvent;
import org.jspecify.annotations.Nullable;

/** The platform's own file chooser, which starts in the folder that was used last. */
public final class SystemFileChoice implements FileChoice {

    private final Stage owner;
    private @Nullable File folder;

    public SystemFileChoice(Stage owner) {
        this.owner = owner;
    }

    @Override
    public Optional<Path> toOpen(String title, String... patterns) {
        return remember(ask(opener(title, patterns)::showOpenDialog));
    }

    @Override
    public List<Path> severalToOpen(String title, String... patterns) {
        List<File> chosen = ask(opener(title, patterns)::showOpenMultipleDialog);
        return chosen == null
                ? List.of()
                : chosen.stream().flatMap(file -> remember(file).stream()).toList();
    }

    private FileChooser opener(String title, String... patterns) {
        FileChooser chooser = chooser(title, patterns);
        chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter(Kit.WORDS.get("files.all"), "*"));
        return chooser;
    }

    @Override
    public Optional<Path> toSave(String title, String name) {
        String extension = name.substring(name.lastIndexOf('.'));
        FileChooser chooser = chooser(title, "*" + extension);
        chooser.setInitialFileName(name);
        Optional<Path> chosen = remember(ask(chooser::showSaveDialog));
        if (chosen.isEmpty() || chosen.get().toString().toLowerCase(Locale.ROOT).endsWith(extension)) {
            return chosen;
        }
        // GTK adds no extension, so it has not asked whether the file with one may be replaced.
        Path completed = Path.of(chosen.get() + extension);
        return Files.exists(completed) ? toSave(title, completed.getFileName().toString()) : Optional.of(completed);
    }

    /**
     * On GTK, JavaFX blocks a dialog's owner by fixing its size, which takes a maximised window back to its smaller one.
     * There the dialog gets no owner, and the window's input is held back here.
     */
    private <T> @Nullable T ask(Function<@Nullable Window, @Nullable T> dialog) {
        if (!owner.isMaximized() || !"Linux".equals(System.getProperty("os.name"))) {
            return dialog.apply(owner);
        }
        EventHandler<Event> ignore = Event::consume;
        owner.addEventFilter(InputEvent.ANY, ignore);
        owner.addEventFilter(WindowEvent.WINDOW_CLOSE_REQUEST, ignore);
        try {
            return dialog.apply(null);
        } finally {
            owner.removeEventFilter(InputEvent.ANY, ignore);
            owner.removeEventFilter(WindowEvent.WINDOW_CLOSE_REQUEST, ignore);
        }
    }

    private FileChooser chooser(String title, String... patterns) {
        var chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.setInitialDirectory(folder != null && folder.isDirectory() ? folder : null);
        if (patterns.length > 0) {
            chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter(String.join(", ", patterns), patterns));
        }
        return chooser;
    }

    private Optional<Path> remember(@Nullable File chosen) {
        if (chosen != null) {
            folder = chosen.getParentFile();
        }
        return Optional.ofNullable(chosen).map(File::toPath);
    }
}
