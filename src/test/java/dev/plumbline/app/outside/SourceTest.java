package dev.plumbline.app.outside;

import dev.plumbline.app.Session;
import dev.plumbline.app.Sessions;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.testing.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty database, and opens sessions on it as the console and the commands do. */
abstract class SourceTest {
    static final DayRange MARCH = days("2025-03-01", "2025-03-31");

    static TestDatabase db;

    @TempDir
    Path folder;

    private final List<Session> sessions = new ArrayList<>();

    @BeforeAll
    static void createDatabase() {
        db = TestDatabase.empty();
    }

    @AfterAll
    static void dropDatabase() {
        db.close();
    }

    @AfterEach
    final void empty() {
        sessions.forEach(Session::close);
        db.sql("DROP SCHEMA IF EXISTS public, billing, \"Billing Co\" CASCADE; CREATE SCHEMA public;"
                + " GRANT USAGE ON SCHEMA public TO PUBLIC");
    }

    Session open(String source) {
        return open(db.endpoint(), source);
    }

    SourceAccess reading(String source) {
        return SourceAccess.readOnly(source, () -> Home.at(folder.resolve("home")));
    }

    Session open(Endpoint endpoint, String source) {
        return openWith(endpoint, reading(source));
    }

    Session openWith(Endpoint endpoint, SourceAccess access) {
        Session session = Sessions.server("test", "", endpoint, access, Database.Use.COMMAND);
        sessions.add(session);
        return session;
    }

    String file(String mapping) {
        try {
            return Files.writeString(folder.resolve("mapping.yaml"), mapping).toString();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static DayRange days(String from, String to) {
        return new DayRange(LocalDate.parse(from), LocalDate.parse(to));
    }

    /** Each as account, day, outlook, and the difference in amount, entries and tokens. */
    static List<String> differences(DriftReport report) {
        return report.differences().stream().map(SourceTest::describe).toList();
    }

    private static String describe(SummaryCell cell) {
        return cell.account().id() + (cell.dimension().isEmpty() ? "" : "/" + cell.dimension()) + " " + cell.day() + " "
                + cell.outlook() + " " + cell.difference().amount().toPlainString() + " "
                + cell.difference().entries() + " " + cell.difference().tokens();
    }

    static <T> List<T> inPages(Rows<T> rows) {
        var all = new ArrayList<T>();
        Rows.Cursor next = null;
        do {
            Rows.Page<T> page = rows.page(next, 7);
            all.addAll(page.rows());
            next = page.next();
        } while (next != null);
        return all;
    }
}
