package dev.plumbline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;

/** The shapes of traffic.sql. */
enum Shape {
    /** The largest account makes 8.4% of the calls. Ids begin with the time, as a ULID does. */
    SKEWED(10_000, 3.72, "to_hex((date_part('epoch', at) * 1e6)::bigint) || substr(to_hex(salt), 2)"),
    /** Small accounts, all alike, and random UUIDs. */
    WIDE(500_000, 1, "md5(concat(at, salt))::uuid::text");

    private final int accounts;
    private final double skew;
    private final String id;

    Shape(int accounts, double skew, String id) {
        this.accounts = accounts;
        this.skew = skew;
        this.id = id;
    }

    /** Creates the accounts, and the function {@code bench.calls}. */
    void prepare(Db db) {
        try (var script = Shape.class.getResourceAsStream("traffic.sql")) {
            db.run(new String(script.readAllBytes(), UTF_8)
                    .replace("{accounts}", String.valueOf(accounts))
                    .replace("{skew}", String.valueOf(skew))
                    .replace("{id}", id));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
