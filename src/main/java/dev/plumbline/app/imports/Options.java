package dev.plumbline.app.imports;

import dev.plumbline.db.Problem;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The options that a user or a preset has given. Each is checked when it is added. */
public record Options(SortedMap<Key, List<String>> values) {

    /** The subject is the field or column that the option is about, and empty for an option about the whole file. */
    public record Key(Option option, String subject) {}

    private static final Comparator<Key> ORDER =
            Comparator.comparing(Key::option).thenComparing(Key::subject);

    public static final Options NONE = new Options(new TreeMap<>(ORDER));

    public Options with(Option option, String value) {
        return with(option, "", value);
    }

    public Options with(Option option, String subject, String value) {
        return with(option, subject, List.of(value));
    }

    /** Only a preset's {@code map} has several values: each row takes the first of those columns that is not empty. */
    Options with(Option option, String subject, List<String> given) {
        if (given.isEmpty() || (given.size() > 1 && option != Option.MAP)) {
            throw Problem.badInput(option.key() + " takes one value.");
        }
        given.forEach(option::parse);
        return changed(all -> all.put(new Key(option, option.subject(subject)), List.copyOf(given)));
    }

    public Options without(Option option, String subject) {
        return changed(all -> all.remove(new Key(option, subject)));
    }

    /** These options, and those of a preset that these do not override. */
    Options over(Options preset) {
        return changed(all -> preset.values.forEach((key, value) -> {
            boolean source = key.option() == Option.MAP || key.option() == Option.SET;
            if (!source || !(has(Option.MAP, key.subject()) || has(Option.SET, key.subject()))) {
                all.putIfAbsent(key, value);
            }
        }));
    }

    private Options changed(Consumer<SortedMap<Key, List<String>>> change) {
        var all = new TreeMap<>(values);
        change.accept(all);
        return new Options(Collections.unmodifiableSortedMap(all));
    }

    public boolean has(Option option, String subject) {
        return values.containsKey(new Key(option, subject));
    }

    public Optional<String> text(Option option, String subject) {
        return all(option, subject).stream().findFirst();
    }

    List<String> all(Option option, String subject) {
        return values.getOrDefault(new Key(option, subject), List.of());
    }

    <T> Optional<T> get(Option option, Class<T> type) {
        return text(option, "").map(option::parse).map(type::cast);
    }

    /** Each subject's value. */
    Map<String, String> bySubject(Option option) {
        Map<String, String> found = new TreeMap<>();
        values.forEach((key, value) -> {
            if (key.option() == option) {
                found.put(key.subject(), value.get(0));
            }
        });
        return found;
    }
}
