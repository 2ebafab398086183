package dev.plumbline.app.imports;

import static java.util.Objects.requireNonNull;

import dev.plumbline.db.Problem;
import java.io.StringReader;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * How one kind of export is read.
 *
 * @param provider whose charges it holds, if the format says; two providers' files are never compared
 * @param recognise columns that every such file has
 * @param signsDefined the format says what an amount's sign means, so a positive credit is no mistake
 */
public record Preset(
        String title, @Nullable String provider, List<String> recognise, boolean signsDefined, Options options) {

    static final Preset NONE = new Preset("", null, List.of(), false, Options.NONE);

    /** Every value stays text, so that a column named {@code no} or a price of {@code 0.10} is kept as written. */
    static Preset read(String source, String yaml) {
        Node root;
        try {
            root = new Yaml().compose(new StringReader(yaml));
        } catch (YAMLException malformed) {
            String line = malformed instanceof MarkedYAMLException marked
                    ? ", line " + (marked.getProblemMark().getLine() + 1)
                    : "";
            throw new Problem(Problem.Kind.BAD_INPUT, source + line + ": this is not YAML.", malformed);
        }
        if (!(root instanceof MappingNode settings)) {
            throw Problem.badInput(source + " is no preset: it has no settings such as \"map:\".");
        }
        Preset preset = new Preset(source, null, List.of(), false, Options.NONE);
        for (NodeTuple setting : settings.getValue()) {
            try {
                preset = preset.with(text(setting.getKeyNode()), setting.getValueNode());
            } catch (Problem mistake) {
                throw Problem.badInput(source + ", line "
                        + (setting.getKeyNode().getStartMark().getLine() + 1) + ": " + mistake.getMessage());
            }
        }
        return preset;
    }

    private Preset with(String key, Node value) {
        return switch (key) {
            case "title" -> new Preset(text(value), provider, recognise, signsDefined, options);
            case "provider" -> new Preset(title, text(value), recognise, signsDefined, options);
            case "recognise" -> new Preset(title, provider, texts(value), signsDefined, options);
            case "signs-defined" ->
                new Preset(title, provider, recognise, text(value).equals("yes"), options);
            default -> new Preset(title, provider, recognise, signsDefined, withOption(key, value));
        };
    }

    private Options withOption(String key, Node value) {
        Option option = Stream.of(Option.values())
                .filter(each -> each.key().equals(key))
                .findAny()
                .orElseThrow(
                        () -> Problem.badInput(FileValue.quoted(key) + " is not a setting. These are: title, provider,"
                                + " recognise, signs-defined, "
                                + Stream.of(Option.values()).map(Option::key).collect(Collectors.joining(", ")) + "."));
        if (!option.hasSubject()) {
            return options.with(option, text(value));
        }
        Options more = options;
        if (value instanceof MappingNode subjects) {
            for (NodeTuple each : subjects.getValue()) {
                more = more.with(option, text(each.getKeyNode()), texts(each.getValueNode()));
            }
        } else if (option == Option.INCLUDED || option == Option.IGNORE) {
            for (String column : texts(value)) {
                more = more.with(option, column, "yes");
            }
        } else {
            throw Problem.badInput(key + " takes lines such as \"field: value\".");
        }
        return more;
    }

    private static List<String> texts(Node node) {
        return node instanceof SequenceNode list
                ? list.getValue().stream().map(Preset::text).toList()
                : List.of(text(node));
    }

    private static String text(Node node) {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw Problem.badInput("one value was expected here.");
    }

    /** As a file that {@link #read} takes. */
    public String yaml() {
        Map<String, Object> settings = new LinkedHashMap<>();
        if (!title.isEmpty()) {
            settings.put("title", title);
        }
        if (provider != null) {
            settings.put("provider", provider);
        }
        if (!recognise.isEmpty()) {
            settings.put("recognise", recognise);
        }
        if (signsDefined) {
            settings.put("signs-defined", "yes");
        }
        Map<Option, Map<String, Object>> bySubject = new EnumMap<>(Option.class);
        options.values()
                .forEach((key, values) -> bySubject
                        .computeIfAbsent(key.option(), option -> new LinkedHashMap<>())
                        .put(key.subject(), values.size() == 1 ? values.get(0) : values));
        bySubject.forEach((option, values) ->
                settings.put(option.key(), option.hasSubject() ? values : requireNonNull(values.get(""))));
        var layout = new DumperOptions();
        layout.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        return new Yaml(layout).dump(settings);
    }
}
