package dev.plumbline.app.messages;

import dev.plumbline.app.accounts.LedgerLine;
import dev.plumbline.messaging.MessageKey;
import java.util.Optional;

/**
 * All that a login may see of one message.
 *
 * @param trail empty if there is no such message, or it has been pruned
 * @param original the payload as it arrived, if a person has edited it
 * @param payloadDenial why the login may not read the payload, full errors and stack traces
 * @param entry the ledger entry that the message tells of
 */
public record MessageDetail(
        MessageKey key,
        Optional<Trail> trail,
        Optional<String> payload,
        Optional<String> original,
        Optional<String> payloadDenial,
        Optional<LedgerLine> entry) {}
