package dev.plumbline.app;

import dev.plumbline.app.accounts.AccountEdits;
import dev.plumbline.app.accounts.AccountMessages;
import dev.plumbline.app.accounts.CapCounters;
import dev.plumbline.app.accounts.Suspects;
import dev.plumbline.app.accounts.Timeline;
import dev.plumbline.app.answers.Answers;
import dev.plumbline.app.answers.Incidents;
import dev.plumbline.app.audit.AuditLog;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.bills.AttachedBills;
import dev.plumbline.app.bills.Bills;
import dev.plumbline.app.cases.Cases;
import dev.plumbline.app.deadletters.DeadLetterEdits;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.drift.Acceptances;
import dev.plumbline.app.drift.DriftRecord;
import dev.plumbline.app.drift.RebuildHistory;
import dev.plumbline.app.drift.Rebuilds;
import dev.plumbline.app.health.FindingRecord;
import dev.plumbline.app.health.Health;
import dev.plumbline.app.imports.Imports;
import dev.plumbline.app.messages.GroupChanges;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.months.AccountCodes;
import dev.plumbline.app.months.Closings;
import dev.plumbline.app.months.LateEntries;
import dev.plumbline.app.months.Months;
import dev.plumbline.app.requests.Corrections;
import dev.plumbline.app.requests.Requests;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import java.util.List;
import java.util.Optional;

/** The use cases that a database offers beyond reading accounts and comparing summaries. */
public record Capabilities(List<UseCase> offered) {

    /** Why an outside source has none. */
    public static final String READ_ONLY = "This is an outside source, which Plumbline only reads: messages, rebuilds,"
            + " notes and accepting need Plumbline’s own tables.";

    static final Capabilities NONE = new Capabilities(List.of());

    /** All of them, on Plumbline's own tables. */
    public static Capabilities of(Database database, Login login) {
        return new Capabilities(List.of(
                new Messages(database, login),
                new AccountMessages(database),
                new GroupChanges(database, login),
                new DeadLetters(database, login),
                new DeadLetterEdits(database, login),
                new Rebuilds(database, login),
                new RebuildHistory(database),
                new DriftRecord(database),
                new Acceptances(database, login),
                new CapCounters(database, login),
                new Suspects(database, login),
                new Answers(database),
                new Incidents(database),
                new AccountEdits(database, login),
                new Requests(database, login),
                new Corrections(database),
                new Cases(database, login),
                new Months(database, login),
                new Closings(database, login),
                new LateEntries(database, login),
                new AccountCodes(database, login),
                new Timeline(database, login),
                new AuditLog(database, login),
                new Health(database, login),
                new FindingRecord(database, login),
                new Imports(database, login),
                new Bills(database, login),
                new AttachedBills(database, login),
                new Workers(database, login)));
    }

    <U extends UseCase> Optional<U> find(Class<U> type) {
        return offered.stream().filter(type::isInstance).map(type::cast).findFirst();
    }

    public <U extends UseCase> U get(Class<U> type) {
        return find(type).orElseThrow(() -> Problem.badInput(READ_ONLY));
    }
}
