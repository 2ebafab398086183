package dev.plumbline.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Session;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.Settings;
import dev.plumbline.db.Problem;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import dev.plumbline.ui.kit.navigation.Navigator;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.kit.navigation.Screen;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import javafx.scene.Node;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellModelTest {

    @AutoClose
    private static final TestDatabase DATABASE = TestDatabase.migrated();

    @AutoClose
    private static final Session SESSION = Fixtures.session(DATABASE.endpoint());

    private final Queue<Runnable> answers = new ArrayDeque<>();
    private final Background background = new Background(Runnable::run, answers::add);
    private final List<String> calls = new ArrayList<>();
    private final Map<Class<?>, Screens.Built<?>> screens =
            Map.of(Place.Accounts.class, screen(Place.Accounts.class), Place.Drift.class, screen(Place.Drift.class));
    private Home home;
    private FreshnessModel freshness;
    private ShellModel model;

    @BeforeEach
    void start(@TempDir Path folder) {
        home = Home.at(folder.resolve("home"));
        freshness = new FreshnessModel(background, new Settings(home), SESSION);
        model = new ShellModel(
                background,
                new Navigator(),
                freshness,
                place -> screens.containsKey(place.getClass()),
                place -> screens.get(place.getClass()));
    }

    @Test
    void aScreenThatWasBuiltAheadGoesOnLoadingUntilItHasBeenVisitedAndLeft() {
        var loaders = new HashMap<Class<?>, Loader<Instant>>();
        var shell = new ShellModel(background, new Navigator(), freshness, place -> true, place -> {
            loaders.computeIfAbsent(place.getClass(), type -> background.loader());
            return screens.get(place.getClass());
        });
        shell.navigator.go(new Place.Accounts());
        shell.prepare(new Place.Accounts());
        shell.prepare(new Place.Drift());
        loaders.values().forEach(loader -> loader.load(SESSION::now));

        shell.navigator.go(new Place.Drift());
        assertThat(loaders.get(Place.Accounts.class).loadingProperty().get()).isFalse();
        assertThat(loaders.get(Place.Drift.class).loadingProperty().get()).isTrue();
        shell.navigator.back();
        assertThat(loaders.get(Place.Drift.class).loadingProperty().get()).isFalse();
    }

    @Test
    void loadingIsCancelledOnlyForAnotherScreen() {
        assertThat(model.sections).containsExactly(SidebarItem.ACCOUNTS, SidebarItem.DRIFT);
        model.navigator.go(new Place.Accounts());
        Loader<Instant> loader = background.loader();
        loader.load(SESSION::now);
        model.navigator.go(new Place.Accounts("acme"));
        assertThat(loader.loadingProperty().get()).isTrue();
        model.navigator.go(new Place.Drift());
        assertThat(loader.errorProperty().get().kind()).isEqualTo(Problem.Kind.CANCELLED);
        model.refresh();
        assertThat(calls).containsExactly("show Accounts", "show Accounts", "show Drift", "refresh Drift");
        model.navigator.back();
        assertThat(model.place.get()).isEqualTo(new Place.Accounts("acme"));
    }

    @Test
    void automaticRefreshComesWhenDueUnlessPaused() {
        var refreshes = new AtomicInteger();
        freshness.load(() -> {});
        assertThat(freshness.age.get()).as("nothing was loaded").doesNotContain("just now");
        freshness.load(() -> background.loader().load(SESSION::now));
        answer();
        assertThat(freshness.age.get()).isEqualTo("Updated just now");
        freshness.tick(Instant.now(), refreshes::incrementAndGet);
        assertThat(refreshes).hasValue(0);
        freshness.paused.set(true);
        freshness.tick(Instant.now().plusSeconds(7_200), refreshes::incrementAndGet);
        assertThat(refreshes).hasValue(0);
        assertThat(freshness.age.get()).isEqualTo("Updated 2 h ago");
        assertThat(new FreshnessModel(background, new Settings(home), SESSION).paused.get())
                .as("remembered")
                .isTrue();
        freshness.paused.set(false);
        freshness.tick(Instant.now().plusSeconds(7_200), refreshes::incrementAndGet);
        assertThat(refreshes).hasValue(1);
    }

    @Test
    void automaticRefreshWaitsForADialogToClose() {
        model.navigator.go(new Place.Drift());
        model.tick(Instant.now().plusSeconds(7_200), true);
        assertThat(calls).containsExactly("show Drift");
        model.tick(Instant.now().plusSeconds(7_200), false);
        assertThat(calls).containsExactly("show Drift", "refresh Drift");
    }

    @Test
    void theScreenIsRefreshedOnceALostDatabaseAnswersAgain() {
        model.navigator.go(new Place.Drift());
        background.loader().load(() -> DATABASE.value("SELECT pg_terminate_backend(pg_backend_pid())"));
        answer();
        assertThat(freshness.lost.get()).isTrue();
        model.tick(Instant.now(), false);
        answer();
        assertThat(freshness.lost.get()).isFalse();
        assertThat(calls).containsExactly("show Drift", "refresh Drift");
    }

    private void answer() {
        while (!answers.isEmpty()) {
            answers.remove().run();
        }
    }

    private <P extends Place> Screens.Built<P> screen(Class<P> type) {
        var screen = new Screen<P>() {
            @Override
            public Node view() {
                throw new AssertionError("A model needs no view");
            }

            @Override
            public void show(P place) {
                calls.add("show " + type.getSimpleName());
            }

            @Override
            public void refresh() {
                calls.add("refresh " + type.getSimpleName());
            }
        };
        return new Screens.Built<>(type, screen, null);
    }
}
