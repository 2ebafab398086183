package dev.plumbline.ui.kit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Session;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Cancellation;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.UiTest;
import dev.plumbline.ui.kit.dialog.Action;
import dev.plumbline.ui.kit.dialog.ActionDialog;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.filter.PeriodPicker;
import dev.plumbline.ui.kit.loading.Progress;
import dev.plumbline.ui.kit.navigation.Navigator;
import dev.plumbline.ui.kit.navigation.Place;
import java.time.LocalDate;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import javafx.scene.control.Button;
import javafx.scene.control.DatePicker;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ControlsTest extends UiTest {

    @AutoClose
    private static final TestDatabase DATABASE = TestDatabase.migrated();

    @AutoClose
    private static final Session SESSION = Fixtures.session(DATABASE.endpoint());

    @Test
    void anActionNeedsAReasonAndActsOnWhatWasPreviewed() {
        var finish = new CompletableFuture<String>();
        Kit kit = show(unused -> new Label("Screen"));
        var action = new Action<Integer, String>(() -> 12, (count, reason, progress) -> {
            progress.accept(Progress.of(1, 2, "Half way"));
            return finish.join() + " " + count + " for " + reason;
        });
        onFx(() -> new ActionDialog<>(
                        kit,
                        "Mend",
                        "Mend them",
                        action,
                        count -> new Callout(Tone.WARNING, count + " to mend", "Long text that wraps. ".repeat(12)))
                .result(Label::new)
                .open());
        see("12 to mend");
        robot.write(" ", 0);
        assertThat(find("#reason", TextField.class).getText()).isEqualTo(" ");
        assertThat(find("#confirm", Button.class).isDisabled()).isTrue();
        fill("#reason", " T-1 ");
        assertNothingClipped();
        screenshot("kit-action");
        robot.push(KeyCode.ENTER);
        see("Half way");
        finish.complete("Mended");
        see("Mended 12 for T-1");
        click("Done");
        seeNo("Mended");
    }

    @Test
    void aCancelledActionReturnsToAFreshPreview() {
        var left = new AtomicInteger(12);
        Kit kit = show(unused -> new Label("Screen"));
        var action = new Action<Integer, String>(left::get, (count, reason, progress) -> {
            left.set(5);
            progress.accept(Progress.unknown("Under way"));
            while (!Cancellation.current().isCancelled()) {
                java.util.concurrent.locks.LockSupport.parkNanos(5_000_000);
            }
            throw Problem.cancelled();
        });
        onFx(() -> new ActionDialog<>(kit, "Mend", "Mend them", action, count -> new Label(count + " to mend")).open());
        fill("#reason", "T-1");
        click("#confirm");
        see("Under way");
        click("Cancel");
        see("Cancelled", "5 to mend");
    }

    @Test
    void aCustomPeriodIsCheckedBeforeItIsChosen() {
        var chosen = new AtomicReference<DayRange>();
        show(kit -> {
            var picker = new PeriodPicker();
            picker.onChoice(kit, SESSION, chosen::set);
            return picker;
        });
        click("All time");
        click("Custom…");
        see("UTC days, both included.");
        robot.push(KeyCode.ESCAPE);
        seeNo("UTC days, both included.");
        click("All time");
        click("Custom…");
        DatePicker from = find("#period-from", DatePicker.class);
        DatePicker to = find("#period-to", DatePicker.class);
        onFx(() -> {
            from.getEditor().setText("2026-03-10");
            to.getEditor().setText("2026-03-01");
        });
        click("Apply");
        see("The last day comes before the first.");
        onFx(() -> to.getEditor().setText("2026-03-31"));
        click("Apply");
        see("10 Mar – 31 Mar 2026 UTC");
        assertThat(chosen).hasValue(new DayRange(LocalDate.of(2026, 3, 10), LocalDate.of(2026, 3, 31)));
    }

    @Test
    void backReturnsToTheFilterThatWasLeft() {
        var navigator = new Navigator();
        navigator.go(new Place.Audit());
        navigator.remember(new Place.Audit("acme"));
        navigator.go(new Place.Overview());
        navigator.back();
        assertThat(navigator.current()).contains(new Place.Audit("acme"));
        navigator.go(new Place.Drift());
        assertThat(navigator.canGoForwardProperty().get()).isFalse();
    }
}
