package dev.plumbline.app.outside;

import dev.plumbline.db.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Some settings of a mapping file. Each keeps its line, so that a mistake found in the database can name it. */
final class MappingSection {
    private record Setting(String file, Node key, Node value) {}

    private final String file;
    private final Node node;
    private final Map<String, Setting> settings = new LinkedHashMap<>();

    /** With no known settings, any name is taken: they are then the names of columns or arguments. */
    MappingSection(String file, Node node, List<String> known) {
        this.file = file;
        this.node = node;
        if (!(node instanceof MappingNode mapping)) {
            throw mistake(
                    file, node, "expected settings such as “" + (known.isEmpty() ? "column" : known.get(0)) + ": …”.");
        }
        for (NodeTuple setting : mapping.getValue()) {
            String key = setting.getKeyNode() instanceof ScalarNode scalar ? scalar.getValue() : "";
            if (!known.isEmpty() && !known.contains(key)) {
                throw mistake(
                        file,
                        setting.getKeyNode(),
                        "“" + key + "” is not a setting here. These are: " + String.join(", ", known) + ".");
            }
            if (settings.put(key, new Setting(file, setting.getKeyNode(), setting.getValueNode())) != null) {
                throw mistake(file, setting.getKeyNode(), "“" + key + "” is given twice.");
            }
        }
    }

    /** Takes from the other section each setting that this one lacks. */
    MappingSection completedFrom(MappingSection other) {
        other.settings.forEach(settings::putIfAbsent);
        return this;
    }

    boolean has(String key) {
        return settings.containsKey(key);
    }

    List<String> keys() {
        return List.copyOf(settings.keySet());
    }

    /** Whether its value is further settings. */
    boolean isSection(String key) {
        return has(key) && setting(key).value() instanceof MappingNode;
    }

    /** Whether its value is this word, without quotes. */
    boolean is(String key, String word) {
        return setting(key).value() instanceof ScalarNode scalar
                && scalar.isPlain()
                && scalar.getValue().equalsIgnoreCase(word);
    }

    /** As written: a column named {@code no} or {@code 2024} stays a name. */
    String text(String key) {
        if (setting(key).value() instanceof ScalarNode scalar
                && !scalar.getValue().isBlank()) {
            if (scalar.getValue().chars().noneMatch(Character::isISOControl)) {
                return scalar.getValue();
            }
        }
        throw mistake(key, "“" + key + "” needs one value, on one line.");
    }

    /** One value or a list of them. An empty text needs its quotes. */
    List<String> texts(String key) {
        Node value = setting(key).value();
        List<Node> items = value instanceof SequenceNode list ? list.getValue() : List.of(value);
        if (items.isEmpty()
                || !items.stream()
                        .allMatch(item ->
                                item instanceof ScalarNode && !item.getTag().equals(Tag.NULL))) {
            throw mistake(key, "“" + key + "” needs a value, or a list of values other than null.");
        }
        return items.stream().map(item -> ((ScalarNode) item).getValue()).toList();
    }

    Optional<String> optional(String key) {
        return has(key) ? Optional.of(text(key)) : Optional.empty();
    }

    /** The first choice is the default. */
    String oneOf(String key, String... choices) {
        String chosen = optional(key).orElse(choices[0]).toLowerCase(Locale.ROOT);
        if (!List.of(choices).contains(chosen)) {
            throw mistake(key, "“" + key + "” must be " + String.join(" or ", choices) + ".");
        }
        return chosen;
    }

    MappingSection section(String key, List<String> known) {
        return new MappingSection(setting(key).file(), setting(key).value(), known);
    }

    Optional<MappingSection> optionalSection(String key, List<String> known) {
        return has(key) ? Optional.of(section(key, known)) : Optional.empty();
    }

    /** None if the setting is absent. */
    List<MappingSection> sections(String key, List<String> known) {
        if (!has(key)) {
            return List.of();
        }
        if (setting(key).value() instanceof SequenceNode list
                && !list.getValue().isEmpty()) {
            return list.getValue().stream()
                    .map(item -> new MappingSection(file, item, known))
                    .toList();
        }
        throw mistake(key, "“" + key + "” needs a list, with a dash before each item.");
    }

    /** At the setting's line or, where it is absent, at the section's first. */
    Problem mistake(String key, String what) {
        Setting setting = settings.get(key);
        return setting == null ? mistake(file, node, what) : mistake(setting.file(), setting.key(), what);
    }

    Problem lacks(String key) {
        return mistake(file, node, "the settings that start here lack “" + key + "”.");
    }

    /** What a mistake says, for someone who does not have the file in front of them. */
    static String withoutPlace(Problem mistake) {
        return mistake.getMessage().replaceFirst("^.*?, line \\d+: ", "");
    }

    private Setting setting(String key) {
        Setting setting = settings.get(key);
        if (setting == null) {
            throw lacks(key);
        }
        return setting;
    }

    private static Problem mistake(String file, Node place, String what) {
        return Problem.badInput(file + ", line " + (place.getStartMark().getLine() + 1) + ": " + what);
    }
}
