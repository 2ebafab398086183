package dev.plumbline.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Session;
import dev.plumbline.app.Sessions;
import dev.plumbline.app.launch.Target;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.ConsoleTest;
import dev.plumbline.ui.kit.Theme;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javafx.application.Application;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.ToggleButton;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;

class FirstLaunchTest extends ConsoleTest {

    private final List<Target> opened = new CopyOnWriteArrayList<>();

    private void launchOn(TestDatabase test) {
        launch(null, target -> {
            opened.add(target);
            var label = new Session.Label(target.name(), "", Session.Kind.WORKSPACE);
            return Sessions.withWorker(label, test.endpoint(), test.endpoint(), List.of(), () -> {});
        });
    }

    @Test
    void theNextLaunchReopensTheSameDatabaseAtTheSameSizeAndTheme() {
        TestDatabase test = closedAfterwards(TestDatabase.migrated());
        launchOn(test);
        see("Explore the demo", "Import a file", "Connect to a database");
        assertThat(stage.getTitle()).contains("Plumbline");
        screenshot("welcome");
        assertNothingClipped();
        click("#welcome-demo");
        see("There is no usage in this period");
        click("#theme");
        onFx(() -> stage.setWidth(1400));
        eventually(() -> assertThat(stage.getScene().getWidth()).isEqualTo(1400));
        quit();

        onFx(() -> {
            Theme.LIGHT.apply();
            stage = new Stage();
        });
        launchOn(test);
        see("Overview");
        assertThat(opened).containsExactly(new Target.Sample(), new Target.Sample());
        assertThat(stage.getScene().getWidth()).isEqualTo(1400);
        assertThat(fromFx(Application::getUserAgentStylesheet)).contains("dark");
    }

    @Test
    void aFileGoesIntoTheLocalWorkspace() throws IOException {
        fileToOpen =
                Files.writeString(folder.resolve("usage.csv"), "account,time,amount,currency\nacme,2026-03-01,5,USD\n");
        launchOn(closedAfterwards(TestDatabase.migrated()));
        click("#welcome-import");
        see("usage.csv");
        assertThat(opened).containsExactly(new Target.Workspace());
    }

    @Test
    void aConnectionIsTestedSavedWithoutItsPasswordAndOpened() throws IOException {
        TestDatabase test = closedAfterwards(TestDatabase.migrated());
        TestDatabase bare = closedAfterwards(TestDatabase.empty());
        URI server = URI.create(test.endpoint().url().substring("jdbc:".length()));
        String admin = test.login("plumbline_admin").properties().get("user");
        launch(null, target -> target.open(home()));
        click("#welcome-connect");
        see("None saved yet");
        fill("#name", "Production");
        click("#colour-red");
        fill("#host", server.getHost());
        fill("#port", String.valueOf(server.getPort()));
        fill("#password", "secret");

        tryLogin("no_such_database", admin, "No such database");
        tryLogin(bare.name(), admin, "Plumbline is not set up there");
        tryLogin(test.name(), test.login().properties().get("user"), "This login has no Plumbline role");
        tryLogin(test.name(), admin, "The connection works");
        click("Connect");
        see("No worker is running", "This needs the plumbline_service role.");
        assertThat(stage.getTitle()).isEqualTo("Production – Plumbline");
        assertThat(find("#signed-in", Label.class).getText()).isEqualTo(admin);
        screenshot("production");
        quit();
        try (Stream<Path> kept = Files.list(home().path())) {
            assertThat(kept.filter(Files::isRegularFile).toList())
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file).content().doesNotContain("secret"));
        }

        onFx(() -> stage = new Stage());
        launch(null, target -> target.open(home()));
        see("Connections", test.name());
        assertThat(find("#password", PasswordField.class).getText()).isEmpty();
        assertThat(find("#colour-red", ToggleButton.class).isSelected()).isTrue();
        screenshot("saved-connection");
    }

    private void tryLogin(String database, String user, String verdict) {
        fill("#database", database);
        fill("#user", user);
        click("Test connection");
        see(verdict);
    }
}
