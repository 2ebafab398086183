package dev.plumbline.app;

import dev.plumbline.app.accounts.AccountMessages;
import dev.plumbline.app.accounts.Timeline;
import dev.plumbline.app.audit.AuditLog;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.drift.RebuildHistory;
import dev.plumbline.app.drift.Repairs;
import dev.plumbline.app.health.Health;
import dev.plumbline.app.imports.Importer;
import dev.plumbline.app.imports.Imports;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.db.Database;

/** The use cases that need Plumbline's own tables. */
public record Operations(
        Messages messages,
        DeadLetters deadLetters,
        Repairs repairs,
        RebuildHistory rebuilds,
        Timeline timeline,
        AccountMessages accountMessages,
        AuditLog audit,
        Health health,
        Importer importer,
        Imports imports) {

    public static Operations on(Database database) {
        return new Operations(
                new Messages(database),
                new DeadLetters(database),
                new Repairs(database),
                new RebuildHistory(database),
                new Timeline(database),
                new AccountMessages(database),
                new AuditLog(database),
                new Health(database),
                new Importer(database),
                new Imports(database));
    }
}
