package dev.plumbline.torture;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.deliver;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.Fixtures.use;
import static dev.plumbline.testing.Fixtures.wrongCells;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.accounts.CapCounters;
import dev.plumbline.app.accounts.Timeline;
import dev.plumbline.app.drift.Acceptances;
import dev.plumbline.app.drift.DriftFilter;
import dev.plumbline.app.drift.RebuildScope;
import dev.plumbline.app.drift.Rebuilds;
import dev.plumbline.db.Database;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.torture.Proxy.Moment;
import java.time.YearMonth;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A person whose connection is cut just after the commit is not told that the action failed, and so does not repeat it. */
class LostRepairCommitTest {

    @AutoClose
    private final TestDatabase test = TestDatabase.migrated();

    @AutoClose
    private final Proxy proxy = new Proxy(() -> Proxy.portOf(test.endpoint()));

    @AutoClose
    private final Database admin = Database.open(proxy.to(test.login("plumbline_admin")), Database.Use.CONSOLE);

    @Test
    void eachActionSucceedsOnce() {
        deliver(test.database(), usage("a", ACME, DAY, "5"));
        test.sql("UPDATE plumbline.daily_by_account SET amount = 9");
        var repairs = use(Rebuilds.class, admin);
        var acceptances = use(Acceptances.class, admin);
        var timeline = use(Timeline.class, admin);
        var counters = use(CapCounters.class, admin);
        var scope = RebuildScope.of(DayRange.of(DAY), null);

        cutAfter("add_note", () -> timeline.addNote("acme", "T-1", "lost"));
        cutAfter(
                "accept_differences",
                () -> acceptances.accept(acceptances.preview(scope.period(), null, DriftFilter.ALL, false), "lost"));
        cutAfter("recount_budget", () -> counters.recount("acme", YearMonth.from(DAY), "lost"));
        cutAfter("rebuild_window", () -> repairs.rebuild(scope, "lost", done -> {}));

        assertThat(test.column("SELECT action FROM plumbline.audit_log WHERE reason = 'lost' ORDER BY id"))
                .containsExactly("note", "accept", "recount", "rebuild");
        assertThat(test.value("SELECT status FROM plumbline.rebuild")).isEqualTo("finished");
        assertThat(wrongCells(test)).isEmpty();
    }

    private void cutAfter(String function, Runnable action) {
        var cut = proxy.cutAt(function, Moment.AFTER_COMMIT, () -> {});
        action.run();
        assertThat(cut).isCompleted();
    }
}
