package dev.plumbline.service;

import dev.plumbline.audit.AuditLog;
import dev.plumbline.db.Database;
import dev.plumbline.deadletter.DeadLetters;
import dev.plumbline.dispute.AccountMessages;
import dev.plumbline.dispute.Timeline;
import dev.plumbline.drift.RebuildHistory;
import dev.plumbline.drift.Repairs;
import dev.plumbline.health.Health;
import dev.plumbline.importer.Importer;
import dev.plumbline.importer.Imports;
import dev.plumbline.messaging.Messages;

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
