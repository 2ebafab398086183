package dev.plumbline.app.imports;

import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Quantity;
import dev.plumbline.ledger.TokenClass;
import dev.plumbline.ledger.Usage;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Streams the files' rows into the temporary table {@code staged_row}, which ends with the transaction. */
final class Staging {

    /** What an entry is made from, in the order in which {@link #add} writes it. */
    static final String ENTRY_COLUMNS = "account_id, kind, currency, used_at, model, feature, api_key, amount, "
            + each(TokenClass::unit) + ", " + each(TokenClass::priceColumn)
            + ", units, unit_counts, unit_prices, row_digest, text_digest";

    private static final int CHUNK = 64 * 1024;
    private static final int ROWS_PER_REPORT = 10_000;
    private static final int ACCOUNTS_REMEMBERED = 20_000;
    private static final TokenClass[] TOKENS = TokenClass.values();

    private final CopyIn copy;
    private final Consumer<ImportProgress> progress;
    private final StringBuilder chunk = new StringBuilder();
    private final Set<Account> described = new HashSet<>();
    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    private final List<ChronoUnit> precisions = new ArrayList<>();
    private ZoneId zone = ZoneOffset.UTC;
    private long rows;
    private long content;
    private long totalRows;
    private long emptyPeriods;

    private Staging(CopyIn copy, Consumer<ImportProgress> progress) {
        this.copy = copy;
        this.progress = progress;
    }

    static String each(Function<TokenClass, String> column) {
        return Stream.of(TokenClass.values()).map(column).collect(Collectors.joining(", "));
    }

    static Staged load(Handle handle, ImportPlan plan, List<FileMapping> mappings, Consumer<ImportProgress> progress)
            throws SQLException {
        // Only the first row of an account carries its name, email and tenant, which keeps the table narrow and the
        // accounts cheap to gather.
        Sql.of("CREATE TEMPORARY TABLE staged_row ON COMMIT DROP AS SELECT " + ENTRY_COLUMNS + """
                , 0::bigint AS n, 0 AS file, 0::bigint AS line, id AS key, id AS former_id, id AS account_name,
                id AS email, id AS tenant, false AS id_in_use
                FROM plumbline.ledger_entry WITH NO DATA""")
                .run(handle);
        CopyIn copy =
                handle.getConnection().unwrap(PGConnection.class).getCopyAPI().copyIn("COPY staged_row FROM STDIN");
        var staging = new Staging(copy, progress);
        try {
            for (int file = 0; file < mappings.size(); file++) {
                staging.read(plan, file, mappings.get(file));
            }
            staging.send();
            copy.endCopy();
        } catch (SQLException | RuntimeException | Error failure) {
            abandon(copy, failure);
            throw failure;
        }
        Sql.of("ANALYZE staged_row (n, key, account_id)").run(handle);
        return new Staged(
                plan,
                mappings.get(0),
                staging.rows,
                staging.content,
                staging.kinds,
                staging.precisions,
                staging.zone,
                staging.totalRows,
                staging.emptyPeriods);
    }

    /** A connection that is still copying would wait for ever when asked to roll back. */
    private static void abandon(CopyIn copy, Throwable failure) {
        try {
            if (copy.isActive()) {
                copy.cancelCopy();
            }
        } catch (SQLException alsoFailed) {
            failure.addSuppressed(alsoFailed);
        }
    }

    private void read(ImportPlan plan, int index, FileMapping mapping) throws SQLException {
        var digests = new Digests(mapping);
        try (var file = new UsageFile(plan.files().get(index), mapping)) {
            zone = file.zone();
            var precision = new Precision(zone);
            for (FileRow line = file.next(); line != null; line = file.next()) {
                UsageRow row = file.read(line);
                add(index, row, line, digests);
                precision.add(row.entry().usedAt(), file.end(line));
                if (chunk.length() >= CHUNK) {
                    send();
                }
                if (rows % ROWS_PER_REPORT == 0) {
                    double read = file.fractionRead();
                    progress.accept(new ImportProgress(
                            ImportProgress.Step.READING,
                            rows,
                            read < 0 ? read : (index + read) / plan.files().size()));
                }
            }
            precisions.add(precision.unit());
            totalRows += file.totalRows();
            emptyPeriods += file.emptyPeriods();
        } catch (BadFile bad) {
            throw bad.in(plan, index);
        }
    }

    private void add(int file, UsageRow row, FileRow line, Digests digests) {
        Entry entry = row.entry();
        Usage usage = entry.usage();
        long textDigest = digests.ofText(line);
        rows++;
        content += textDigest;
        kinds.add(entry.kind());
        if (described.size() == ACCOUNTS_REMEMBERED) {
            described.clear();
        }
        boolean describes = described.add(row.account());

        text(entry.accountId());
        text(entry.kind().key());
        text(entry.amount().currency());
        chunk.append(LocalDateTime.ofInstant(entry.usedAt(), ZoneOffset.UTC)).append("Z\t");
        text(usage.model());
        text(usage.feature());
        text(usage.apiKey());
        number(entry.amount().amount());
        for (TokenClass tokens : TOKENS) {
            number(usage.tokens(tokens));
        }
        for (TokenClass tokens : TOKENS) {
            number(usage.price(tokens));
        }
        List<Quantity> others = usage.otherUnits();
        array(others, Quantity::unit);
        array(others, Quantity::count);
        array(others, Quantity::price);
        // A row with an id is identified by it, so the digest of its text is enough to recognise this version.
        number(entry.id().isEmpty() ? digests.ofRow(line, entry) : textDigest);
        number(textDigest);
        number(rows);
        number(file);
        number(row.line());
        text(entry.id().isEmpty() ? null : entry.id());
        text(digests.formerFocusId(line, entry));
        text(describes ? row.account().name() : null);
        text(describes ? row.account().email() : null);
        text(describes ? row.account().tenant() : null);
        chunk.append("f\n");
    }

    private void number(long number) {
        chunk.append(number).append('\t');
    }

    private void number(@Nullable BigDecimal number) {
        chunk.append(number == null ? "\\N" : number.toPlainString()).append('\t');
    }

    private void array(List<Quantity> quantities, Function<Quantity, @Nullable Object> part) {
        if (quantities.isEmpty()) {
            text(null);
            return;
        }
        var elements = new StringJoiner(",", "{", "}");
        for (Quantity quantity : quantities) {
            Object value = part.apply(quantity);
            elements.add(
                    value == null
                            ? "NULL"
                            : '"' + value.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"');
        }
        text(elements.toString());
    }

    private void text(@Nullable String text) {
        chunk.append(text == null ? "\\N" : escaped(text)).append('\t');
    }

    private static String escaped(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) == '\\') {
                return text.replace("\\", "\\\\")
                        .replace("\t", "\\t")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r");
            }
        }
        return text;
    }

    private void send() throws SQLException {
        byte[] bytes = chunk.toString().getBytes(StandardCharsets.UTF_8);
        copy.writeToCopy(bytes, 0, bytes.length);
        chunk.setLength(0);
    }
}
