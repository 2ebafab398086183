package dev.plumbline.cli;

import dev.plumbline.app.audit.AuditEntry;
import dev.plumbline.app.audit.AuditLog;
import dev.plumbline.app.tables.Json;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.DayRange;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(name = "audit", description = "List who did what, when and why, newest first.")
final class AuditCommand implements Command {

    @Option(names = "--actor", paramLabel = "LOGIN", description = "Only this person's actions.")
    private @Nullable String actor;

    @Option(names = "--action", paramLabel = "ACTION", description = "Only this action, such as rebuild or requeue.")
    private AuditEntry.@Nullable Action action;

    @Option(names = "--account", paramLabel = "ID", description = "Only actions that touched this account.")
    private @Nullable String accountId;

    @Option(
            names = "--id",
            paramLabel = "ID",
            description = "One action, with its messages and an edit's two payloads.")
    private @Nullable Long id;

    @Mixin
    private OpenPeriod period;

    @Override
    public int run(Context context) {
        if (id != null) {
            if (actor != null || action != null || accountId != null || period.isGiven()) {
                throw Problem.badInput("--id names one action, and takes no filter.");
            }
            printOne(context.session().get(AuditLog.class), id, context.output());
            return Plumbline.FINE;
        }
        DayRange days = period.days();
        var filter = new AuditLog.Filter(actor, action, accountId, days.start(), days.end());
        context.output()
                .rows(new Sheet<>(
                        "Audit",
                        AuditLog.COLUMNS,
                        context.session().get(AuditLog.class).entries(filter)));
        return Plumbline.FINE;
    }

    private static void printOne(AuditLog log, long id, Output output) {
        AuditEntry entry = log.entry(id);
        var messages = new Sheet<>("Messages", AuditLog.MESSAGE_COLUMNS, log.messages(id));
        Optional<AuditLog.Edit> edit = log.edit(id);
        output.parts(
                messages,
                json -> {
                    Json.writeFields(AuditLog.COLUMNS, entry, json);
                    json.writeStringField(
                            "before", edit.map(AuditLog.Edit::before).orElse(null));
                    json.writeStringField(
                            "after", edit.map(AuditLog.Edit::after).orElse(null));
                    Output.field(json, "messages", messages);
                },
                () -> {
                    output.section(Sheet.of("Action", AuditLog.COLUMNS, List.of(entry)));
                    if (output.section(messages) == 0 && entry.hasMessages()) {
                        output.line("None of its messages is kept now.");
                    }
                    edit.ifPresent(both -> {
                        DeadLetterDetail.printPayload("Before", Objects.requireNonNullElse(both.before(), ""), output);
                        DeadLetterDetail.printPayload("After", both.after(), output);
                    });
                    if (entry.action() == AuditEntry.Action.EDIT) {
                        log.payloadDenial().ifPresent(why -> output.line("The payloads: " + why));
                    }
                });
    }
}
