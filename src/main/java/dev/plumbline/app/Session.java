package dev.plumbline.app;

import dev.plumbline.app.accounts.BillingSource;
import dev.plumbline.app.accounts.Disputes;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.drift.Drift;
import dev.plumbline.app.drift.Reconciliation;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.DayRange;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One person's use of one database: the door to every use case, for the console and the command line alike. Methods
 * that reach the database block, and fail with a {@link Problem}.
 */
public final class Session implements AutoCloseable {

    /** Why a session on an outside source has no {@link #operations}. */
    public static final String READ_ONLY = "This is an outside source, which Plumbline only reads: messages, rebuilds,"
            + " notes and accepting need Plumbline’s own tables.";

    public enum Kind {
        WORKSPACE,
        DEMO,
        SERVER
    }

    /**
     * How the database is shown.
     *
     * @param colour a profile's colour; empty for none
     * @param source what an outside source's mapping calls it; empty for Plumbline's own tables
     */
    public record Label(String name, String colour, Kind kind, String source) {
        public Label(String name, String colour, Kind kind) {
            this(name, colour, kind, "");
        }

        /** With the source, since one database can be read in several ways. */
        public String fullName() {
            return source.isEmpty() ? name : name + " · " + source;
        }
    }

    private final Label label;
    private final Database database;
    private final Login login;
    private final BillingSource books;
    private final @Nullable Operations operations;
    private final Resources resources;

    Session(
            Label label,
            Database database,
            Login login,
            BillingSource books,
            @Nullable Operations operations,
            Resources resources) {
        this.label = label;
        this.database = database;
        this.login = login;
        this.books = books;
        this.operations = operations;
        this.resources = resources;
    }

    public Label label() {
        return label;
    }

    public Login login() {
        return login;
    }

    /** The database's clock. Asking for it also tells whether the database can be reached. */
    public Instant now() {
        return database.now();
    }

    public LocalDate today() {
        return LocalDate.ofInstant(now(), books.dayZone());
    }

    /** The given number of days up to today or, where usage ended before those, up to its last day. */
    public DayRange recent(int days, @Nullable String accountId) {
        DayRange current = DayRange.ending(today(), days);
        return books.extent(accountId)
                .filter(extent -> extent.to().isBefore(current.from()))
                .map(extent -> DayRange.ending(extent.to(), days))
                .orElse(current);
    }

    public BillingSource books() {
        return books;
    }

    public Drift drift() {
        return new Drift(books);
    }

    public Disputes disputes() {
        return new Disputes(database, books, login);
    }

    public Reconciliation reconciliation() {
        return new Reconciliation(this);
    }

    public Search search() {
        return new Search(this);
    }

    /** All that needs Plumbline's own tables. Empty for an outside source. */
    public Optional<Operations> operations() {
        return Optional.ofNullable(operations);
    }

    public Operations requireOperations() {
        return operations().orElseThrow(() -> Problem.badInput(READ_ONLY));
    }

    /** For a process that runs a worker on this session's pool. */
    public Database database() {
        return database;
    }

    @Override
    public void close() {
        resources.close();
    }
}
