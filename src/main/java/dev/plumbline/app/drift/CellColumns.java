package dev.plumbline.app.drift;

import dev.plumbline.app.tables.Column;
import java.util.List;
import java.util.stream.Stream;

/** A summary cell beside the ledger, as screens, commands and files name it. */
public final class CellColumns {

    public static final Column<SummaryCell> PROJECTION =
            Column.text("projection", "Projection", cell -> cell.projection().name());
    public static final Column<SummaryCell> ACCOUNT =
            Column.text("account", "Account id", cell -> cell.account().id());
    public static final Column<SummaryCell> ACCOUNT_NAME =
            Column.text("accountName", "Account", cell -> cell.account().name());
    public static final Column<SummaryCell> TENANT =
            Column.text("tenant", "Tenant", cell -> cell.account().tenant());
    public static final Column<SummaryCell> INTERNAL =
            Column.flag("internal", "Internal", cell -> cell.account().internal());
    public static final Column<SummaryCell> DAY = Column.day("day", "Day (UTC)", SummaryCell::day);
    public static final Column<SummaryCell> DIMENSION = Column.text("dimension", "Dimension", SummaryCell::dimension);
    public static final Column<SummaryCell> CURRENCY =
            Column.text("currency", "Currency", cell -> cell.account().currency());
    public static final Column<SummaryCell> LEDGER =
            Column.money("ledger", "Ledger", cell -> cell.ledger().amount(), SummaryCell::currency);
    public static final Column<SummaryCell> SUMMARY =
            Column.money("summary", "Summary", cell -> cell.summary().amount(), SummaryCell::currency);
    public static final Column<SummaryCell> DIFFERENCE =
            Column.money("difference", "Difference", cell -> cell.difference().amount(), SummaryCell::currency);
    public static final Column<SummaryCell> IN_FLIGHT =
            Column.money("inFlight", "In flight", cell -> cell.inFlight().amount(), SummaryCell::currency);
    public static final Column<SummaryCell> DEAD_LETTERED = Column.money(
            "deadLettered", "Dead-lettered", cell -> cell.deadLettered().amount(), SummaryCell::currency);
    public static final Column<SummaryCell> UNEXPLAINED = Column.money(
            "unexplained", "Unexplained", cell -> cell.unexplained().amount(), SummaryCell::currency);
    public static final Column<SummaryCell> RATIO =
            Column.amount("ratio", "Ratio", cell -> cell.ratio().orElse(null));
    public static final Column<SummaryCell> ENTRIES =
            Column.count("entries", "Ledger entries", cell -> cell.ledger().entries());
    public static final Column<SummaryCell> SUMMARY_ENTRIES = Column.count(
            "summaryEntries", "Summary entries", cell -> cell.summary().entries());
    public static final Column<SummaryCell> UNEXPLAINED_ENTRIES = Column.count(
            "unexplainedEntries",
            "Unexplained entries",
            cell -> cell.unexplained().entries());
    public static final Column<SummaryCell> TOKENS =
            Column.count("tokens", "Ledger tokens", cell -> cell.ledger().tokens());
    public static final Column<SummaryCell> SUMMARY_TOKENS = Column.count(
            "summaryTokens", "Summary tokens", cell -> cell.summary().tokens());
    public static final Column<SummaryCell> UNEXPLAINED_TOKENS = Column.count(
            "unexplainedTokens",
            "Unexplained tokens",
            cell -> cell.unexplained().tokens());
    public static final Column<SummaryCell> OUTLOOK = Column.constant("outlook", "Outlook", cell -> cell.outlook());
    public static final Column<SummaryCell> OUTLOOK_TEXT = Column.text(
            "outlookText", "What happens next", cell -> cell.outlook().label());

    public static final List<Column<SummaryCell>> ALL = List.of(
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

    public static final List<Column<SummaryCell>> OF_DAYS = List.of(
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

    public static final List<Column<SummaryCell>> WITH_ACCEPTANCE = Stream.concat(
                    ALL.stream(),
                    Stream.<Column<SummaryCell>>of(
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
