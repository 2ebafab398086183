package dev.plumbline.app.outside;

import dev.plumbline.ledger.DayRange;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import org.apache.commons.codec.digest.DigestUtils;

/** A service with its own ledger, summary, outbox and inbox. Harbor's page is 140 too high, and Birch's 3 too low. */
public final class OwnTables {
    public static final String MAPPING =
            Samples.path("app/outside/own-tables.yaml").toString();
    public static final DayRange DAYS = new DayRange(LocalDate.of(2024, 12, 28), LocalDate.of(2024, 12, 30));
    public static final String HARBOR = md5("Harbor");
    public static final String BIRCH = md5("Birch");

    private OwnTables() {}

    public static TestDatabase create() {
        return fill(TestDatabase.empty());
    }

    static TestDatabase fill(TestDatabase db) {
        db.sql(text(Samples.path("app/outside/own-tables.sql")) + "; RESET search_path");
        return db;
    }

    static String mapping() {
        return text(Path.of(MAPPING));
    }

    /** As the tables make their ids. */
    public static String md5(String name) {
        return DigestUtils.md5Hex(name).replaceFirst("(.{8})(.{4})(.{4})(.{4})", "$1-$2-$3-$4-");
    }

    private static String text(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
