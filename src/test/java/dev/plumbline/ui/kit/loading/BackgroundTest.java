package dev.plumbline.ui.kit.loading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.db.Problem;
import dev.plumbline.testing.SameThread;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class BackgroundTest {

    private final Background background = SameThread.background();
    private final Loader<String> loader = background.loader();

    @Test
    void onOneThreadPartsAndTheAnswerArriveBeforeLoadReturns() {
        var seen = new ArrayList<String>();
        loader.onValue(seen::add);
        loader.loadInParts(soFar -> {
            soFar.accept("half");
            return "whole";
        });
        assertThat(seen).containsExactly("half", "whole");
        assertThat(loader.loadingProperty().get()).isFalse();
        assertThat(background.runningProperty().get()).isZero();
    }

    @Test
    void aFailureOfTheWorkIsTheLoadersError() {
        loader.load(() -> {
            throw Problem.badInput("No such day.");
        });
        assertThatThrownBy(() -> SameThread.value(loader)).hasMessage("No such day.");
    }

    @Test
    void aFailureOfTheAnswerReachesTheCaller() {
        assertThatThrownBy(() -> background.run(() -> "x", Integer::parseInt, problem -> {}))
                .isInstanceOf(NumberFormatException.class);
    }

    @Test
    void nothingRunsAfterClosing() {
        background.close();
        loader.load(() -> "late");
        assertThat(loader.value()).isEmpty();
    }
}
