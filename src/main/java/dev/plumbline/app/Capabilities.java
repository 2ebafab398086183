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
import dev.plumbline.app.audit.OutsideAudit;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.bills.AttachedBills;
import dev.plumbline.app.bills.Bills;
import dev.plumbline.app.cases.Cases;
import dev.plumbline.app.deadletters.DeadLetterEdits;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.deadletters.OwnDeadLetters;
import dev.plumbline.app.drift.Acceptances;
import dev.plumbline.app.drift.DriftRecord;
import dev.plumbline.app.drift.RebuildHistory;
import dev.plumbline.app.drift.Rebuilds;
import dev.plumbline.app.health.FindingRecord;
import dev.plumbline.app.health.Health;
import dev.plumbline.app.health.SourceHealth;
import dev.plumbline.app.imports.Imports;
import dev.plumbline.app.messages.GroupChanges;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.OwnMessages;
import dev.plumbline.app.months.AccountCodes;
import dev.plumbline.app.months.Closings;
import dev.plumbline.app.months.LateEntries;
import dev.plumbline.app.months.Months;
import dev.plumbline.app.outside.Counters;
import dev.plumbline.app.outside.MappedSource;
import dev.plumbline.app.outside.RepairScripts;
import dev.plumbline.app.requests.Corrections;
import dev.plumbline.app.requests.Requests;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The use cases that a database offers beyond reading accounts and comparing summaries.
 *
 * @param whyNot what to say of some that it lacks
 */
public record Capabilities(List<UseCase> offered, Map<Class<? extends UseCase>, String> whyNot) {
    /** Why an outside source lacks most. */
    public static final String READ_ONLY =
            "This needs Plumbline’s own tables. In an outside source Plumbline only reads, apart from a requeue that you allow.";

    /** Those that its mapping describes. */
    static Capabilities of(MappedSource source) {
        return new Capabilities(
                Stream.<Optional<? extends UseCase>>of(
                                Optional.of(new SourceHealth(source)),
                                source.messages(),
                                source.deadLetters(),
                                source.counters(),
                                source.repairs())
                        .<UseCase>flatMap(Optional::stream)
                        .toList(),
                Map.of(
                        Messages.class,
                        "The mapping of this outside source describes no “outbox”, “inbox” or “jobs”.",
                        DeadLetters.class,
                        "The mapping of this outside source describes no “inbox” or “jobs” with rows that are “dead”.",
                        Counters.class,
                        "The mapping of this outside source describes no “counters”.",
                        AuditLog.class,
                        "An outside source has no audit log. For the local workspace’s, leave out --source, --db and PLUMBLINE_DB.",
                        RepairScripts.class,
                        "A repair script needs a mapping with summaries, whose ledger has “authoritative: true”."));
    }

    /** All of them, on Plumbline's own tables. */
    public static Capabilities of(Database database, Login login) {
        return new Capabilities(
                List.of(
                        new OwnMessages(database, login),
                        new AccountMessages(database),
                        new GroupChanges(database, login),
                        new OwnDeadLetters(database, login),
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
                        new OutsideAudit(database, login),
                        new Workers(database, login)),
                Map.of(
                        Counters.class,
                        "That is for an outside source. Here, `plumbline health` checks the cap counters.",
                        RepairScripts.class,
                        "That is for an outside source. Here, `plumbline rebuild` repairs the summaries."));
    }

    <U extends UseCase> Optional<U> find(Class<U> type) {
        return offered.stream().filter(type::isInstance).map(type::cast).findFirst();
    }

    public <U extends UseCase> U get(Class<U> type) {
        return find(type).orElseThrow(() -> Problem.badInput(whyNot.getOrDefault(type, READ_ONLY)));
    }
}
