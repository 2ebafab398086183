package dev.plumbline.service;

import dev.plumbline.books.Cell;
import dev.plumbline.export.Column;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A summary cell beside the ledger, as screens, commands and files name it. */
public final class CellColumns {

    public static final Column<Cell> PROJECTION =
            Column.text("projection", "Projection", cell -> cell.projection().name());
    public static final Column<Cell> ACCOUNT =
            Column.text("account", "Account id", cell -> cell.account().id());
    public static final Column<Cell> ACCOUNT_NAME =
            Column.text("accountName", "Account", cell -> cell.account().name());
    public static final Column<Cell> TENANT =
            Column.text("tenant", "Tenant", cell -> cell.account().tenant());
    public static final Column<Cell> INTERNAL =
            Column.flag("internal", "Internal", cell -> cell.account().internal());
    public static final Column<Cell> DAY = Column.day("day", "Day (UTC)", Cell::day);
    public static final Column<Cell> DIMENSION = Column.text("dimension", "Dimension", Cell::dimension);
    public static final Column<Cell> CURRENCY =
            Column.text("currency", "Currency", cell -> cell.account().currency());
    public static final Column<Cell> LEDGER =
            Column.money("ledger", "Ledger", cell -> cell.ledger().amount(), Cell::currency);
    public static final Column<Cell> SUMMARY =
            Column.money("summary", "Summary", cell -> cell.summary().amount(), Cell::currency);
    public static final Column<Cell> DIFFERENCE =
            Column.money("difference", "Difference", cell -> cell.difference().amount(), Cell::currency);
    public static final Column<Cell> IN_FLIGHT =
            Column.money("inFlight", "In flight", cell -> cell.inFlight().amount(), Cell::currency);
    public static final Column<Cell> DEAD_LETTERED = Column.money(
            "deadLettered", "Dead-lettered", cell -> cell.deadLettered().amount(), Cell::currency);
    public static final Column<Cell> UNEXPLAINED = Column.money(
            "unexplained", "Unexplained", cell -> cell.unexplained().amount(), Cell::currency);
    public static final Column<Cell> RATIO =
            Column.amount("ratio", "Ratio", cell -> cell.ratio().orElse(null));
    public static final Column<Cell> ENTRIES =
            Column.count("entries", "Ledger entries", cell -> cell.ledger().entries());
    public static final Column<Cell> SUMMARY_ENTRIES = Column.count(
            "summaryEntries", "Summary entries", cell -> cell.summary().entries());
    public static final Column<Cell> UNEXPLAINED_ENTRIES = Column.count(
            "unexplainedEntries",
            "Unexplained entries",
            cell -> cell.unexplained().entries());
    public static final Column<Cell> TOKENS =
            Column.count("tokens", "Ledger tokens", cell -> cell.ledger().tokens());
    public static final Column<Cell> SUMMARY_TOKENS = Column.count(
            "summaryTokens", "Summary tokens", cell -> cell.summary().tokens());
    public static final Column<Cell> UNEXPLAINED_TOKENS = Column.count(
            "unexplainedTokens",
            "Unexplained tokens",
            cell -> cell.unexplained().tokens());
    public static final Column<Cell> OUTLOOK =
            Column.text("outlook", "Outlook", cell -> cell.outlook().name().toLowerCase(Locale.ROOT));
    public static final Column<Cell> OUTLOOK_TEXT = Column.text(
            "outlookText", "What happens next", cell -> cell.outlook().label());

    public static final List<Column<Cell>> ALL = List.of(
            PROJECTION,
            ACCOUNT,
            ACCOUNT_NAME,
            TENANT,
            INTERNAL,
            DAY,
            DIMENSION,
            CURRENCY,
            LEDGER,
            SUMMARY,
            DIFFERENCE,
            IN_FLIGHT,
            DEAD_LETTERED,
            UNEXPLAINED,
            RATIO,
            ENTRIES,
            SUMMARY_ENTRIES,
            UNEXPLAINED_ENTRIES,
            TOKENS,
            SUMMARY_TOKENS,
            UNEXPLAINED_TOKENS,
            OUTLOOK,
            OUTLOOK_TEXT);

    public static final List<Column<Cell>> OF_DAYS = List.of(
            DAY,
            CURRENCY,
            LEDGER,
            SUMMARY,
            DIFFERENCE,
            IN_FLIGHT,
            DEAD_LETTERED,
            UNEXPLAINED,
            ENTRIES,
            SUMMARY_ENTRIES,
            TOKENS,
            SUMMARY_TOKENS,
            OUTLOOK_TEXT);

    public static final List<Column<Cell>> WITH_ACCEPTANCE = Stream.concat(
                    ALL.stream(),
                    Stream.<Column<Cell>>of(
                            Column.text(
                                    "acceptedBy",
                                    "Accepted by",
                                    cell -> cell.acceptance() == null
                                            ? null
                                            : cell.acceptance().actor()),
                            Column.time(
                                    "acceptedAt",
                                    "Accepted at (UTC)",
                                    cell -> cell.acceptance() == null
                                            ? null
                                            : cell.acceptance().at()),
                            Column.text(
                                    "acceptedBecause",
                                    "Reason",
                                    cell -> cell.acceptance() == null
                                            ? null
                                            : cell.acceptance().reason())))
            .toList();

    private CellColumns() {}
}
