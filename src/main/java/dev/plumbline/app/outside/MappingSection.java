package dev.plumbline.app.outside;

import dev.plumbline.db.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Some settings of a mapping file. Each keeps its line, so that a mistake found in the database can name it. */
final class MappingSection {
    private final String file;
    private final Node node;
    private final Map<String, NodeTuple> settings = new HashMap<>();

    MappingSection(String file, Node node, List<String> known) {
        this.file = file;
        this.node = node;
        if (!(node instanceof MappingNode mapping)) {
            throw mistake(node, "expected settings such as “" + known.get(0) + ": …”.");
        }
        for (NodeTuple setting : mapping.getValue()) {
            String key = setting.getKeyNode() instanceof ScalarNode scalar ? scalar.getValue() : "";
            if (!known.contains(key)) {
                throw mistake(
                        setting.getKeyNode(),
                        "“" + key + "” is not a setting here. These are: " + String.join(", ", known) + ".");
            }
            if (settings.put(key, setting) != null) {
                throw mistake(setting.getKeyNode(), "“" + key + "” is given twice.");
            }
        }
    }

    boolean has(String key) {
        return settings.containsKey(key);
    }

    /** As written: a column named {@code no} or {@code 2024} stays a name. */
    String text(String key) {
        if (value(key) instanceof ScalarNode scalar && !scalar.getValue().isBlank()) {
            if (scalar.getValue().chars().noneMatch(Character::isISOControl)) {
                return scalar.getValue();
            }
        }
        throw mistake(key, "“" + key + "” needs one value, on one line.");
    }

    Optional<String> optional(String key) {
        return has(key) ? Optional.of(text(key)) : Optional.empty();
    }

    /** The first choice is the default. */
    String oneOf(String key, String... choices) {
        String chosen = optional(key).orElse(choices[0]);
        if (!List.of(choices).contains(chosen)) {
            throw mistake(key, "“" + key + "” must be " + String.join(" or ", choices) + ".");
        }
        return chosen;
    }

    MappingSection section(String key, List<String> known) {
        return new MappingSection(file, value(key), known);
    }

    List<MappingSection> sections(String key, List<String> known) {
        if (value(key) instanceof SequenceNode list && !list.getValue().isEmpty()) {
            return list.getValue().stream()
                    .map(item -> new MappingSection(file, item, known))
                    .toList();
        }
        throw mistake(key, "“" + key + "” needs a list, with a dash before each item.");
    }

    /** At the setting's line or, where it is absent, at the section's first. */
    Problem mistake(String key, String what) {
        NodeTuple setting = settings.get(key);
        return mistake(setting == null ? node : setting.getKeyNode(), what);
    }

    private Node value(String key) {
        NodeTuple setting = settings.get(key);
        if (setting == null) {
            throw mistake(node, "the settings that start here lack “" + key + "”.");
        }
        return setting.getValueNode();
    }

    private Problem mistake(Node place, String what) {
        return Problem.badInput(file + ", line " + (place.getStartMark().getLine() + 1) + ": " + what);
    }
}
