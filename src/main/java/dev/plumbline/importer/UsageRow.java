package dev.plumbline.importer;

import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.Entry;

/**
 * One row of a file, as the ledger would hold it.
 *
 * @param entry in a file with no ids, its id is shared by all rows with the same account, time and dimensions
 * @param account named by its id where the row gives no name
 */
public record UsageRow(long line, Entry entry, Account account) {}
