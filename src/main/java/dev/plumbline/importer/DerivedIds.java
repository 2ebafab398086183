package dev.plumbline.importer;

import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Usage;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;

/**
 * Ids for rows that have none. They come from what a row means, not from how or where it is written, and leave out
 * its figures, so that a revised row finds its entry. Ledgers hold these ids: the recipe must never change.
 */
final class DerivedIds {

    private static final String PREFIX = "import-";
    private static final int DIGEST_BYTES = 10;

    /** Tells these ids from a file's own, which may well start with the same word. */
    static final String PATTERN = "^" + PREFIX + "[0-9]+-[0-9a-f]{" + DIGEST_BYTES * 2 + "}";

    private final MessageDigest digest;

    DerivedIds() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException missing) {
            throw new IllegalStateException(missing);
        }
    }

    /** The time leads, so that neighbouring rows land on neighbouring pages of every index of ids and message keys. */
    String of(String account, Instant time, Kind kind, Usage usage, List<String> details) {
        // No label can hold a NUL, so the parts cannot run into each other.
        String meaning = String.join(
                "\0",
                account,
                Integer.toString(time.getNano()),
                kind.key(),
                usage.model(),
                usage.feature(),
                usage.apiKey(),
                String.join("\0", details));
        byte[] hash = digest.digest(meaning.getBytes(StandardCharsets.UTF_8));
        return PREFIX + time.getEpochSecond() + "-" + HexFormat.of().formatHex(hash, 0, DIGEST_BYTES);
    }
}
