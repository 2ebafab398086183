package dev.plumbline.app.accounts;

import dev.plumbline.app.tables.Column;
import dev.plumbline.ledger.TokenClass;
import java.util.List;
import java.util.stream.Collectors;

/** A ledger entry, as screens, commands and files name it. */
public final class EntryColumns {

    public static final Column<LedgerLine> ID =
            Column.text("id", "Entry id", line -> line.entry().id());
    public static final Column<LedgerLine> TIME =
            Column.time("time", "Used at (UTC)", line -> line.entry().usedAt());
    public static final Column<LedgerLine> KIND =
            Column.text("kind", "Kind", line -> line.entry().kind().key().replace('_', '-'));
    public static final Column<LedgerLine> MODEL =
            Column.text("model", "Model", line -> line.entry().usage().model());
    public static final Column<LedgerLine> FEATURE =
            Column.text("feature", "Feature", line -> line.entry().usage().feature());
    public static final Column<LedgerLine> API_KEY =
            Column.text("apiKey", "API key", line -> line.entry().usage().apiKey());
    public static final Column<LedgerLine> AMOUNT = Column.money(
            "amount",
            "Amount",
            line -> line.entry().amount().amount(),
            line -> line.entry().amount().currency());
    public static final Column<LedgerLine> CURRENCY =
            Column.text("currency", "Currency", line -> line.entry().amount().currency());

    public static final List<Column<LedgerLine>> ALL = List.of(
            ID,
            TIME,
            Column.time("recordedAt", "Recorded at (UTC)", LedgerLine::recordedAt),
            KIND,
            MODEL,
            FEATURE,
            API_KEY,
            tokens("inputTokens", "Tokens in", TokenClass.INPUT),
            tokens("outputTokens", "Tokens out", TokenClass.OUTPUT),
            price("inputPrice", "Price in / 1M", TokenClass.INPUT),
            price("outputPrice", "Price out / 1M", TokenClass.OUTPUT),
            AMOUNT,
            CURRENCY,
            Column.text("corrects", "Corrects entry", line -> line.entry().corrects()),
            tokens("cachedTokens", "Cached tokens", TokenClass.CACHED),
            tokens("cacheWriteTokens", "Cache write tokens", TokenClass.CACHE_WRITE),
            tokens("reasoningTokens", "Reasoning tokens", TokenClass.REASONING),
            price("cachedPrice", "Cached price / 1M", TokenClass.CACHED),
            price("cacheWritePrice", "Cache write price / 1M", TokenClass.CACHE_WRITE),
            price("reasoningPrice", "Reasoning price / 1M", TokenClass.REASONING),
            Column.text("otherUnits", "Other units", EntryColumns::otherUnits),
            Column.count("import", "Import", LedgerLine::importId));

    private EntryColumns() {}

    private static Column<LedgerLine> tokens(String key, String header, TokenClass tokens) {
        return Column.count(key, header, line -> line.entry().usage().tokens(tokens));
    }

    private static Column<LedgerLine> price(String key, String header, TokenClass tokens) {
        return Column.amount(key, header, line -> line.entry().usage().price(tokens));
    }

    /** As in "images: 2 at 0.04; seconds: 1.5". */
    private static String otherUnits(LedgerLine line) {
        return line.entry().usage().otherUnits().stream()
                .map(each -> each.unit() + ": " + each.count().toPlainString()
                        + (each.price() == null ? "" : " at " + each.price().toPlainString()))
                .collect(Collectors.joining("; "));
    }
}
