package dev.plumbline.app.imports;

import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Quantity;
import dev.plumbline.ledger.Usage;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/** Digests of a file's row. They are stored in the ledger, so the way they are computed must never change. */
final class Digests {

    private static final Pattern DECIMAL = Pattern.compile("-?\\d+[.,]\\d+");

    /** The other columns that release 1.0.0 hashed into the id of a FOCUS row. */
    private static final List<String> FOCUS_DETAILS = List.of("ResourceId", "SkuId", "RegionId", "ChargeClass");

    private final StringBuilder text = new StringBuilder();
    private final List<String> names;
    private final int[] all;
    private final int[] unused;
    private final List<List<Integer>> details;

    Digests(FileMapping mapping) {
        Header header = mapping.header();
        names = header.names().stream().map(Field::bare).toList();
        all = byName(IntStream.range(0, names.size()).boxed());
        unused = byName(mapping.compared());
        details = header.has("BilledCost") && header.has("ChargePeriodStart")
                ? FOCUS_DETAILS.stream().map(header::columnsNamed).toList()
                : List.of();
    }

    private int[] byName(Stream<Integer> columns) {
        return columns.sorted(Comparator.comparing(names::get))
                .mapToInt(column -> column)
                .toArray();
    }

    /** Equal for rows that mean the same and agree in every unused column, in any order of columns. */
    long ofRow(FileRow line, Entry entry) {
        Instant time = entry.usedAt();
        Usage usage = entry.usage();
        add(entry.accountId());
        text.append(time.getEpochSecond()).append('.').append(time.getNano());
        add(entry.kind().key());
        add(usage.model());
        add(usage.feature());
        add(usage.apiKey());
        add(entry.amount().amount().toPlainString());
        for (Quantity quantity : usage.quantities()) {
            if (quantity.count().signum() != 0) {
                add(quantity.unit());
                add(quantity.count().toPlainString());
            }
        }
        for (int column : unused) {
            String value = line.value(column);
            if (!value.isEmpty()) {
                add(names.get(column));
                add(oneSpelling(value));
            }
        }
        return MurmurHash3.hash128x64(taken())[0];
    }

    /** Equal for rows with the same text, however they are mapped. */
    long ofText(FileRow line) {
        for (int column : all) {
            String value = line.value(column);
            if (!value.isEmpty()) {
                add(value);
            }
        }
        return MurmurHash3.hash128x64(taken())[0];
    }

    /** The id that release 1.0.0 gave a FOCUS row without one, which is all that it kept of the row's resource. */
    @Nullable
    String formerFocusId(FileRow line, Entry entry) {
        if (details.isEmpty()) {
            return null;
        }
        Instant time = entry.usedAt();
        Usage usage = entry.usage();
        Stream.concat(
                        Stream.of(
                                entry.accountId(),
                                Integer.toString(time.getNano()),
                                entry.kind().key(),
                                usage.model(),
                                usage.feature(),
                                usage.apiKey()),
                        details.stream().map(found -> found.isEmpty() ? "" : line.value(found.get(0))))
                .forEach(this::add);
        text.setLength(text.length() - 1);
        return "import-" + time.getEpochSecond() + "-" + HexFormat.of().formatHex(DigestUtils.sha256(taken()), 0, 10);
    }

    /** A spreadsheet drops a number's trailing zeros, and may change its decimal mark. */
    private static String oneSpelling(String value) {
        char first = value.charAt(0);
        if ((first != '-' && !Character.isDigit(first))
                || !DECIMAL.matcher(value).matches()) {
            return Labels.composed(value);
        }
        int end = value.length();
        while (value.charAt(end - 1) == '0') {
            end--;
        }
        return value.substring(0, Character.isDigit(value.charAt(end - 1)) ? end : end - 1)
                .replace(',', '.');
    }

    /** No label can hold a NUL, so the parts cannot run into each other. */
    private void add(String part) {
        text.append(part).append('\0');
    }

    private byte[] taken() {
        byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
        text.setLength(0);
        return bytes;
    }
}
