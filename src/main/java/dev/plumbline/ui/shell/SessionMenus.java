package dev.plumbline.ui.shell;

import dev.plumbline.app.demo.Demo;
import dev.plumbline.app.text.Words;
import dev.plumbline.app.workspace.Profile;
import dev.plumbline.ui.connections.Colour;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import org.jspecify.annotations.Nullable;

/** The two menus of the sidebar: which database, and as whom. */
final class SessionMenus {

    private static final Words WORDS = Words.beside(SessionMenus.class);

    private SessionMenus() {}

    static List<MenuItem> databases(ConsoleWindow window, List<Profile> saved) {
        var items = new ArrayList<MenuItem>();
        for (Target target : List.of(new Target.Workspace(), new Target.Sample())) {
            items.add(item(target.name(), Colour.GREY.dot(), () -> window.choose(target)));
        }
        for (Profile profile : saved) {
            items.add(item(
                    profile.name(),
                    Colour.named(profile.colour()).dot(),
                    () -> window.choose(new Target.Saved(profile, ""))));
        }
        items.add(new SeparatorMenuItem());
        items.add(item(WORDS.get("connections"), null, () -> window.connect(null, null)));
        return items;
    }

    static List<MenuItem> roles(Consumer<Demo.Role> viewAs) {
        return Stream.of(Demo.Role.values())
                .map(role -> item(WORDS.name("viewAs", role), null, () -> viewAs.accept(role)))
                .toList();
    }

    private static MenuItem item(String text, @Nullable Node graphic, Runnable action) {
        var item = new MenuItem(text, graphic);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }
}
