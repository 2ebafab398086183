package dev.plumbline.app.messages;

import dev.plumbline.app.accounts.LedgerLine;
import dev.plumbline.messaging.MessageKey;
import java.util.Optional;

/**
 * All that a login may see of one message.
 *
 * @param trail empty if there is no such message, or it has been pruned
 * @param original the payload as it arrived, if a person has edited it
 * @param payloadDenial why the payload is not shown
 * @param entry the ledger entry that the message tells of
 * @param errorsHidden whether full errors and stack traces are left out for the same reason as the payload
 */
public record MessageDetail(
        MessageKey key,
        Optional<Trail> trail,
        Optional<String> payload,
        Optional<String> original,
        Optional<String> payloadDenial,
        Optional<LedgerLine> entry,
        boolean errorsHidden) {}
