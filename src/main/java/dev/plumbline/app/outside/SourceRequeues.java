package dev.plumbline.app.outside;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.plumbline.app.Session;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.OutsideAudit;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.text.Words;
import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Cancellation;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Money;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/** Requeues in a source: whether they are allowed, their audit, and how their messages fare. */
final class SourceRequeues {
    private static final Words WORDS = Words.of(SourceRequeues.class);

    private final Database database;
    private final Endpoint endpoint;
    private final String title;
    private final ClaimTable claims;
    private final Optional<RequeueOperation> operation;
    private final Optional<AuditPlace> audit;
    private final Map<Long, List<RequeueTransaction.Requeued>> followed = new ConcurrentHashMap<>();

    /** Without a place for the audit, requeueing is not allowed. */
    SourceRequeues(Database database, Endpoint endpoint, String title, ClaimTable claims, Optional<AuditPlace> audit) {
        this.database = database;
        this.endpoint = endpoint;
        this.title = title;
        this.claims = claims;
        this.operation = database.read(handle -> RequeueOperation.of(handle, claims));
        this.audit = audit;
    }

    Optional<String> denial() {
        if (operation.isEmpty() || audit.isEmpty()) {
            return Optional.of(WORDS.get(operation.isEmpty() ? "noOperation" : "readOnly"));
        }
        return operation
                .filter(known -> !known.permitted())
                .map(known -> WORDS.get("notPermitted", known.description()));
    }

    List<String> effects(List<DeadLetterGroup> groups) {
        var effects = new ArrayList<String>();
        List<String> consumers =
                groups.stream().map(DeadLetterGroup::group).distinct().sorted().toList();
        operation.ifPresent(
                known -> effects.add(WORDS.get("effect", known.description(), String.join(", ", consumers))));
        operation.flatMap(RequeueOperation::warning).ifPresent(effects::add);
        Map<String, Money> amounts = groups.stream()
                .flatMap(group -> group.heldBack().stream())
                .collect(toMap(Money::currency, money -> money, Money::plus, TreeMap::new));
        if (!amounts.isEmpty()) {
            effects.add(WORDS.get(
                    "heldBack",
                    amounts.values().stream()
                            .map(money -> money.rounded(Locale.ENGLISH))
                            .collect(joining(" and "))));
        }
        effects.add(denial().orElseGet(
                        () -> WORDS.get("audited", audit.orElseThrow().name())));
        return effects;
    }

    /** The audit row is committed before the source is touched, and gets its outcome afterwards. */
    DeadLetters.Outcome run(List<DeadLetterFilter.Ref> rows, long previewed, String reason) {
        denial().ifPresent(why -> {
            throw new Problem(Problem.Kind.DENIED, why);
        });
        AuditPlace place = audit.orElseThrow();
        try (Session auditing = place.open()) {
            OutsideAudit log = auditing.get(OutsideAudit.class);
            long id = log.begin(
                    WORDS.get(
                            "subject",
                            title,
                            endpoint.url().replaceFirst(".*?//", ""),
                            Login.reader(database).user()),
                    reason,
                    rows.stream().map(DeadLetterFilter.Ref::group).toList(),
                    rows.stream().map(DeadLetterFilter.Ref::key).toList());
            RequeueTransaction.Result result;
            // The session's own pool may be on a standby.
            try (Database primary = Database.open(endpoint, Database.Use.COMMAND.withTimeLimit())) {
                result = new RequeueTransaction(claims, operation.orElseThrow())
                        .run(
                                primary,
                                rows.stream()
                                        .map(row -> requireNonNull(row.version()))
                                        .toList());
            } catch (Problem failure) {
                boolean unknown = failure.kind() == Problem.Kind.UNREACHABLE;
                finish(log, id, WORDS.get(unknown ? "outcome.unknown" : "outcome.failed"));
                throw unknown ? new Problem(failure.kind(), WORDS.get("lost"), failure) : failure;
            }
            int requeued = result.requeued().size();
            var remarks = new ArrayList<String>();
            if (result.refused() > 0) {
                remarks.add(WORDS.get("refused", result.refused()));
            }
            boolean recorded = finish(log, id, WORDS.get("outcome", requeued, result.refused()));
            if (requeued == 0 && result.refused() > 0) {
                throw Problem.badInput(remarks.get(0));
            }
            remarks.add(WORDS.get(recorded ? "recorded" : "halfRecorded", place.name(), String.valueOf(id)));
            followed.put(id, result.requeued());
            return new DeadLetters.Outcome(
                    id, requeued, 0, previewed - requeued, result.refused(), String.join(" ", remarks));
        }
    }

    /** What happened in the source is told whether or not this succeeds, and is recorded also after a cancellation. */
    private static boolean finish(OutsideAudit log, long id, String outcome) {
        try {
            return new Cancellation().run(() -> log.finish(id, outcome));
        } catch (Problem failure) {
            LoggerFactory.getLogger(SourceRequeues.class)
                    .warn("The outcome of action {} was not recorded: {}", id, outcome, failure);
            return false;
        }
    }

    DeadLetters.Progress follow(long auditId) {
        List<RequeueTransaction.Requeued> rows = requireNonNull(followed.get(auditId));
        return database.read(handle -> Sql.file(SourceRequeues.class, "progress")
                .define("claims", claims.rows())
                .with(
                        "groups",
                        rows.stream().map(RequeueTransaction.Requeued::group).toList())
                .with("ids", rows.stream().map(RequeueTransaction.Requeued::id).toList())
                .with(
                        "attempts",
                        rows.stream().map(RequeueTransaction.Requeued::attempts).toList())
                .with("deletesDone", !claims.keepsDoneRows())
                .one(handle, DeadLetters.Progress.class));
    }
}
