package dev.plumbline.ui.kit.navigation;

import javafx.scene.Node;

/** What the window needs of a screen. One instance serves all visits while a database is open. */
public interface Screen<P extends Place> {

    /** Asked for once, before the first {@link #show}. */
    Node view();

    /** Puts the place on screen and loads what it needs. */
    void show(P place);

    /** May load what a first visit will show, while the screen is still hidden. */
    default void readAhead() {}

    /** Loads the same again, keeping selection and scroll position. */
    void refresh();

    /** A timed refresh, which may skip costly work. */
    default void refreshAutomatically() {
        refresh();
    }
}
