package dev.plumbline.ui.kit.dialog;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Asks the user for a file. Tests answer in the user's place, since no robot can drive the platform's chooser. */
public interface FileChoice {

    /** Offers files that match patterns such as {@code *.csv}, or any file if there are none. */
    Optional<Path> toOpen(String title, String... patterns);

    /** The same for one or more files; empty if none is chosen. */
    List<Path> severalToOpen(String title, String... patterns);

    /** Suggests the name. The chosen file has the same extension. */
    Optional<Path> toSave(String title, String name);
}
