package dev.plumbline.app.mapping;

import dev.plumbline.app.text.Words;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/**
 * A mapping as the form holds it. It need not be complete.
 *
 * @param currency of the rows that name none
 */
public record Draft(String currency, boolean authoritative, Map<Role, Part> parts) {
    /**
     * One table and its settings.
     *
     * @param like the built-in mapping of the job queue that it belongs to, which gives all that is not set here; empty for none
     */
    public record Part(Catalog.Table table, String like, Map<String, Value> settings) {
        public Value get(String key) {
            return settings.getOrDefault(key, Value.NONE);
        }

        public Part with(String key, Value value) {
            var changed = new HashMap<>(settings);
            changed.put(key, value);
            return new Part(table, like, changed);
        }
    }

    /** A column, a text or, for a condition, both. Empty where there is none. */
    public record Value(String column, String text) {
        static final Value NONE = new Value("", "");

        /** The condition that every row meets. */
        static final Value ALWAYS = new Value("", "always");
    }

    public Optional<Part> part(Role role) {
        return Optional.ofNullable(parts.get(role));
    }

    /** Null leaves the role out. A mapping has an inbox or jobs, so either replaces the other. */
    public Draft with(Role role, @Nullable Part part) {
        var changed = new HashMap<>(parts);
        changed.remove(role);
        if (part != null) {
            changed.keySet().removeIf(other -> EnumSet.of(role, other).equals(EnumSet.of(Role.INBOX, Role.JOBS)));
            changed.put(role, part);
        }
        return new Draft(currency, authoritative, changed);
    }

    Draft with(Role role, String key, Value value) {
        return with(role, part(role).orElseThrow().with(key, value));
    }

    /** What must still be chosen before it can be tried. */
    public Optional<String> lack() {
        Words words = Words.of(Draft.class);
        boolean compares = parts.containsKey(Role.SUMMARY) || parts.containsKey(Role.COUNTER);
        if (parts.keySet().stream().allMatch(Role.ACCOUNTS::equals)) {
            return Optional.of(words.get("lacks.all"));
        }
        if (compares != parts.containsKey(Role.LEDGER)) {
            return Optional.of(words.get(compares ? "lacks.ledger" : "lacks.summary"));
        }
        return Role.IN_ORDER.stream()
                .flatMap(role -> part(role).filter(part -> part.like().isEmpty()).stream()
                        .flatMap(part -> role.settings().stream()
                                .filter(setting -> isIncomplete(setting, part.get(setting.key())))
                                .map(setting -> words.get(
                                        "lacks." + setting.form(),
                                        setting.key(),
                                        part.table().name()))))
                .findFirst();
    }

    private static boolean isIncomplete(Setting setting, Value value) {
        return setting.form() == Setting.Form.CONDITION
                ? !value.column().isEmpty() && value.text().isBlank()
                : setting.required() && value.column().isEmpty();
    }

    /** The mapping file. */
    public String text() {
        var top = new LinkedHashMap<String, Object>();
        if (parts.containsKey(Role.LEDGER) && !currency.isBlank()) {
            top.put("currency", currency.strip().toUpperCase(Locale.ROOT));
        }
        Role.IN_ORDER.forEach(role -> part(role)
                .map(part -> settings(role, part))
                .ifPresent(settings -> top.put(role.key(), role.isList() ? List.of(settings) : settings)));
        var layout = new DumperOptions();
        layout.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        layout.setIndicatorIndent(2);
        layout.setIndentWithIndicator(true);
        layout.setSplitLines(false);
        return new Yaml(layout).dump(top);
    }

    private Map<String, Object> settings(Role role, Part part) {
        var settings = new LinkedHashMap<String, Object>();
        settings.put("schema", part.table().schema());
        settings.put("table", part.table().name());
        if (!part.like().isEmpty()) {
            settings.put("like", part.like());
        }
        for (Setting setting : role.settings()) {
            Value value = part.get(setting.key());
            String given = setting.form() == Setting.Form.TEXT ? value.text().strip() : value.column();
            if (setting.form() == Setting.Form.CONDITION && value.equals(Value.ALWAYS)) {
                settings.put(setting.key(), value.text());
            } else if (!given.isEmpty()) {
                settings.put(
                        setting.key(),
                        setting.form() == Setting.Form.CONDITION
                                ? Collections.singletonMap(given, values(value.text()))
                                : given);
            }
        }
        if (role == Role.LEDGER && authoritative) {
            settings.put("authoritative", true);
        }
        return settings;
    }

    private static @Nullable Object values(String typed) {
        if (typed.strip().startsWith("not ")) {
            return Collections.singletonMap("not", values(typed.strip().substring(4)));
        }
        List<String> values = Stream.of(typed.split(",")).map(String::strip).toList();
        return typed.strip().equalsIgnoreCase("null") ? null : values.size() == 1 ? values.get(0) : values;
    }
}
