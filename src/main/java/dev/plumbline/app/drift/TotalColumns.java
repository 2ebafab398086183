package dev.plumbline.app.drift;

import dev.plumbline.app.tables.Column;
import java.util.List;

/** A period's totals for one projection and currency, as commands and files name them. */
public final class TotalColumns {

    public static final List<Column<DriftTotal>> ALL = List.of(
            Column.text("projection", "Projection", total -> total.projection().name()),
            Column.text("currency", "Currency", DriftTotal::currency),
            Column.count("entries", "Ledger entries", total -> total.ledger().entries()),
            Column.money("ledger", "Ledger", total -> total.ledger().amount(), DriftTotal::currency),
            Column.money("inFlight", "In flight", total -> total.inFlight().amount(), DriftTotal::currency),
            Column.money(
                    "deadLettered",
                    "Dead-lettered",
                    total -> total.deadLettered().amount(),
                    DriftTotal::currency),
            Column.money(
                    "unexplained", "Unexplained", total -> total.unexplained().amount(), DriftTotal::currency),
            Column.money("summary", "Summary", total -> total.summary().amount(), DriftTotal::currency),
            Column.money("overstated", "Overstated", total -> total.customers().overstated(), DriftTotal::currency),
            Column.money(
                    "understated", "Understated", total -> total.customers().understated(), DriftTotal::currency),
            Column.count(
                    "accounts", "Accounts affected", total -> total.customers().accounts()),
            Column.amount(
                    "worstRatio",
                    "Worst ratio",
                    total -> total.customers().worst() == null
                            ? null
                            : total.customers().worst().ratio().orElseThrow()),
            Column.money(
                    "internalOverstated",
                    "Internal overstated",
                    total -> total.internal().overstated(),
                    DriftTotal::currency),
            Column.money(
                    "internalUnderstated",
                    "Internal understated",
                    total -> total.internal().understated(),
                    DriftTotal::currency),
            Column.count(
                    "internalAccounts",
                    "Internal accounts affected",
                    total -> total.internal().accounts()),
            Column.money(
                    "acceptedOverstated",
                    "Accepted overstated",
                    total -> total.accepted().overstated(),
                    DriftTotal::currency),
            Column.money(
                    "acceptedUnderstated",
                    "Accepted understated",
                    total -> total.accepted().understated(),
                    DriftTotal::currency),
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
