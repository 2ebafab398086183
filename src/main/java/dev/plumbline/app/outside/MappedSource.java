package dev.plumbline.app.outside;

import static java.util.stream.Collectors.toMap;

import dev.plumbline.app.drift.Drift;
import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.Summary;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** All that a mapping makes of a third party's database. Making it fails, naming the mapping's line, if something does not fit. */
public final class MappedSource {
    /**
     * Another built-in way to read the same database.
     *
     * @param name as {@code --source} takes it
     * @param repeated its summaries that this mapping compares too
     */
    public record Related(String name, String title, Drift drift, List<Summary> repeated) {}

    /** With a sentence for each mapping or table that is not checked, and why. */
    public record Others(List<Related> readable, List<String> unchecked) {}

    private final Database database;
    private final SourceMapping mapping;
    private final boolean mayRequeue;
    private final Optional<CheckedMapping> checked;
    private final Optional<OutsideSource> ledger;
    private final Optional<OutsideMessages> messages;
    private final Optional<OutsideDeadLetters> deadLetters;
    private final Optional<Counters> counters;

    public MappedSource(Database database, Endpoint endpoint, SourceMapping mapping, SourceAccess access) {
        this.database = database;
        this.mapping = mapping;
        mayRequeue = access.requeueAudit() != null;
        checked = mapping.summaries().isEmpty()
                ? Optional.empty()
                : Optional.of(database.read(handle -> CheckedMapping.of(handle, mapping)));
        MappedMessages tables = database.read(handle -> MappedMessages.of(handle, mapping));
        ledger = checked.map(source -> new OutsideSource(database, source, tables, otherSummaries(source)));
        messages = tables.isEmpty() ? Optional.empty() : Optional.of(new OutsideMessages(database, tables, ledger));
        deadLetters = tables.claims()
                .filter(ClaimTable::hasDeadLetters)
                .map(claims -> new OutsideDeadLetters(
                        database,
                        tables,
                        checked,
                        new SourceRequeues(
                                database,
                                endpoint,
                                mapping.title(),
                                claims,
                                Optional.ofNullable(access.requeueAudit()))));
        counters = Optional.of(mapping.shared())
                .filter(shared -> !shared.counters().isEmpty())
                .map(shared -> new Counters(database, endpoint.url(), access.home(), shared, checked));
    }

    private List<String> otherSummaries(CheckedMapping source) {
        Stream<String> known = mapping.related().stream()
                .flatMap(other -> other.summaries().stream())
                .map(SourceTable::nameIn);
        return existing(known.filter(name -> source.summaries().stream()
                        .noneMatch(summary -> summary.side().table().name().equals(name)))
                .distinct()
                .toList());
    }

    private List<String> existing(List<String> tables) {
        return tables.isEmpty()
                ? tables
                : database.read(handle -> tables.stream()
                        .filter(name -> SourceTable.exists(handle, name))
                        .toList());
    }

    /** What the mapping calls the source, and where its days start if that is not in UTC. */
    public String title() {
        return mapping.title()
                + ledger.map(OutsideSource::dayZone)
                        .filter(zone -> !zone.getId().equals("UTC"))
                        .map(zone -> ", with days in " + zone + " rather than UTC")
                        .orElse("");
    }

    public Optional<OutsideSource> ledger() {
        return ledger;
    }

    public Optional<OutsideMessages> messages() {
        return messages;
    }

    public Optional<OutsideDeadLetters> deadLetters() {
        return deadLetters;
    }

    public Optional<Counters> counters() {
        return counters;
    }

    public Optional<RepairScripts> repairs() {
        return ledger.filter(OutsideSource::isAuthoritative)
                .map(source -> new RepairScripts(database, mapping.title(), source));
    }

    /** The title of each other built-in mapping of this database, by its name. It asks the database nothing. */
    public Map<String, String> relatedTitles() {
        return mapping.related().stream()
                .collect(toMap(SourceMapping::name, SourceMapping::title, (one, other) -> one, LinkedHashMap::new));
    }

    public Others others() {
        var readable = new ArrayList<Related>();
        var unchecked = new ArrayList<String>();
        for (SourceMapping other : mapping.related()) {
            try {
                CheckedMapping source = database.read(handle -> CheckedMapping.of(handle, other));
                var drift = new Drift(new OutsideSource(
                        database, source, new MappedMessages(Optional.empty(), Optional.empty()), List.of()));
                boolean sameAccounts = checked.orElseThrow()
                        .accountSummary()
                        .side()
                        .table()
                        .sql()
                        .equals(source.accountSummary().side().table().sql());
                readable.add(new Related(
                        other.name(),
                        other.title(),
                        drift,
                        sameAccounts ? ledger.orElseThrow().summaries() : List.of()));
            } catch (Problem mistake) {
                if (!isMisfit(mistake)) {
                    throw mistake;
                }
                unchecked.add(other.title() + ": " + MappingSection.withoutPlace(mistake));
            }
        }
        MappingSection shared = mapping.shared().top();
        List<String> unmapped = existing(shared.has("not_checked") ? shared.texts("not_checked") : List.of());
        if (!unmapped.isEmpty()) {
            unchecked.add("The sums in " + String.join(", ", unmapped) + ": no mapping compares them.");
        }
        return new Others(readable, unchecked);
    }

    /** For a test of the connection: what was found, and what was not. */
    public String describe() {
        Others others = others();
        List<String> also = Stream.concat(
                        others.readable().stream().map(Related::title),
                        counters.stream()
                                .flatMap(all -> all.readable().stream())
                                .map(name -> "the " + name + " counters"))
                .toList();
        List<String> unchecked = Stream.concat(
                        counters.stream().flatMap(all -> all.unreadable().stream()), others.unchecked().stream())
                .toList();
        boolean requeues =
                deadLetters.filter(letters -> letters.denial().isEmpty()).isPresent();
        return "Found the tables of " + title() + ". Plumbline will only read them"
                + (requeues ? ", and requeue when asked." : ".")
                + deadLetters
                        .filter(letters -> mayRequeue)
                        .flatMap(OutsideDeadLetters::denial)
                        .map(why -> " " + why)
                        .orElse("")
                + (also.isEmpty() ? "" : " It also checks " + String.join(", ", also) + ".")
                + (unchecked.isEmpty() ? "" : "\nNot checked:\n" + String.join("\n", unchecked));
    }

    /** Whether the mapping does not fit this database or login, as opposed to the database failing. */
    static boolean isMisfit(Problem problem) {
        return problem.kind() == Problem.Kind.BAD_INPUT || problem.kind() == Problem.Kind.DENIED;
    }
}
