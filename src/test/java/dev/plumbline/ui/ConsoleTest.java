package dev.plumbline.ui;

import dev.plumbline.app.Session;
import dev.plumbline.app.demo.Demo;
import dev.plumbline.app.launch.Target;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.testing.TestDemo;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.shell.ConsoleWindow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.control.Label;
import org.junit.jupiter.api.AfterEach;

/** Drives the whole console. */
public abstract class ConsoleTest extends UiTest {

    protected ConsoleWindow window;

    /** The test's own copy of the demo, once {@link #openDemo} has made it. */
    protected TestDatabase demo;

    private final List<TestDatabase> databases = new ArrayList<>();

    /** Opens a fresh demo, with its worker running, on the Overview. */
    protected void openDemo(Demo.Role role) {
        demo = closedAfterwards(TestDemo.copy());
        launch(new Target.Sample(role), target -> TestDemo.open(demo, ((Target.Sample) target).role()));
        find("#signed-in", Label.class);
    }

    /** Opens any session. The console closes it. */
    protected void open(Supplier<Session> session) {
        launch(new Target.Workspace(), target -> session.get());
        find("#signed-in", Label.class);
    }

    /** Starts the console as the launcher does, on this test's home folder. */
    protected void launch(Target target, Function<Target, Session> opener) {
        onFx(() -> {
            window = new ConsoleWindow(stage, home(), files, opener);
            window.show(target);
        });
    }

    /** Drops the database once the console has let go of it. */
    protected TestDatabase closedAfterwards(TestDatabase database) {
        databases.add(database);
        return database;
    }

    protected void go(Place place) {
        onFx(() -> window.go(place));
    }

    protected void quit() {
        if (window != null) {
            fromFx(window::close).join();
            window = null;
        }
    }

    @AfterEach
    final void closeConsole() {
        quit();
        databases.forEach(TestDatabase::close);
    }
}
