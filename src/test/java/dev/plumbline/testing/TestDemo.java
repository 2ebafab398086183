package dev.plumbline.testing;

import dev.plumbline.app.Session;
import dev.plumbline.app.demo.Demo;
import dev.plumbline.ledger.DayRange;
import java.time.LocalDate;

/** The demo, generated once per test run and copied for each test. */
public final class TestDemo {

    private static final TestDatabase.Template TEMPLATE =
            TestDatabase.template(TestDatabase.empty(), test -> Demo.generate(test.endpoint()));

    private TestDemo() {}

    public static TestDatabase copy() {
        return TEMPLATE.copy();
    }

    /** With the demo's worker running. Close it before the database. */
    public static Session open(TestDatabase demo, Demo.Role role) {
        return Demo.open(demo.endpoint(), role, () -> {});
    }

    /** The demo's last day, which stays put when midnight passes during a run. */
    public static LocalDate today(TestDatabase demo) {
        return LocalDate.parse(demo.value("SELECT day FROM sample.finished"));
    }

    public static DayRange allDays(TestDatabase demo) {
        return DayRange.ending(today(demo), 60);
    }
}
