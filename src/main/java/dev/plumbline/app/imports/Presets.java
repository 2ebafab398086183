package dev.plumbline.app.imports;

import static java.util.Objects.requireNonNull;

import dev.plumbline.app.tables.WholeFile;
import dev.plumbline.db.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The presets that come with Plumbline, and those that a user has saved in a folder. */
public final class Presets {

    /** In the order in which a file is tried against them. */
    private static final Map<String, Preset> BUILT_IN = new LinkedHashMap<>();

    /** The other names by which a field's column is found in any file. */
    static final Options USUAL_NAMES = resource("usual-names").options();

    private static final int LARGEST_FILE = 1_000_000;
    private static final String ENDING = ".yaml";

    static {
        text("index.txt").lines().forEach(name -> BUILT_IN.put(name, resource(name)));
    }

    private final Supplier<Path> folder;

    /** The home folder is asked for only when it is needed, as a command on a server may have none. */
    public Presets(Supplier<Path> home) {
        this.folder = () -> home.get().resolve("presets");
    }

    /** A saved preset is never applied automatically, since it may hold one customer's account or prices. */
    static Preset recognising(Header header) {
        return BUILT_IN.values().stream()
                .filter(preset -> preset.recognise().stream().allMatch(header::hasOneOf))
                .findFirst()
                .orElse(Preset.NONE);
    }

    static Stream<Options> builtInOptions() {
        return Stream.concat(Stream.of(USUAL_NAMES), BUILT_IN.values().stream().map(Preset::options));
    }

    /** The built-in ones, then the saved ones. */
    public List<String> names() {
        String[] files = Objects.requireNonNullElse(folder.get().toFile().list(), new String[0]);
        return Stream.concat(
                        BUILT_IN.keySet().stream(),
                        Stream.of(files)
                                .filter(file -> file.endsWith(ENDING))
                                .map(file -> file.substring(0, file.length() - ENDING.length()))
                                .sorted())
                .toList();
    }

    public Preset find(String nameOrFile) {
        Preset builtIn = BUILT_IN.get(nameOrFile.toLowerCase(Locale.ROOT));
        if (builtIn != null) {
            return builtIn;
        }
        Path file = fileOf(nameOrFile);
        if (!Files.isRegularFile(file)) {
            throw Problem.badInput("There is no preset " + nameOrFile
                    + ". Give a file whose name ends in .yaml, or one of " + String.join(", ", names()) + ".");
        }
        try {
            if (Files.size(file) > LARGEST_FILE) {
                throw Problem.badInput(file + " is too large for a preset. The limit is 1 MB.");
            }
            return Preset.read(nameOrFile, Files.readString(file));
        } catch (IOException failure) {
            throw TextFile.unreadable(file, failure);
        }
    }

    /** Returns the file for a new preset. An existing one is never replaced. */
    public Path requireFree(String nameOrFile) {
        Path file = fileOf(nameOrFile);
        if (BUILT_IN.containsKey(nameOrFile.toLowerCase(Locale.ROOT)) || Files.exists(file)) {
            throw Problem.badInput("There is already a preset " + nameOrFile + ". Choose another name"
                    + (Files.exists(file) ? ", or delete " + file + "." : "."));
        }
        try {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        } catch (IOException failure) {
            throw new Problem(Problem.Kind.BAD_INPUT, "The folder for " + file + " cannot be created.", failure);
        }
        return file;
    }

    /** Saves how the plan reads its first file, and returns where. */
    public Path save(String nameOrFile, ImportPlan plan) {
        Path file = requireFree(nameOrFile);
        Preset preset = FileMapping.of(plan.files().get(0), plan)
                .asPreset(String.valueOf(file.getFileName()).replaceFirst("\\.ya?ml$", ""));
        WholeFile.write(file, out -> out.write(preset.yaml().getBytes(StandardCharsets.UTF_8)));
        return file;
    }

    private Path fileOf(String nameOrFile) {
        if (nameOrFile.endsWith(ENDING) || nameOrFile.endsWith(".yml")) {
            return Path.of(nameOrFile);
        }
        if (!nameOrFile.matches("[\\p{L}\\p{N}][\\p{L}\\p{N} ._-]{0,79}")) {
            throw Problem.badInput("A preset's name has up to 80 letters, digits, spaces, dots and hyphens, and a"
                    + " preset's file ends in .yaml.");
        }
        return folder.get().resolve(nameOrFile + ENDING);
    }

    private static Preset resource(String name) {
        return Preset.read(name, text(name + ENDING));
    }

    private static String text(String resource) {
        try (var in = requireNonNull(Presets.class.getResourceAsStream("presets/" + resource))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
