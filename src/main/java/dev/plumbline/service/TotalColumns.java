package dev.plumbline.service;

import dev.plumbline.drift.DriftTotal;
import dev.plumbline.export.Column;
import java.util.List;

/** A period's totals for one projection and currency, as commands and files name them. */
public final class TotalColumns {

    public static final List<Column<DriftTotal>> ALL = List.of(
            Column.text("projection", "Projection", total -> total.projection().name()),
            Column.text("currency", "Currency", DriftTotal::currency),
            Column.count("entries", "Ledger entries", total -> total.ledger().entries()),
            Column.amount("ledger", "Ledger", total -> total.ledger().amount()),
            Column.amount("inFlight", "In flight", total -> total.inFlight().amount()),
            Column.amount(
                    "deadLettered",
                    "Dead-lettered",
                    total -> total.deadLettered().amount()),
            Column.amount(
                    "unexplained", "Unexplained", total -> total.unexplained().amount()),
            Column.amount("summary", "Summary", total -> total.summary().amount()),
            Column.amount("overstated", "Overstated", total -> total.customers().overstated()),
            Column.amount(
                    "understated", "Understated", total -> total.customers().understated()),
            Column.count(
                    "accounts", "Accounts affected", total -> total.customers().accounts()),
            Column.amount(
                    "worstRatio",
                    "Worst ratio",
                    total -> total.customers().worst() == null
                            ? null
                            : total.customers().worst().ratio().orElseThrow()),
            Column.amount(
                    "internalOverstated",
                    "Internal overstated",
                    total -> total.internal().overstated()),
            Column.amount(
                    "internalUnderstated",
                    "Internal understated",
                    total -> total.internal().understated()),
            Column.count(
                    "internalAccounts",
                    "Internal accounts affected",
                    total -> total.internal().accounts()),
            Column.amount(
                    "acceptedOverstated",
                    "Accepted overstated",
                    total -> total.accepted().overstated()),
            Column.amount(
                    "acceptedUnderstated",
                    "Accepted understated",
                    total -> total.accepted().understated()),
            Column.count(
                    "summaryEntries",
                    "Summary entries",
                    total -> total.summary().entries()),
            Column.count(
                    "unexplainedEntries",
                    "Unexplained entries",
                    total -> total.unexplained().entries()),
            Column.count("tokens", "Ledger tokens", total -> total.ledger().tokens()),
            Column.count(
                    "summaryTokens", "Summary tokens", total -> total.summary().tokens()),
            Column.count(
                    "unexplainedTokens",
                    "Unexplained tokens",
                    total -> total.unexplained().tokens()));

    private TotalColumns() {}
}
