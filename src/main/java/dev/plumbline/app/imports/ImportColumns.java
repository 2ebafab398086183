package dev.plumbline.app.imports;

import dev.plumbline.app.imports.Conflict.Day;
import dev.plumbline.app.imports.ImportRecord.Share;
import dev.plumbline.app.imports.ImportRecord.Undoing;
import dev.plumbline.app.tables.Column;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Money;
import java.util.List;
import java.util.stream.Stream;

/** The tables about imports, as screens, commands and files name their columns. */
public final class ImportColumns {

    public static final Column<ImportRecord> ID = Column.count("id", "Import", ImportRecord::id);
    public static final Column<ImportRecord> AT = Column.time("at", "When (UTC)", ImportRecord::at);
    public static final Column<ImportRecord> ACTOR = Column.text("actor", "Who", ImportRecord::actor);
    public static final Column<ImportRecord> FILES =
            Column.text("files", "Files", record -> String.join(", ", record.files()));
    public static final Column<ImportRecord> STATUS =
            Column.text("status", "Status", record -> record.undoing() == null ? "imported" : "undone");

    public static final Column<LedgerChange> ENTRIES = Column.count("entries", "Entries", LedgerChange::entries);
    public static final Column<LedgerChange> EFFECT = Column.text("effect", "Change", LedgerChange::amountsInWords);
    public static final Column<LedgerChange> ACCOUNTS = Column.count("accounts", "Accounts", LedgerChange::accounts);
    public static final List<Column<LedgerChange>> OF_CHANGE = List.of(
            ENTRIES,
            EFFECT,
            ACCOUNTS,
            Column.day("from", "From (UTC)", DayRange::from).of(LedgerChange::days),
            Column.day("to", "To (UTC)", DayRange::to).of(LedgerChange::days));

    public static final List<Column<Money>> OF_AMOUNTS = List.of(
            Column.text("currency", "Currency", Money::currency), Column.amount("amount", "Amount", Money::amount));

    public static final List<Column<ImportRecord>> IN_BRIEF = Stream.concat(
                    Stream.of(ID, AT, ACTOR, FILES, STATUS),
                    OF_CHANGE.stream().map(column -> column.of(ImportRecord::change)))
            .toList();

    public static final List<Column<ImportRecord>> OF_IMPORTS = Stream.of(
                    IN_BRIEF,
                    List.<Column<ImportRecord>>of(
                            Column.count("read", "Rows read", ImportRecord::rowsRead),
                            Column.text("revised", "Choice", ImportRecord::choice),
                            Column.text("mapping", "Mapping", ImportRecord::mapping),
                            Column.time("undoneAt", "Undone at (UTC)", Undoing::at)
                                    .of(ImportRecord::undoing),
                            Column.text("undoneBy", "Undone by", Undoing::actor).of(ImportRecord::undoing),
                            Column.text("undoneFor", "Reason", Undoing::reason).of(ImportRecord::undoing)))
            .flatMap(List::stream)
            .toList();

    public static final Column<Share> SHARE_NAME = Column.text("name", "Account", Share::name);
    public static final Column<Share> SHARE_ENTRIES = Column.count("entries", "Entries", Share::entries);
    public static final Column<Share> SHARE_AMOUNT = Column.money(
            "amount",
            "Amount",
            share -> share.amount().amount(),
            share -> share.amount().currency());
    public static final List<Column<Share>> OF_SHARES = List.of(
            Column.text("account", "Account id", Share::accountId),
            SHARE_NAME,
            SHARE_ENTRIES,
            SHARE_AMOUNT,
            Column.text("currency", "Currency", share -> share.amount().currency()),
            Column.day("from", "From (UTC)", share -> share.days().from()),
            Column.day("to", "To (UTC)", share -> share.days().to()));

    public static final List<Column<Day>> OF_SIDES = List.of(
            Column.day("day", "Day (UTC)", Day::day),
            Column.count("rows", "Rows only in the file", Day::rows),
            Column.money("inFile", "Amount in file", Day::inFile, Day::currency),
            Column.count("entries", "Entries only in the ledger", Day::entries),
            Column.money("inLedger", "Amount in ledger", Day::inLedger, Day::currency),
            Column.text("currency", "Currency", Day::currency));

    private ImportColumns() {}
}
