package dev.plumbline.bench;

import static dev.plumbline.bench.Stopwatch.find;
import static dev.plumbline.bench.Stopwatch.shows;

import dev.plumbline.app.accounts.LedgerLine;
import dev.plumbline.app.launch.Target;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.ui.Console;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.TableRow;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** Starts the real console, goes round its screens, and prints a name and milliseconds for each step. */
public final class ConsoleTour {
    /** The least time from a usable Overview to the first press. The console builds two screens ahead in it. */
    private static final Duration READING = Duration.ofSeconds(5);

    private final Stopwatch watch = new Stopwatch();

    private ConsoleTour() {}

    public static void main(String[] arguments) {
        new Thread(() -> {
                    try {
                        new ConsoleTour().tour();
                        System.exit(0);
                    } catch (RuntimeException failure) {
                        failure.printStackTrace();
                        System.exit(1);
                    }
                })
                .start();
        Console.run(Home.at(Path.of(arguments[0])), new Target.Server(ChildJvm.endpoint(), null));
    }

    private void tour() {
        watch.until(() -> shows("#workers", "0"));
        print("start", (double) ManagementFactory.getRuntimeMXBean().getUptime());
        long usable = System.nanoTime();
        watch.longestStall();
        watch.until(() -> shows("#tooMuch", "USD"));
        print("start.drift_figure", (double)
                ManagementFactory.getRuntimeMXBean().getUptime());
        watch.until(() -> shows("#checked", "Ledger checked"));
        print("start.ledger_checked", (double)
                ManagementFactory.getRuntimeMXBean().getUptime());

        LockSupport.parkNanos(usable + READING.toNanos() - System.nanoTime());
        double whileReading = watch.longestStall();

        visit(15_000, ".first");
        for (int account = 15_001; account <= 15_005; account++) {
            visit(account, "");
        }
        visit(10_000, ".largest");

        watch.press(() -> click("#go-drift"));
        print("drift.rows", watch.until(() -> hasRow("#table", item -> true)));
        print("drift.whole", watch.until(() -> shows("#conclusion", "differences are open")));
        print("drift.confirmed", watch.until(() -> !shows("#conclusion", "Confirming")));

        watch.press(() -> click("#go-overview"));
        print("overview", watch.until(() -> shows("#workers", "0")));
        watch.until(() -> shows("#checked", "Ledger checked"));

        // All time is not the period that was read ahead.
        watch.press(() -> pressEnter(find("#tooMuch", Node.class).findAny().orElseThrow()));
        print("drift.other_period.rows", watch.until(() -> hasRow("#table", item -> true)));
        double inUse = watch.longestStall();
        print("longest_stall.in_use", inUse);
        print("longest_stall", Math.max(whileReading, inUse));
    }

    private void visit(int account, String label) {
        watch.press(() -> click("#open-search"));
        watch.until(() -> find("#search", TextField.class).findAny().isPresent());
        watch.press(() -> field().setText("customer " + account));
        print("search" + label, watch.until(() -> shows(".finder", "Customer " + account)));

        watch.press(() -> pressEnter(field()));
        Predicate<Object> itsEntry =
                item -> ((LedgerLine) item).entry().accountId().equals("acct-" + account);
        print("account" + label + ".rows", watch.until(() -> hasRow("#entries", itsEntry)));
        print("account" + label + ".verdict", watch.until(() -> shows("#reasons", "Wallet balance")));
    }

    private static void pressEnter(Node node) {
        node.fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.ENTER, false, false, false, false));
    }

    private static TextField field() {
        return find("#search", TextField.class).findAny().orElseThrow();
    }

    private static void click(String id) {
        find(id, ButtonBase.class).findAny().orElseThrow().fire();
    }

    private static boolean hasRow(String table, Predicate<Object> test) {
        return find(table + " .table-row-cell", TableRow.class)
                .anyMatch(row -> !row.isEmpty() && test.test(row.getItem()));
    }

    private static void print(String name, double millis) {
        System.out.println(name + " " + millis);
    }
}
