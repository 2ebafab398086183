package dev.plumbline.ui.shell;

import dev.plumbline.app.text.Words;
import dev.plumbline.ui.help.Shortcuts;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Finder;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.navigation.Place;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.PauseTransition;
import javafx.animation.Timeline;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.MouseEvent;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The current screen, the bar above it with history, search and refresh, and their shortcuts. */
final class ContentController {

    private static final Words WORDS = Words.beside(ContentController.class);

    private final Kit kit;
    private final ShellModel model;
    private final SearchModel search;
    private final Runnable switchTheme;
    private final Timeline clock = new Timeline();
    private PauseTransition ahead = new PauseTransition();
    private Subscription focusKeeping = Subscription.EMPTY;

    @FXML
    private Button back, forward, refresh, pause, theme;
    @FXML
    private Label searchKeys, age;

    @FXML
    private Callout banner;

    @FXML
    private ScreenStack screens;

    ContentController(Kit kit, ShellModel model, SearchModel search, Runnable switchTheme) {
        this.kit = kit;
        this.model = model;
        this.search = search;
        this.switchTheme = switchTheme;
    }

    @FXML
    void initialize() {
        FreshnessModel freshness = model.freshness;
        back.disableProperty().bind(model.navigator.canGoBackProperty().not());
        back.setOnAction(event -> model.navigator.back());
        forward.disableProperty().bind(model.navigator.canGoForwardProperty().not());
        forward.setOnAction(event -> model.navigator.forward());
        refresh.setOnAction(event -> model.refresh());
        pause.setOnAction(event -> freshness.paused.set(!freshness.paused.get()));
        theme.setOnAction(event -> switchTheme.run());
        searchKeys.setText(shortcut(KeyCode.K).getDisplayText());
        age.textProperty()
                .bind(freshness.age.concat(Bindings.when(freshness.paused)
                        .then(WORDS.get("paused"))
                        .otherwise("")));
        freshness.paused.subscribe(paused -> {
            pause.setGraphic(new FontIcon(paused ? Feather.PLAY : Feather.PAUSE));
            Nodes.name(pause, WORDS.get(paused ? "refresh.resume" : "refresh.pause"));
        });
        banner.show(Tone.DANGER, "", freshness.lostText());
        Nodes.showWhen(banner, freshness.lost);
        Nodes.onValue(model.screen, built -> screens.show(built.view()));
    }

    void start(Scene scene) {
        var keys = new HashMap<KeyCombination, Runnable>();
        keys.put(shortcut(KeyCode.K), this::search);
        keys.put(new KeyCodeCombination(KeyCode.F5), model::refresh);
        keys.put(new KeyCodeCombination(KeyCode.LEFT, KeyCombination.ALT_DOWN), model.navigator::back);
        keys.put(new KeyCodeCombination(KeyCode.RIGHT, KeyCombination.ALT_DOWN), model.navigator::forward);
        keys.put(shortcut(KeyCode.OPEN_BRACKET), model.navigator::back);
        keys.put(shortcut(KeyCode.CLOSE_BRACKET), model.navigator::forward);
        int digit = 0;
        for (SidebarItem section : model.sections) {
            keys.put(shortcut(KeyCode.valueOf("DIGIT" + ++digit)), () -> kit.go(section.start));
        }
        keys.put(new KeyCodeCombination(KeyCode.F1), () -> Shortcuts.open(kit));
        scene.setOnKeyTyped(event -> Shortcuts.openIfAsked(kit, event));
        scene.getAccelerators().clear();
        keys.forEach((key, action) -> scene.getAccelerators().put(key, () -> {
            if (!kit.overlay().hasDialog()) {
                action.run();
            }
        }));
        clock.getKeyFrames()
                .add(new KeyFrame(
                        javafx.util.Duration.seconds(1),
                        event -> model.tick(Instant.now(), kit.overlay().hasDialog())));
        clock.setCycleCount(Animation.INDEFINITE);
        clock.play();
        focusKeeping = screens.keepFocus(scene);
        if (model.sections.contains(SidebarItem.DRIFT)) {
            prepareScreens();
        }
    }

    /** Once the first screen has had its time, builds the two that people wait for most, in steps with pauses for the user. */
    private void prepareScreens() {
        var steps = new ArrayList<Runnable>();
        for (Place place : List.of(new Place.Account(""), new Place.Drift())) {
            steps.add(() -> model.prepare(place));
            steps.add(() -> screens.hold(model.prepare(place).view()));
            steps.add(() -> model.prepare(place).screen().readAhead());
        }
        runInTurn(steps.iterator(), javafx.util.Duration.seconds(2));
    }

    private void runInTurn(Iterator<Runnable> steps, javafx.util.Duration delay) {
        ahead = new PauseTransition(delay);
        ahead.setOnFinished(event -> {
            steps.next().run();
            if (steps.hasNext()) {
                runInTurn(steps, javafx.util.Duration.millis(150));
            }
        });
        ahead.play();
    }

    void stop() {
        clock.stop();
        ahead.stop();
        focusKeeping.unsubscribe();
    }

    void clicked(MouseEvent event) {
        switch (event.getButton()) {
            case BACK -> model.navigator.back();
            case FORWARD -> model.navigator.forward();
            default -> {}
        }
    }

    @FXML
    void search() {
        Finder.open(kit, WORDS.get("search.title"), WORDS.get("search.prompt"), search::find);
    }

    private static KeyCombination shortcut(KeyCode key) {
        return new KeyCodeCombination(key, KeyCombination.SHORTCUT_DOWN);
    }
}
