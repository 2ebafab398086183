package dev.plumbline.app.cases;

import dev.plumbline.app.audit.AuditEntry;
import dev.plumbline.app.audit.AuditedAction;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Ticket references, each with an owner and all that was done under it. A note or a request opens one. */
public record Cases(Database database, Login login) implements UseCase {

    /** The accounts are those that its notes and actions concern, up to three, by name. */
    public record Case(String ticket, String owner, boolean open, Instant changedAt, String accounts) {

        public String standing() {
            return "Case " + ticket + " is " + (open ? "open" : "closed") + ", and belongs to " + owner + ".";
        }
    }

    /** A note or an action. Only a step of a request has a subject and a request's number. */
    public record Step(
            long id,
            Instant at,
            String actor,
            AuditEntry.Action action,
            String subject,
            String reason,
            String effect,
            @Nullable Long requestId) {}

    /** A case with its steps, oldest first, and up to ten of its accounts. */
    public record File(Case summary, List<Step> steps, List<Customer> accounts) {}

    public record Customer(String id, String name) {}

    public enum Scope {
        MINE,
        OPEN,
        ALL
    }

    public static final Column<Case> TICKET = Column.text("ticket", "Ticket", Case::ticket);
    public static final Column<Case> ACCOUNTS = Column.text("accounts", "Accounts", Case::accounts);
    public static final Column<Case> OWNER = Column.text("owner", "Owner", Case::owner);
    public static final Column<Case> STATUS = Column.text("status", "Status", each -> each.open() ? "open" : "closed");
    public static final Column<Case> CHANGED = Column.time("changedAt", "Changed at (UTC)", Case::changedAt);
    public static final List<Column<Case>> COLUMNS = List.of(TICKET, STATUS, OWNER, ACCOUNTS, CHANGED);
    public static final List<Column<Step>> STEP_COLUMNS = List.of(
            Column.time("at", "When (UTC)", Step::at),
            Column.text("actor", "Who", Step::actor),
            Column.constant("action", "Action", Step::action),
            Column.text("subject", "Subject", Step::subject),
            Column.text("reason", "Note or reason", Step::reason),
            Column.text("effect", "Effect", Step::effect));

    public Optional<String> denial() {
        return login.denial(Permission.CHANGE_CASES);
    }

    /** The most recently changed first. */
    public Rows<Case> list(Scope scope) {
        return rows(Sql.file(Cases.class, "cases").then(condition(scope)));
    }

    public long count(Scope scope) {
        return database.read(Sql.of("SELECT count(*) FROM plumbline.support_case " + condition(scope))::number);
    }

    /** Those whose reference holds the text, in any letter case. */
    public Rows<Case> matching(String text) {
        return rows(
                Sql.file(Cases.class, "cases").then("WHERE ticket ILIKE :text").with("text", Sql.containing(text)));
    }

    private static String condition(Scope scope) {
        return switch (scope) {
            case MINE -> "WHERE open AND owner = session_user";
            case OPEN -> "WHERE open";
            case ALL -> "";
        };
    }

    private Rows<Case> rows(Sql query) {
        login.require(Permission.CHANGE_CASES);
        return new Keyset<>(
                database,
                query,
                List.of(new Keyset.Key("changed_at", "timestamptz"), new Keyset.Key("ticket", "text")),
                true,
                Case.class);
    }

    public File open(String ticket) {
        login.require(Permission.CHANGE_CASES);
        String typed = ticket.strip();
        return database.read(handle -> new File(
                Sql.file(Cases.class, "cases")
                        .then("WHERE lower(ticket) = lower(:ticket)")
                        .with("ticket", typed)
                        .map(handle, Case.class)
                        .findOne()
                        .orElseThrow(() -> Problem.badInput("There is no case " + typed + ".")),
                Sql.of("SELECT * FROM plumbline.case_activity WHERE key = lower(:ticket) ORDER BY id")
                        .with("ticket", typed)
                        .list(handle, Step.class),
                Sql.of(
                                "SELECT id, name FROM plumbline.case_account JOIN plumbline.account ON id = account_id WHERE key = lower(:ticket) ORDER BY name LIMIT 10")
                        .with("ticket", typed)
                        .list(handle, Customer.class)));
    }

    /** The logins that can own a case or have a limit. */
    public List<String> staff() {
        return database.read(Sql.of("SELECT login FROM plumbline.staff ORDER BY 1")::texts);
    }

    /** A null leaves the owner, or whether the case is open, as it is. */
    public Case change(String ticket, @Nullable String owner, @Nullable Boolean open, String reason) {
        login.require(Permission.CHANGE_CASES);
        AuditedAction.run(
                database,
                Sql.of("SELECT plumbline.change_case(:ticket, :owner::text, :open::boolean, :reason)")
                        .with("ticket", ticket)
                        .with("owner", owner)
                        .with("open", open)
                        .with("reason", reason)::number);
        return open(ticket).summary();
    }
}
