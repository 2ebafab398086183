package dev.plumbline.ui.kit.loading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.db.Problem;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.UiTest;
import dev.plumbline.ui.kit.Kit;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javafx.scene.control.Label;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LoaderTest extends UiTest {

    private final CompletableFuture<String> slow = new CompletableFuture<>();
    private Loader<String> loader;
    private Kit kit;

    @BeforeEach
    void showLoader() {
        kit = show(kit -> {
            loader = kit.background().loader();
            var pane = new StatePane();
            pane.watch(loader);
            loader.onValue(text -> pane.setContent(new Label(text)));
            return pane;
        });
    }

    @Test
    void aLateAnswerDoesNotOverwriteANewerOne() {
        onFx(() -> loader.load(slow::join));
        onFx(() -> loader.load(() -> "newer"));
        see("newer");
        slow.complete("older");
        eventually(() -> assertThat(kit.background().runningProperty().get()).isZero());
        assertThat(fromFx(loader::value)).contains("newer");
    }

    @Test
    void cancellingStopsTheSqlAndTakesThePartialResultAway() {
        try (var test = TestDatabase.empty()) {
            String sleeping = "pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'";
            onFx(() -> loader.loadInParts(soFar -> {
                soFar.accept("one day of two");
                return test.value("SELECT pg_sleep(600)::text");
            }));
            see("one day of two", "not complete yet");
            eventually(() -> assertThat(test.count(sleeping)).isOne());
            click("Cancel");
            eventually(() -> assertThat(test.count(sleeping)).isZero());
            see("Loading was cancelled");
            seeNo("one day of two");
        }
    }

    @Test
    void aFailedRefreshKeepsTheOldValueAndSaysSo() {
        var answers = new ArrayDeque<Supplier<String>>(List.of(
                () -> "first",
                () -> {
                    throw Problem.badInput("No such day.");
                },
                () -> "third"));
        onFx(() -> loader.load(() -> answers.remove().get()));
        see("first");
        onFx(loader::refresh);
        see("first", "This may be out of date. No such day.");
        click("Retry");
        see("third");
        seeNo("out of date");
    }
}
