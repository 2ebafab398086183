package dev.plumbline.ui.kit;

import dev.plumbline.db.Words;
import dev.plumbline.workspace.Settings;

/** What every screen is given, beside its session. */
public record Kit(Background background, Navigator navigator, Overlay overlay, FileChoice files, Settings settings) {

    static final Words WORDS = Words.beside(Kit.class);

    public void go(Place place) {
        navigator.go(place);
    }
}
