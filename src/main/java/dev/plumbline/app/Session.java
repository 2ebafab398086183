package dev.plumbline.app;

import dev.plumbline.app.accounts.Accounts;
import dev.plumbline.app.accounts.BillingSource;
import dev.plumbline.app.accounts.Disputes;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.cases.Cases;
import dev.plumbline.app.drift.Drift;
import dev.plumbline.app.drift.RebuildHistory;
import dev.plumbline.app.drift.Reconciliation;
import dev.plumbline.app.drift.SummaryTotals;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.requests.Corrections;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.DayRange;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One person's use of one database. The console and the command line get every use case from it. */
public final class Session implements AutoCloseable {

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
    private final Optional<? extends BillingSource> source;
    private final Capabilities capabilities;
    private final Resources resources;

    Session(
            Label label,
            Database database,
            Login login,
            Optional<? extends BillingSource> source,
            Capabilities capabilities,
            Resources resources) {
        this.label = label;
        this.database = database;
        this.login = login;
        this.source = source;
        this.capabilities = capabilities;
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

    /** The zone in which the summaries' days start. */
    public ZoneId dayZone() {
        return source.map(BillingSource::dayZone).orElse(ZoneId.of("UTC"));
    }

    public LocalDate today() {
        return LocalDate.ofInstant(now(), dayZone());
    }

    /** The given number of days up to today or, where usage ended before those, up to its last day. */
    public DayRange recent(int days, @Nullable String accountId) {
        DayRange current = DayRange.ending(today(), days);
        return source.flatMap(ledger -> ledger.extent(accountId))
                .filter(extent -> extent.to().isBefore(current.from()))
                .map(extent -> DayRange.ending(extent.to(), days))
                .orElse(current);
    }

    /** False where a mapping describes only messages or counters. */
    public boolean hasLedger() {
        return source.isPresent();
    }

    private BillingSource ledger() {
        return source.orElseThrow(() -> Problem.badInput("That needs a “ledger” and “summaries”, which the mapping of "
                + label.source() + " does not describe."));
    }

    public Accounts accounts() {
        return ledger();
    }

    public Disputes disputes() {
        return new Disputes(database, ledger(), login, find(Corrections.class));
    }

    public Drift drift() {
        return new Drift(ledger());
    }

    public SummaryTotals summaryTotals() {
        return ledger().summaryTotals();
    }

    public Reconciliation reconciliation() {
        return new Reconciliation(database, label.fullName(), login, find(RebuildHistory.class));
    }

    public Search search() {
        return new Search(source, find(Messages.class), find(Cases.class));
    }

    /** One of the {@link Capabilities}, if this database offers it. */
    public <U extends UseCase> Optional<U> find(Class<U> useCase) {
        return capabilities.find(useCase);
    }

    public boolean offers(Class<? extends UseCase> useCase) {
        return find(useCase).isPresent();
    }

    /** One of the {@link Capabilities}. Fails with the reason if this database does not offer it. */
    public <U extends UseCase> U get(Class<U> useCase) {
        return capabilities.get(useCase);
    }

    /** For code of the application that needs the session's own pool. */
    public Database database() {
        return database;
    }

    @Override
    public void close() {
        resources.close();
    }
}
