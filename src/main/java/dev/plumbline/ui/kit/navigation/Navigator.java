package dev.plumbline.ui.kit.navigation;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;

/** The current place, and the history for Back and Forward. */
public final class Navigator {

    private final List<Place> history = new ArrayList<>();
    private final ReadOnlyBooleanWrapper canGoBack = new ReadOnlyBooleanWrapper();
    private final ReadOnlyBooleanWrapper canGoForward = new ReadOnlyBooleanWrapper();
    private Consumer<Place> onArrival = place -> {};
    private int position = -1;

    public void go(Place place) {
        if (current().equals(Optional.of(place))) {
            moveTo(position);
            return;
        }
        history.subList(position + 1, history.size()).clear();
        history.add(place);
        moveTo(position + 1);
    }

    /** Notes a filter that the user changed on this screen, so that going back returns to it. Shows nothing. */
    public void remember(Place place) {
        if (current().filter(place.getClass()::isInstance).isPresent()) {
            history.set(position, place);
        }
    }

    public void back() {
        if (canGoBack.get()) {
            moveTo(position - 1);
        }
    }

    public void forward() {
        if (canGoForward.get()) {
            moveTo(position + 1);
        }
    }

    public Optional<Place> current() {
        return position < 0 ? Optional.empty() : Optional.of(history.get(position));
    }

    public void onArrival(Consumer<Place> show) {
        onArrival = show;
    }

    public ReadOnlyBooleanProperty canGoBackProperty() {
        return canGoBack.getReadOnlyProperty();
    }

    public ReadOnlyBooleanProperty canGoForwardProperty() {
        return canGoForward.getReadOnlyProperty();
    }

    private void moveTo(int index) {
        position = index;
        canGoBack.set(index > 0);
        canGoForward.set(index < history.size() - 1);
        onArrival.accept(history.get(index));
    }
}
