package dev.plumbline.ui.shell;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.app.demo.Demo;
import dev.plumbline.app.launch.Target;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.connections.Colour;
import dev.plumbline.ui.kit.display.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import org.jspecify.annotations.Nullable;

/** The two menus of the sidebar: the database, and the role in the demo. */
final class SessionMenus {

    private static final Words WORDS = Words.beside(SessionMenus.class);

    private SessionMenus() {}

    /** While the saved connections are not known, only the workspace and the demo are offered. */
    static List<MenuItem> databases(WindowModel model, WindowModel.@Nullable Known known) {
        var items = new ArrayList<MenuItem>();
        for (Target target : requireNonNullElse(known, new WindowModel.Known(false, List.of()))
                .after(new Target.Workspace(), new Target.Sample())) {
            MenuItem item = Nodes.menuItem(target.name(), () -> model.choose(target));
            item.setGraphic(dot(target));
            items.add(item);
        }
        items.add(new SeparatorMenuItem());
        items.add(Nodes.menuItem(WORDS.get("connections"), model::editConnections));
        return items;
    }

    static Node dot(Target target) {
        return Colour.named(
                        target instanceof Target.Saved saved ? saved.profile().colour() : "")
                .dot();
    }

    static List<MenuItem> roles(Consumer<Demo.Role> viewAs) {
        return Stream.of(Demo.Role.values())
                .map(role -> Nodes.menuItem(WORDS.name("viewAs", role), () -> viewAs.accept(role)))
                .toList();
    }
}
