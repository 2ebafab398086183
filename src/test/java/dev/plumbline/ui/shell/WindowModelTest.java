package dev.plumbline.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Session;
import dev.plumbline.app.Sessions;
import dev.plumbline.app.launch.Target;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.Profile;
import dev.plumbline.app.workspace.Profiles;
import dev.plumbline.app.workspace.Settings;
import dev.plumbline.db.Problem;
import dev.plumbline.testing.SameThread;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.kit.loading.Background;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WindowModelTest {

    @AutoClose
    private static final TestDatabase DATABASE = TestDatabase.migrated();

    private static final Profile PROFILE = new Profile(
            "Production", "red", "localhost", 5432, "billing", "ana", Profile.Tls.OFF, null, false, null, false, null);

    private final List<Target> opened = new ArrayList<>();
    private final List<String> closed = new CopyOnWriteArrayList<>();
    private final List<Object> prompts = new ArrayList<>();
    private Problem refusal;

    @TempDir
    private Path folder;

    @Test
    void theNextStartOpensTheDatabaseThatWasOpenLast() {
        WindowModel first = model(SameThread.background());
        first.start(null);
        assertThat(first.session.get()).isNull();
        first.choose(new Target.Sample());
        first.close().join();
        WindowModel second = model(SameThread.background());
        second.start(null);
        second.close().join();
        assertThat(opened).containsExactly(new Target.Sample(), new Target.Sample());
        assertThat(closed).containsExactly("Demo", "Demo");
    }

    @Test
    void filesNeverGoIntoTheDemo() {
        WindowModel model = model(SameThread.background());
        var into = new ArrayList<String>();
        model.start(new Target.Sample());
        model.openForImport(() -> into.add(model.session.get().label().name()));
        model.openForImport(() -> into.add(model.session.get().label().name()));
        model.close().join();
        assertThat(into).containsExactly("Local workspace", "Local workspace");
        assertThat(opened).containsExactly(new Target.Sample(), new Target.Workspace());
    }

    @Test
    void aSavedConnectionAsksForItsPassword() {
        new Profiles(home()).save(PROFILE);
        WindowModel model = model(SameThread.background());
        model.start(null);
        SameThread.value(model.known).existing().forEach(model::choose);
        assertThat(prompts).containsExactly(new WindowModel.SignIn("Production", null));
        assertThat(opened).isEmpty();
    }

    @Test
    void aFailureIsShownAndLeavesTheOpenDatabaseOpen() {
        WindowModel model = model(SameThread.background());
        model.start(new Target.Sample());
        refusal = Problem.badInput("Refused.");
        model.choose(new Target.Workspace());
        model.open(new Target.Saved(PROFILE, "secret"), () -> {});
        assertThat(prompts).containsExactly(refusal, new WindowModel.SignIn("Production", refusal));
        assertThat(model.opening.get()).isNull();
        assertThat(model.session.get().label().name()).isEqualTo("Demo");
        model.close().join();
    }

    @Test
    void aSessionThatOpensAfterCancellingIsClosed() {
        Queue<Runnable> answers = new ArrayDeque<>();
        WindowModel model = model(new Background(Runnable::run, answers::add));
        model.choose(new Target.Sample());
        model.cancel(model.opening.get());
        answers.remove().run();
        assertThat(model.session.get()).isNull();
        model.close().join();
        assertThat(closed).containsExactly("Demo");
    }

    private Home home() {
        return Home.at(folder.resolve("home"));
    }

    private WindowModel model(Background background) {
        return new WindowModel(background, home(), new Settings(home()), this::open, prompts::add, prompts::add);
    }

    private Session open(Target target) {
        if (refusal != null) {
            throw refusal;
        }
        opened.add(target);
        var label = new Session.Label(
                target.name(), "", target instanceof Target.Sample ? Session.Kind.DEMO : Session.Kind.WORKSPACE);
        return Sessions.withWorker(
                label, DATABASE.endpoint(), DATABASE.endpoint(), List.of(), () -> closed.add(target.name()));
    }
}
