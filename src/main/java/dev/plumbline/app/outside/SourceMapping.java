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
    /** Ways to read one and the same database. The first holds what they share: the counters, and what none checks. */
    private static final List<String> GATEWAY =
            List.of("litellm", "litellm-teams", "litellm-models", "litellm-end-users", "litellm-organizations");

    public static final List<String> QUEUES = List.of("graphile-worker", "pg-boss");

    public static final List<String> BUILT_IN =
            Stream.concat(GATEWAY.stream(), QUEUES.stream()).toList();

    private static final int LARGEST_FILE = 100_000;
    private static final List<String> TOP = names(
            "ledger summaries accounts outbox inbox jobs counters title currency day_zone no_account not_checked");
    private static final String TABLE = "table schema where ";
    private static final String AMOUNTS = TABLE + "amount amount_decimals amount_divisor currency ";
    private static final String LABELS = " model feature api_key input_tokens output_tokens tokens";
    private static final String LOG = AMOUNTS + "account negative_when time time_zone time_unit";
    private static final String MESSAGE = TABLE + "key entry tenant topic payload time time_zone time_unit waiting ";
    private static final String CLAIM =
            MESSAGE + "id consumer attempts retries deliveries error due done_at died_at running done dead requeue";

    private final String name;
    private final String title;
    private final MappingSection top;
    private final Optional<MappingSection> ledger;
    private final List<MappingSection> summaries;
    private final Optional<MappingSection> accounts;
    private final Optional<MappingSection> outbox;
    private final Optional<MappingSection> inbox;
    private final Optional<MappingSection> jobs;
    private final List<MappingSection> counters;

    private SourceMapping(String name, String file, Node root) {
        this.name = name;
        top = new MappingSection(file, root, TOP);
        title = top.optional("title").orElse(file);
        ledger = top.optionalSection("ledger", names(LOG + " id authoritative" + LABELS));
        summaries = top.sections(
                "summaries",
                names(AMOUNTS + "account name day time_unit entries entries_partial_with consumer" + LABELS));
        accounts = top.optionalSection("accounts", names(TABLE + "id name email"));
        outbox = top.optionalSection("outbox", names(MESSAGE + "relayed_at"));
        inbox = top.optionalSection("inbox", names(CLAIM + " unique"));
        jobs = top.optionalSection("jobs", names(CLAIM + " like")).map(SourceMapping::likeBuiltIn);
        counters = top.sections(
                "counters",
                names(
                        AMOUNTS
                                + "name id label log compare created reset_at next_reset period budget_id budgets time_zone time_unit"));
        if (inbox.isPresent() && jobs.isPresent()) {
            throw top.mistake("jobs", "a mapping takes “inbox” or “jobs”. Give the other a file of its own.");
        }
        if (ledger.isEmpty()
                && (!summaries.isEmpty() || (outbox.isEmpty() && claims().isEmpty() && counters.isEmpty()))) {
            throw top.lacks("ledger");
        }
        if (ledger.isPresent() && summaries.isEmpty() && counters.isEmpty()) {
            throw top.lacks("summaries");
        }
    }

    private static List<String> names(String separated) {
        return List.of(separated.split(" "));
    }

    private static MappingSection likeBuiltIn(MappingSection section) {
        return section.has("like")
                ? section.completedFrom(of(section.oneOf("like", QUEUES.toArray(String[]::new)))
                        .jobs
                        .orElseThrow())
                : section;
    }

    /** Reads a built-in mapping by its name, or a file. */
    public static SourceMapping of(String nameOrFile) {
        try {
            if (BUILT_IN.contains(nameOrFile)) {
                return read(
                        nameOrFile,
                        nameOrFile,
                        requireNonNull(SourceMapping.class.getResourceAsStream(nameOrFile + ".yaml")));
            }
            Path file = Path.of(nameOrFile);
            return read(nameOrFile, String.valueOf(file.getFileName()), Files.newInputStream(file));
        } catch (NoSuchFileException | InvalidPathException absent) {
            throw new Problem(
                    Problem.Kind.BAD_INPUT,
                    "There is no mapping file " + nameOrFile + ". Built in are " + String.join(", ", BUILT_IN) + ".",
                    absent);
        } catch (IOException failure) {
            throw new Problem(Problem.Kind.BAD_INPUT, "The mapping file " + nameOrFile + " cannot be read.", failure);
        }
    }

    /** A mapping that is in no file yet. */
    public static SourceMapping ofText(String text) {
        return new SourceMapping("", "This mapping", new Yaml().compose(new StringReader(text)));
    }

    /** The built-in mapping whose ledger the database has. A job queue does not tell what else a database is for. */
    public static Optional<SourceMapping> recognise(Database database) {
        return Optional.of(of(GATEWAY.get(0)))
                .filter(mapping -> database.read(handle -> SourceTable.exists(handle, mapping.ledger.orElseThrow())));
    }

    private static SourceMapping read(String name, String file, InputStream stream) throws IOException {
        try (stream) {
            byte[] bytes = stream.readNBytes(LARGEST_FILE + 1);
            if (bytes.length > LARGEST_FILE) {
                throw Problem.badInput(file + " is larger than 100 kB, so it is no mapping.");
            }
            Node root = new Yaml().compose(new StringReader(new String(bytes, UTF_8)));
            if (root == null) {
                throw Problem.badInput(file + " is empty.");
            }
            return new SourceMapping(name, file, root);
        } catch (MarkedYAMLException malformed) {
            throw new Problem(
                    Problem.Kind.BAD_INPUT,
                    file + ", line " + (malformed.getProblemMark().getLine() + 1) + ": this is not YAML ("
                            + malformed.getProblem() + ").",
                    malformed);
        } catch (YAMLException malformed) {
            throw new Problem(
                    Problem.Kind.BAD_INPUT,
                    file + " is not YAML (" + malformed.getMessage() + "). Save it as UTF-8.",
                    malformed);
        }
    }

    String title() {
        return title;
    }

    MappingSection top() {
        return top;
    }

    /** As {@code --source} takes it. */
    String name() {
        return name;
    }

    /** The other built-in mappings of the same database. */
    List<SourceMapping> related() {
        return GATEWAY.stream()
                .filter(other -> GATEWAY.contains(name) && !other.equals(name))
                .map(SourceMapping::of)
                .toList();
    }

    /** The mapping that has this one's counters, and names the tables that nothing checks. */
    SourceMapping shared() {
        return GATEWAY.indexOf(name) > 0 ? of(GATEWAY.get(0)) : this;
    }

    /** Of the rows that name none. XXX is ISO 4217's code for no currency. */
    String currency(MappingSection amounts) {
        String currency = amounts.has("currency") ? top.optional("currency").orElse("XXX") : top.text("currency");
        if (!currency.matches("[A-Z]{3}")) {
            throw top.mistake("currency", "“currency” must be a code of three capitals, such as USD.");
        }
        return currency;
    }

    Optional<MappingSection> outbox() {
        return outbox;
    }

    /** The inbox or the jobs. */
    Optional<MappingSection> claims() {
        return inbox.or(() -> jobs);
    }

    boolean hasInbox() {
        return inbox.isPresent();
    }

    List<MappingSection> counters() {
        return counters;
    }

    /** The log behind a counter: the ledger, with whatever the counter says differently, or a table of its own. */
    MappingSection logOf(MappingSection counter) {
        Optional<MappingSection> given = counter.optionalSection("log", names(LOG));
        if (given.filter(log -> log.has("table")).isPresent()) {
            return given.get();
        }
        MappingSection usual = ledger.orElseThrow(
                () -> counter.mistake("log", "a counter needs a “log” with a “table”, or a “ledger”."));
        return given.map(log -> log.completedFrom(usual)).orElse(usual);
    }

    Optional<MappingSection> ledger() {
        return ledger;
    }

    List<MappingSection> summaries() {
        return summaries;
    }

    Optional<MappingSection> accounts() {
        return accounts;
    }

    /** Whether a table has the name, and the main columns, of this mapping's jobs. */
    public boolean fitsJobs(String table, List<String> columns) {
        return jobs.filter(section -> SourceTable.nameIn(section).equals(table)
                        && Stream.of("key", "consumer", "time", "due")
                                .map(section::text)
                                .allMatch(columns::contains))
                .isPresent();
    }
}
