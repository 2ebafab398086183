package dev.plumbline.ui.shell;

import static java.util.Objects.requireNonNull;

import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import dev.plumbline.ui.kit.navigation.Navigator;
import dev.plumbline.ui.kit.navigation.Place;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Which screen of a session is shown, and when it is loaded again. */
final class ShellModel {

    final Navigator navigator;
    final FreshnessModel freshness;

    /** The sidebar's entries: those whose screen this database has. */
    final List<SidebarItem> sections;

    final ObjectProperty<Screens.@Nullable Built<?>> screen = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable Place> place = new SimpleObjectProperty<>();

    private final Background background;
    private final Function<Place, Screens.Built<?>> screenOf;

    /** By kind of place. A screen that was built ahead goes on reading while the user moves between others. */
    private final Map<Class<?>, Set<Loader<?>>> unvisited = new HashMap<>();

    ShellModel(
            Background background,
            Navigator navigator,
            FreshnessModel freshness,
            Predicate<Place> hasScreen,
            Function<Place, Screens.Built<?>> screenOf) {
        this.background = background;
        this.navigator = navigator;
        this.screenOf = screenOf;
        this.freshness = freshness;
        sections = Stream.of(SidebarItem.values())
                .filter(section -> hasScreen.test(section.start))
                .toList();
        navigator.onArrival(arrived -> arrive(arrived, screenOf.apply(arrived)));
        freshness.lost.subscribe((before, lost) -> {
            if (!lost) {
                refresh();
            }
        });
    }

    /** Builds a place's screen without showing it, unless it has been built. */
    Screens.Built<?> prepare(Place expected) {
        var built = new AtomicReference<Screens.Built<?>>();
        unvisited.putIfAbsent(expected.getClass(), background.loadersOf(() -> built.set(screenOf.apply(expected))));
        return requireNonNull(built.get());
    }

    void refresh() {
        freshness.load(requireNonNull(screen.get()).screen()::refresh);
    }

    /** Call this every second. An automatic refresh waits while a dialog is open. */
    void tick(Instant now, boolean dialogOpen) {
        freshness.tick(now, () -> {
            if (!dialogOpen) {
                freshness.load(requireNonNull(screen.get()).screen()::refreshAutomatically);
            }
        });
    }

    private void arrive(Place arrived, Screens.Built<?> next) {
        Screens.Built<?> before = screen.get();
        if (before != null && !before.equals(next)) {
            background.cancelLoads(loader -> unvisited.values().stream().anyMatch(spared -> spared.contains(loader)));
        }
        unvisited.remove(arrived.getClass());
        screen.set(next);
        place.set(arrived);
        freshness.load(() -> next.show(arrived));
    }
}
