package dev.plumbline.app.drift;

import dev.plumbline.app.tables.Column;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A period's totals for one summary and currency, as commands and files name them. */
public final class TotalColumns {

    public static final List<Column<DriftTotal>> ALL = List.of(
            Column.text("projection", "Projection", total -> total.summaryType().name()),
            Column.text("currency", "Currency", DriftTotal::currency),
            Column.count("entries", "Ledger entries", total -> total.ledger().entries()),
            money("ledger", "Ledger", total -> total.ledger().amount()),
            money("inFlight", "In flight", total -> total.inFlight().amount()),
            money("deadLettered", "Dead-lettered", total -> total.deadLettered().amount()),
            money("unexplained", "Unexplained", total -> total.unexplained().amount()),
            money("summary", "Summary", total -> total.summary().amount()),
            money("overstated", "Overstated", total -> total.customers().overstated()),
            money("understated", "Understated", total -> total.customers().understated()),
            Column.count(
                    "accounts", "Accounts affected", total -> total.customers().accounts()),
            Column.amount(
                    "worstRatio",
                    "Worst ratio",
                    total -> total.customers().worst() == null
                            ? null
                            : total.customers().worst().ratio().orElseThrow()),
            money(
                    "internalOverstated",
                    "Internal overstated",
                    total -> total.internal().overstated()),
            money(
                    "internalUnderstated",
                    "Internal understated",
                    total -> total.internal().understated()),
            Column.count(
                    "internalAccounts",
                    "Internal accounts affected",
                    total -> total.internal().accounts()),
            money(
                    "acceptedOverstated",
                    "Accepted overstated",
                    total -> total.accepted().overstated()),
            money(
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

    private static Column<DriftTotal> money(
            String key, String header, Function<DriftTotal, @Nullable BigDecimal> amount) {
        return Column.money(key, header, amount, DriftTotal::currency);
    }
}
