package dev.plumbline.app.requests;

import dev.plumbline.app.audit.AuditedAction;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.cases.Cases;
import dev.plumbline.app.months.Closing;
import dev.plumbline.app.months.Closings;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.app.text.Words;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Money;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Putting the money right: a request applies at once within its requester's limit, and otherwise waits for approval. */
public record Requests(Database database, Login login) implements UseCase {

    private static final Words WORDS = Words.of(Request.class);

    /**
     * A request that has not been made yet.
     *
     * @param approval whether it needs approval and why, in a sentence
     */
    public record Draft(Terms terms, Plan plan, boolean needsApproval, String approval) {

        public Optional<String> obstacle() {
            return plan.kind() == Request.Kind.REPRICE && plan.shares().isEmpty()
                    ? Optional.of(WORDS.get("unchanged", plan.leftAlone()))
                    : Optional.empty();
        }
    }

    /**
     * A request as its approver sees it, with the reason why this login cannot approve it now.
     *
     * @param closing for a month's close, which it shows in place of the plan
     */
    public record Submission(Request request, Plan plan, Optional<Closing> closing, Optional<String> obstacle) {}

    public record Limit(String login, String currency, BigDecimal amount) {}

    /** For the local workspace, whose one user has nobody to ask. */
    public static void needNoApprovalFrom(Database owner) {
        owner.execute(Sql.of("INSERT INTO plumbline.sole_user VALUES (session_user) ON CONFLICT DO NOTHING"));
    }

    /** Why this login may not make a request. */
    public Optional<String> denial() {
        return login.denial(Permission.MAKE_REQUESTS);
    }

    public Optional<String> denialToErase() {
        return login.denial(Permission.ERASE);
    }

    /** Why this login may not approve the request, whatever its entries. */
    public Optional<String> denialToApprove(Request request) {
        return Optional.ofNullable(request.conflict()).or(() -> login.denial(Permission.APPROVE_REQUESTS));
    }

    /** Its requester may withdraw it. */
    public Optional<String> denialToReject(Request request) {
        return isOwn(request) ? Optional.empty() : login.denial(Permission.APPROVE_REQUESTS);
    }

    public boolean isOwn(Request request) {
        return request.requester().equals(login.user());
    }

    public Draft preview(Terms terms) {
        login.require(terms.kind() == Request.Kind.ERASE ? Permission.ERASE : Permission.MAKE_REQUESTS);
        return database.read(handle -> {
            Plan plan = new Planner(database, handle, login).of(terms);
            return Sql.of(
                            "SELECT plumbline.allowance(:currency), plumbline.needs_approval(lower(:kind), :currency, :size)")
                    .with("currency", plan.currency())
                    .with("kind", plan.kind().name())
                    .with("size", plan.size())
                    .one(handle, row -> {
                        boolean needed = row.flag("needs_approval");
                        return new Draft(terms, plan, needed, approval(plan, needed, row.decimalOrNull("allowance")));
                    });
        });
    }

    private static String approval(Plan plan, boolean needed, @Nullable BigDecimal allowance) {
        if (allowance == null || plan.shares().isEmpty()) {
            return WORDS.get(needed ? "approval.always" : "approval.none");
        }
        return WORDS.get(
                needed ? "approval.above" : "approval.within",
                new Money(allowance, plan.currency()).exact(Locale.ENGLISH));
    }

    public Request submit(Draft draft, String ticket, String reason) {
        return submit(draft, ticket, reason, share -> {});
    }

    /**
     * Makes the request for exactly the entries and amounts of the preview, or fails. The ticket may be empty.
     *
     * @param progress told the share that is done, from 0 to 1, if there are thousands of entries
     */
    public Request submit(Draft draft, String ticket, String reason, DoubleConsumer progress) {
        return submit(draft.terms(), draft.plan().digest(), ticket, reason, progress);
    }

    /** The same with the digest of a preview that was made elsewhere. */
    public Request submit(Terms terms, BigDecimal digest, String ticket, String reason, DoubleConsumer progress) {
        login.require(Permission.MAKE_REQUESTS);
        Sql call = Sql.of("SELECT plumbline.make_request(:terms::jsonb, :ticket, :reason, :digest)")
                .with("terms", terms.json())
                .with("ticket", ticket)
                .with("reason", reason)
                .with("digest", digest);
        return AuditedAction.run(database, handle -> find(handle, ServerProgress.call(handle, call, progress)));
    }

    public Submission review(long id) {
        login.require(Permission.MAKE_REQUESTS);
        Submission found = database.read(handle -> {
            Request request = find(handle, id);
            List<String> obstacle = Sql.of(
                            "SELECT why FROM plumbline.obstacle_to_approval(:id) why WHERE why IS NOT NULL")
                    .with("id", id)
                    .texts(handle);
            return new Submission(
                    request,
                    new Planner(database, handle, login).of(request),
                    Optional.empty(),
                    obstacle.stream().findFirst().or(() -> denialToApprove(request)));
        });
        if (found.request.kind() != Request.Kind.CLOSE || found.obstacle.isPresent()) {
            return found;
        }
        Closing closing = closings().review(id);
        return new Submission(found.request, found.plan, Optional.of(closing), closing.obstacle());
    }

    public Closings closings() {
        return new Closings(database, login);
    }

    public Request approve(long id, String reason) {
        return approve(id, reason, share -> {});
    }

    public Request approve(long id, String reason, DoubleConsumer progress) {
        login.require(Permission.APPROVE_REQUESTS);
        Request request = find(id);
        if (request.kind() == Request.Kind.CLOSE
                && request.status() == Request.Status.PENDING
                && request.conflict() == null) {
            closings().requireNoDifference(id);
        }
        return decide("approve_request", id, reason, progress);
    }

    /** Fails if this login cannot reject it. */
    public Request previewRejection(long id) {
        Request request = find(id);
        (request.status() == Request.Status.PENDING ? denialToReject(request) : Optional.of(request.outcome()))
                .ifPresent(why -> {
                    throw Problem.badInput(why);
                });
        return request;
    }

    public Request reject(long id, String reason) {
        login.require(Permission.MAKE_REQUESTS);
        return decide("reject_request", id, reason, share -> {});
    }

    private Request decide(String function, long id, String reason, DoubleConsumer progress) {
        Sql call = Sql.of("SELECT plumbline." + function + "(:id, :reason)")
                .with("id", id)
                .with("reason", reason);
        return AuditedAction.run(database, handle -> {
            ServerProgress.call(handle, call, progress);
            return find(handle, id);
        });
    }

    public Request find(long id) {
        return database.read(handle -> find(handle, id));
    }

    private static Request find(Handle handle, long id) {
        return Sql.of("SELECT * FROM plumbline.request_with_reasons WHERE id = :id")
                .with("id", id)
                .map(handle, Request.class)
                .findOne()
                .orElseThrow(() -> Problem.badInput("There is no request " + id + "."));
    }

    /** Other requests for the same accounts, which may have answered the same complaint. One sentence each. */
    public List<String> related(long id) {
        return database.read(handle -> new Planner(database, handle, login)
                .related(
                        Sql.of("SELECT DISTINCT account_id FROM plumbline.request_line WHERE request_id = :id")
                                .with("id", id)
                                .texts(handle),
                        id));
    }

    /** Up to ten of the accounts that a request concerns, by name. */
    public List<Cases.Customer> accountsOf(long id) {
        return database.read(handle -> Sql.of(
                        "SELECT a.id, name FROM plumbline.account_activity s JOIN plumbline.account a ON a.id = account_id WHERE s.id = :id ORDER BY name LIMIT 10")
                .with("id", id)
                .list(handle, Cases.Customer.class));
    }

    /** Newest first. */
    public Rows<Request> list(boolean onlyPending) {
        login.require(Permission.MAKE_REQUESTS);
        Sql query = Sql.of(
                "SELECT * FROM plumbline.request_with_reasons" + (onlyPending ? " WHERE status = 'pending'" : ""));
        return new Keyset<>(database, query, List.of(new Keyset.Key("id", "bigint")), true, Request.class);
    }

    /** How many pending requests this login may approve. */
    public long awaitingMe() {
        return login.may(Permission.APPROVE_REQUESTS)
                ? database.read(
                        Sql.of(
                                        "SELECT count(*) FROM plumbline.request_with_reasons WHERE status = 'pending' AND conflict IS NULL")
                                ::number)
                : 0;
    }

    public List<Limit> limits() {
        login.require(Permission.MAKE_REQUESTS);
        return database.read(handle -> Sql.of("SELECT * FROM plumbline.approval_limit ORDER BY login, currency")
                .list(handle, Limit.class));
    }
}
