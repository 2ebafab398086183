package dev.plumbline.app.outside;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;

/** A file that names a third party's tables and columns. It holds no SQL. */
public final class SourceMapping {
    public static final List<String> BUILT_IN = List.of("litellm", "litellm-teams");

    private static final int LARGEST_FILE = 100_000;
    private static final List<String> TOP =
            List.of("ledger", "summaries", "accounts", "title", "currency", "day_zone", "no_account");
    private static final List<String> ACCOUNTS = List.of("table", "schema", "id", "name", "email");
    private static final List<String> LEDGER = side("id", "time", "time_zone", "time_unit");
    private static final List<String> SUMMARY = side("name", "day", "entries", "entries_partial_with");

    private final String title;
    private final MappingSection top;
    private final MappingSection ledger;
    private final List<MappingSection> summaries;
    private final Optional<MappingSection> accounts;

    private SourceMapping(String file, Node root) {
        top = new MappingSection(file, root, TOP);
        title = top.optional("title").orElse(file);
        ledger = top.section("ledger", LEDGER);
        summaries = top.sections("summaries", SUMMARY);
        accounts = top.has("accounts") ? Optional.of(top.section("accounts", ACCOUNTS)) : Optional.empty();
    }

    private static List<String> side(String... own) {
        return Stream.of(
                        List.of("table", "schema", "account", "amount", "amount_decimals"),
                        List.of(own),
                        List.of("model", "feature", "api_key", "input_tokens", "output_tokens", "tokens"))
                .flatMap(List::stream)
                .toList();
    }

    /** Reads a built-in mapping by its name, or a file. */
    public static SourceMapping of(String nameOrFile) {
        try {
            if (BUILT_IN.contains(nameOrFile)) {
                return read(nameOrFile, requireNonNull(SourceMapping.class.getResourceAsStream(nameOrFile + ".yaml")));
            }
            Path file = Path.of(nameOrFile);
            return read(String.valueOf(file.getFileName()), Files.newInputStream(file));
        } catch (NoSuchFileException | InvalidPathException absent) {
            throw new Problem(
                    Problem.Kind.BAD_INPUT,
                    "There is no mapping file " + nameOrFile + ". Built in are " + String.join(" and ", BUILT_IN) + ".",
                    absent);
        } catch (IOException failure) {
            throw new Problem(Problem.Kind.BAD_INPUT, "The mapping file " + nameOrFile + " cannot be read.", failure);
        }
    }

    /** The first built-in mapping whose ledger table the database has. */
    public static Optional<SourceMapping> recognise(Database database) {
        return BUILT_IN.stream()
                .map(SourceMapping::of)
                .filter(mapping -> database.read(handle -> SourceTable.exists(handle, mapping.ledger)))
                .findFirst();
    }

    private static SourceMapping read(String file, InputStream stream) throws IOException {
        try (stream) {
            byte[] bytes = stream.readNBytes(LARGEST_FILE + 1);
            if (bytes.length > LARGEST_FILE) {
                throw Problem.badInput(file + " is larger than 100 kB, so it is no mapping.");
            }
            Node root = new Yaml().compose(new StringReader(new String(bytes, UTF_8)));
            if (root == null) {
                throw Problem.badInput(file + " is empty.");
            }
            return new SourceMapping(file, root);
        } catch (MarkedYAMLException malformed) {
            throw new Problem(
                    Problem.Kind.BAD_INPUT,
                    file + ", line " + (malformed.getProblemMark().getLine() + 1) + ": this is not YAML ("
                            + malformed.getProblem() + ").",
                    malformed);
        } catch (YAMLException malformed) {
            throw new Problem(
                    Problem.Kind.BAD_INPUT, file + " is not YAML (" + malformed.getMessage() + ").", malformed);
        }
    }

    String title() {
        return title;
    }

    MappingSection top() {
        return top;
    }

    MappingSection ledger() {
        return ledger;
    }

    List<MappingSection> summaries() {
        return summaries;
    }

    Optional<MappingSection> accounts() {
        return accounts;
    }
}
