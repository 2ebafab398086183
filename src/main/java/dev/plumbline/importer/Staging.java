package dev.plumbline.importer;

import dev.plumbline.db.Sql;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.TokenClass;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Streams a file's rows into the temporary table {@code import_row}, which ends with the transaction. */
final class Staging {

    private static final int CHUNK = 64 * 1024;
    private static final int ROWS_PER_REPORT = 10_000;
    private static final int ACCOUNTS_REMEMBERED = 20_000;

    private static final List<ChronoUnit> PRECISIONS =
            List.of(ChronoUnit.DAYS, ChronoUnit.MINUTES, ChronoUnit.SECONDS, ChronoUnit.MILLIS, ChronoUnit.MICROS);

    private final StringBuilder chunk = new StringBuilder();
    private final Set<Account> described = new HashSet<>();
    private final Map<String, BigDecimal> totals = new TreeMap<>();
    private Instant first = Instant.MAX;
    private Instant last = Instant.MIN;
    private long rows;
    private int precision;

    private Staging() {}

    static Staging load(Handle handle, UsageFile file, Consumer<ImportProgress> progress) throws SQLException {
        // Few rows describe their account, which keeps the table narrow and the accounts cheap to gather.
        Sql.of("""
                CREATE TEMPORARY TABLE import_row (
                    line bigint, used_at timestamptz, input_tokens bigint, output_tokens bigint,
                    kind plumbline.entry_kind, key text COLLATE "C", account_id text COLLATE "C", amount numeric,
                    currency text COLLATE "C", model text COLLATE "C", feature text COLLATE "C",
                    api_key text COLLATE "C", input_price numeric, output_price numeric,
                    account_name text, email text, tenant text
                ) ON COMMIT DROP""").run(handle);
        var staging = new Staging();
        CopyIn copy =
                handle.getConnection().unwrap(PGConnection.class).getCopyAPI().copyIn("COPY import_row FROM STDIN");
        try {
            for (UsageRow row = file.next(); row != null; row = file.next()) {
                staging.add(row);
                if (staging.chunk.length() >= CHUNK) {
                    staging.send(copy);
                }
                if (staging.rows % ROWS_PER_REPORT == 0) {
                    progress.accept(new ImportProgress(ImportProgress.Step.READING, staging.rows, file.fractionRead()));
                }
            }
            staging.send(copy);
            copy.endCopy();
        } catch (SQLException | RuntimeException | Error failure) {
            abandon(copy, failure);
            throw failure;
        }
        Sql.of("ANALYZE import_row (key)").run(handle);
        return staging;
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

    private void add(UsageRow row) {
        Entry entry = row.entry();
        rows++;
        totals.merge(entry.amount().currency(), entry.amount().amount(), BigDecimal::add);
        first = entry.usedAt().isBefore(first) ? entry.usedAt() : first;
        last = entry.usedAt().isAfter(last) ? entry.usedAt() : last;
        while (!entry.usedAt().truncatedTo(precision()).equals(entry.usedAt())) {
            precision++;
        }
        if (described.size() == ACCOUNTS_REMEMBERED) {
            described.clear();
        }
        boolean describes = described.add(row.account());

        chunk.append(row.line())
                .append('\t')
                .append(LocalDateTime.ofInstant(entry.usedAt(), ZoneOffset.UTC))
                .append('Z');
        chunk.append('\t').append(entry.usage().tokens(TokenClass.INPUT));
        chunk.append('\t').append(entry.usage().tokens(TokenClass.OUTPUT));
        text(entry.kind().key());
        text(entry.id());
        text(entry.accountId());
        number(entry.amount().amount());
        text(entry.amount().currency());
        text(entry.usage().model());
        text(entry.usage().feature());
        text(entry.usage().apiKey());
        number(entry.usage().price(TokenClass.INPUT));
        number(entry.usage().price(TokenClass.OUTPUT));
        text(describes ? row.account().name() : null);
        text(describes ? row.account().email() : null);
        text(describes ? row.account().tenant() : null);
        chunk.append('\n');
    }

    private void number(@Nullable BigDecimal number) {
        chunk.append('\t').append(number == null ? "\\N" : number.toPlainString());
    }

    private void text(@Nullable String text) {
        chunk.append('\t')
                .append(
                        text == null
                                ? "\\N"
                                : text.replace("\\", "\\\\")
                                        .replace("\t", "\\t")
                                        .replace("\n", "\\n")
                                        .replace("\r", "\\r"));
    }

    private void send(CopyIn copy) throws SQLException {
        byte[] bytes = chunk.toString().getBytes(StandardCharsets.UTF_8);
        copy.writeToCopy(bytes, 0, bytes.length);
        chunk.setLength(0);
    }

    long rows() {
        return rows;
    }

    /** The largest unit in which all of the file's times are whole. */
    ChronoUnit precision() {
        return PRECISIONS.get(precision);
    }

    List<Money> totals() {
        return totals.entrySet().stream()
                .map(total -> new Money(total.getValue(), total.getKey()))
                .toList();
    }

    @Nullable
    DayRange period() {
        return rows == 0 ? null : new DayRange(DayRange.dayOf(first), DayRange.dayOf(last));
    }
}
