package dev.plumbline.app.months;

import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.tables.Export;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.app.text.Words;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.LongConsumer;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Which months are closed, what they reported, and what has arrived since. */
public record Months(Database database, Login login) implements UseCase {
    static final Words WORDS = Words.of(Months.class);

    /** Newest first: each month that has entries or a close, and the first open one. It reads no closed month's entries. */
    public List<Month> list() {
        login.require(Permission.READ_MONTHS);
        return database.read(handle -> months(
                handle,
                DayRange.ALL_TIME,
                Sql.file(Months.class, "listed").list(handle, row -> YearMonth.from(row.day("month")))));
    }

    public MonthReport report(YearMonth month) {
        login.require(Permission.READ_MONTHS);
        return database.read(handle -> {
            YearMonth firstOpen = firstOpen(handle);
            List<Close> closes = closes(month);
            Optional<Books> books = closes.stream()
                    .filter(close -> close.status() == Close.Status.CLOSED)
                    .findAny()
                    .map(close -> Books.read(handle, close));
            var late = new LateEntries(database, login);
            return new MonthReport(
                    months(handle, DayRange.of(month), List.of(month)).get(0),
                    isOver(month),
                    firstOpen,
                    firstOpen != null
                            && closes(firstOpen).stream().anyMatch(close -> close.status() == Close.Status.PENDING),
                    month.equals(firstOpen)
                            ? LateEntries.unreported(handle)
                            : books.map(Books::adjustments).orElse(List.of()),
                    LateEntries.totals(handle, month),
                    late.count(month),
                    closes,
                    books);
        });
    }

    /** The closes that are in force, oldest first. */
    public List<Close> inForce() {
        login.require(Permission.READ_MONTHS);
        return database.read(handle ->
                Sql.of(Close.ALL + " WHERE status = 'closed' ORDER BY month").list(handle, Close::read));
    }

    /** The month's close of that number or, for null, the one in force. Fails if there is none. */
    public Close close(YearMonth month, @Nullable Integer number) {
        login.require(Permission.READ_MONTHS);
        return closes(month).stream()
                .filter(close -> number == null
                        ? close.status() == Close.Status.CLOSED
                        : close.number() == number && close.status() != Close.Status.PENDING)
                .findAny()
                .orElseThrow(() -> Problem.badInput(WORDS.get(
                        number == null ? "noClose" : "noSuchClose", Month.name(month), String.valueOf(number))));
    }

    public Books books(Close close) {
        return database.read(handle -> Books.read(handle, close));
    }

    /** Reads every entry that the close reported from the ledger again. */
    public Verification verify(Close close, DoubleConsumer progress) {
        return Verification.of(database, books(close), progress);
    }

    /** Every entry that the close reported, day by day. */
    public Sheet<ReportedEntry> entries(Close close) {
        return new CloseWorkbook(database, login, books(close)).entries("Entries", "true", "true");
    }

    /** Writes the close's workbook, whose figures are the same whenever it is made. */
    public long export(Close close, Path file, LongConsumer progress) {
        return database.inOneSnapshot(() -> Export.workbook(
                file, new CloseWorkbook(database, login, books(close)).tabs(closes(close.month())), progress));
    }

    boolean isOver(YearMonth month) {
        return !database.now().isBefore(DayRange.of(month).end());
    }

    static @Nullable YearMonth firstOpen(Handle handle) {
        return Sql.of("SELECT plumbline.first_open_month() AS month")
                .one(handle, row -> Optional.ofNullable(row.dayOrNull("month")))
                .map(YearMonth::from)
                .orElse(null);
    }

    /** The totals of the period's entries by month, currency and kind, from the ledger as it is now. */
    private static List<Total> soFar(Handle handle, DayRange period) {
        return Total.byKind(Sql.of("SELECT * FROM plumbline.totals_so_far(:from, :to)")
                        .with("from", period.from())
                        .with("to", period.to()))
                .list(handle, Total::read);
    }

    private List<Close> closes(YearMonth month) {
        return database.read(handle -> Sql.of(Close.ALL + " WHERE month = :month ORDER BY id")
                .with("month", month.atDay(1))
                .list(handle, Close::read));
    }

    private static List<Month> months(Handle handle, DayRange period, List<YearMonth> wanted) {
        YearMonth firstOpen = firstOpen(handle);
        var totals = new ArrayList<>(
                Total.byKind(Sql.of("""
                SELECT l.* FROM plumbline.close_line l JOIN plumbline.month_close c ON c.id = close_id AND c.month = l.month
                WHERE status = 'closed' AND c.month BETWEEN :from AND :to""").with("from", period.from()).with("to", period.to()))
                        .list(handle, Total::read));
        LocalDate open =
                firstOpen == null ? period.from() : Collections.max(List.of(period.from(), firstOpen.atDay(1)));
        if (period.contains(open)) {
            totals.addAll(soFar(handle, new DayRange(open, period.to())));
        }
        var waiting = new HashMap<String, Long>();
        Sql.of(
                "SELECT id, terms ->> 'month' AS month FROM plumbline.request WHERE status = 'pending' AND kind IN ('close', 'reopen')")
                .stream(handle, row -> waiting.put(row.text("month"), row.number("id")));
        return wanted.stream()
                .map(month -> new Month(
                        month,
                        firstOpen != null && month.isBefore(firstOpen),
                        waiting.get(month.toString()),
                        totals.stream()
                                .filter(total -> total.month().equals(month))
                                .toList()))
                .toList();
    }
}
