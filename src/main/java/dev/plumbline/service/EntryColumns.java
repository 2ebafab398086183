package dev.plumbline.service;

import dev.plumbline.books.LedgerLine;
import dev.plumbline.export.Column;
import dev.plumbline.ledger.TokenClass;
import java.util.List;

/** A ledger entry, as screens, commands and files name it. */
public final class EntryColumns {

    public static final Column<LedgerLine> ID =
            Column.text("id", "Entry id", line -> line.entry().id());
    public static final Column<LedgerLine> TIME =
            Column.time("time", "Used at (UTC)", line -> line.entry().usedAt());
    public static final Column<LedgerLine> RECORDED =
            Column.time("recordedAt", "Recorded at (UTC)", LedgerLine::recordedAt);
    public static final Column<LedgerLine> KIND =
            Column.text("kind", "Kind", line -> line.entry().kind().key().replace('_', '-'));
    public static final Column<LedgerLine> MODEL =
            Column.text("model", "Model", line -> line.entry().usage().model());
    public static final Column<LedgerLine> FEATURE =
            Column.text("feature", "Feature", line -> line.entry().usage().feature());
    public static final Column<LedgerLine> API_KEY =
            Column.text("apiKey", "API key", line -> line.entry().usage().apiKey());
    public static final Column<LedgerLine> INPUT_TOKENS = Column.count(
            "inputTokens", "Tokens in", line -> line.entry().usage().tokens(TokenClass.INPUT));
    public static final Column<LedgerLine> OUTPUT_TOKENS = Column.count(
            "outputTokens", "Tokens out", line -> line.entry().usage().tokens(TokenClass.OUTPUT));
    public static final Column<LedgerLine> INPUT_PRICE = Column.amount(
            "inputPrice", "Price in / 1M", line -> line.entry().usage().price(TokenClass.INPUT));
    public static final Column<LedgerLine> OUTPUT_PRICE = Column.amount(
            "outputPrice", "Price out / 1M", line -> line.entry().usage().price(TokenClass.OUTPUT));
    public static final Column<LedgerLine> AMOUNT =
            Column.amount("amount", "Amount", line -> line.entry().amount().amount());
    public static final Column<LedgerLine> CURRENCY =
            Column.text("currency", "Currency", line -> line.entry().amount().currency());
    public static final Column<LedgerLine> CORRECTS =
            Column.text("corrects", "Corrects entry", line -> line.entry().corrects());

    public static final List<Column<LedgerLine>> ALL = List.of(
            ID,
            TIME,
            RECORDED,
            KIND,
            MODEL,
            FEATURE,
            API_KEY,
            INPUT_TOKENS,
            OUTPUT_TOKENS,
            INPUT_PRICE,
            OUTPUT_PRICE,
            AMOUNT,
            CURRENCY,
            CORRECTS);

    private EntryColumns() {}
}
