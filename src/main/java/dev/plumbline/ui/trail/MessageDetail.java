package dev.plumbline.ui.trail;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.LedgerLine;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.messages.Trail;
import dev.plumbline.ledger.Entry;
import dev.plumbline.messaging.MessageKey;
import org.jspecify.annotations.Nullable;

/**
 * All that the signed-in user may see of one message.
 *
 * @param trail null once the message has been pruned
 * @param payload null for a role that may not read it
 * @param entry the ledger entry that it tells of, if any
 */
public record MessageDetail(
        String key,
        @Nullable Trail trail,
        @Nullable String payload,
        @Nullable LedgerLine entry) {

    public static MessageDetail load(Session session, String group, String text) {
        var key = new MessageKey(text);
        Trail trail = session.requireOperations().messages().trail(key).orElse(null);
        String anyGroup = group.isEmpty() && trail != null && !trail.claims().isEmpty()
                ? trail.claims().get(0).group()
                : group;
        return new MessageDetail(
                text,
                trail,
                session.login().may(Permission.READ_PAYLOADS)
                        ? session.requireOperations()
                                .messages()
                                .payload(anyGroup, key)
                                .orElse("")
                        : null,
                Entry.idIn(key).flatMap(session.books()::entry).orElse(null));
    }
}
