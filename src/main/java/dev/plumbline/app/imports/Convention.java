package dev.plumbline.app.imports;

import dev.plumbline.app.imports.BadFile.Remedy;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Works out a file's notation, such as its decimal mark or date order. Each value rules out the notations in which it
 * is invalid. If a value still has two meanings, the rest of the file is searched for one that decides.
 */
final class Convention<W extends Enum<W>, V> {

    /** Offers the file's values to a visitor, from the first, until the visitor returns false. */
    interface Survey extends Consumer<Predicate<FileValue>> {
        Survey NOTHING = visitor -> {};
    }

    private final Function<String, Map<W, V>> readings;
    private final Survey survey;
    private final Set<W> possible;
    private @Nullable FileValue evidence;
    private boolean surveyed;

    Convention(Class<W> ways, @Nullable W given, Function<String, Map<W, V>> readings, Survey survey) {
        this.possible = given == null ? EnumSet.allOf(ways) : EnumSet.of(given);
        this.readings = readings;
        this.survey = survey;
    }

    /** What the value may mean in this file: nothing if it is malformed, and several things if it is ambiguous. */
    List<V> meanings(FileValue cell) {
        Map<W, V> all = readings.apply(cell.text());
        learn(cell, all.keySet());
        if (!surveyed && remaining(all).size() > 1) {
            surveyed = true;
            survey.accept(other -> {
                learn(other, readings.apply(other.text()).keySet());
                return possible.size() > 1;
            });
        }
        return remaining(all);
    }

    /** Looks for evidence in other columns too, among the values that pass the test. */
    void consult(Survey others, Predicate<FileValue> comparable) {
        others.accept(other -> {
            if (comparable.test(other)) {
                learn(other, readings.apply(other.text()).keySet());
            }
            return possible.size() > 1;
        });
    }

    boolean isSettledAs(W way) {
        return possible.size() == 1 && possible.contains(way);
    }

    private List<V> remaining(Map<W, V> all) {
        return possible.stream()
                .filter(all::containsKey)
                .map(all::get)
                .distinct()
                .toList();
    }

    private void learn(FileValue cell, Set<W> fitting) {
        if (fitting.isEmpty()) {
            return;
        }
        if (Collections.disjoint(possible, fitting)) {
            throw cell.refused(
                    evidence == null
                            ? "is not written in the way that was chosen for this file."
                            : "is written in another way than " + FileValue.quoted(evidence.text()) + " on line "
                                    + evidence.line() + ", so one of them would be misread. Write them alike.",
                    Remedy.NONE);
        }
        if (possible.retainAll(fitting)) {
            evidence = cell;
        }
    }
}
