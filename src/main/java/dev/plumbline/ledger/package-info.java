/**
 * Accounts, ledger entries and the cap check. {@link dev.plumbline.ledger.Ledger} and {@link
 * dev.plumbline.ledger.Budget} work on the caller's own connection, inside its transaction.
 */
package dev.plumbline.ledger;
