package dev.plumbline.ui.kit;

import dev.plumbline.app.text.Words;
import dev.plumbline.app.workspace.Settings;
import dev.plumbline.ui.kit.dialog.FileChoice;
import dev.plumbline.ui.kit.dialog.Overlay;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.navigation.Navigator;
import dev.plumbline.ui.kit.navigation.Place;

/** What every screen is given, beside its session. */
public record Kit(Background background, Navigator navigator, Overlay overlay, FileChoice files, Settings settings) {

    public static final Words WORDS = Words.beside(Kit.class);

    public void go(Place place) {
        navigator.go(place);
    }
}
