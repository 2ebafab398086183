package dev.plumbline.ui.account;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.BIRCH;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.deliver;
import static dev.plumbline.testing.Fixtures.session;
import static dev.plumbline.testing.Fixtures.usage;
import static dev.plumbline.testing.SameThread.background;
import static dev.plumbline.testing.SameThread.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.Timeline;
import dev.plumbline.app.accounts.Verdict;
import dev.plumbline.app.drift.Outlook;
import dev.plumbline.app.drift.RebuildScope;
import dev.plumbline.app.drift.Rebuilds;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Money;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.kit.navigation.Place;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AccountModelTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    @AutoClose
    final Session session = session(test.login("plumbline_support"));

    final List<Place> remembered = new ArrayList<>();
    final AccountModel model = new AccountModel(background(), session, remembered::add);

    @BeforeEach
    void aPageThatShowsTooMuchOnOneDay() {
        deliver(
                test.database(),
                usage("a", ACME, DAY, "5"),
                usage("b", ACME, DAY.plusDays(1), "2"),
                usage("c", BIRCH, DAY, "1"));
        test.sql("UPDATE plumbline.daily_by_account SET amount = 9 WHERE amount = 5");
        model.show(new Place.Account("acme"));
    }

    @Test
    void anAccountOpensOnItsLastDaysOfUsage() {
        assertThat(value(model.subject).period()).isEqualTo(DayRange.ending(DAY.plusDays(1), 30));
        assertThat(value(model.review).overstated()).isEqualTo(Money.of("4", "USD"));
        assertThat(value(model.entries.totals).entries()).isEqualTo(2);
    }

    @Test
    void aLinkToAnEntryOpensItAmongItsDay() {
        model.tab.set(AccountModel.Tab.ACTIVITY);
        model.show(new Place.Account("acme", null, DAY, "a"));

        assertThat(model.tab.get()).isEqualTo(AccountModel.Tab.LEDGER);
        assertThat(value(model.entries.totals).amount()).isEqualByComparingTo("5");
        assertThat(value(model.entries.detail).trail().claims()).hasSize(4);
    }

    @Test
    void aNewPeriodIsRememberedAndKeepsTheTab() {
        model.tab.set(AccountModel.Tab.SUMMARIES);
        model.choosePeriod(DayRange.of(DAY.plusDays(1)));

        assertThat(remembered).containsExactly(new Place.Account("acme", DayRange.of(DAY.plusDays(1)), null, null));
        assertThat(model.tab.get()).isEqualTo(AccountModel.Tab.SUMMARIES);
        assertThat(value(model.review).verdict().kind()).isEqualTo(Verdict.Kind.AGREES);
    }

    @Test
    void anOpenDifferenceFollowsItsRebuild() {
        SummariesModel summaries = model.summaries;
        assertThat(summaries.listed.get().sum(SummaryCell::summary)).isEqualByComparingTo("11");
        summaries.differingOnly.set(true);
        assertThat(summaries.listed.get().cells()).extracting(SummaryCell::day).containsExactly(DAY);
        summaries.open.set(summaries.listed.get().cells().get(0));

        session.get(Rebuilds.class).rebuild(RebuildScope.of(DayRange.of(DAY), "acme"), "SUP-1", done -> {});
        model.refresh();

        assertThat(summaries.listed.get().cells()).isEmpty();
        assertThat(summaries.open.get().outlook()).isEqualTo(Outlook.AGREES);
    }

    @Test
    void aHalfWrittenNoteNeverReachesAnotherAccountAndSurvivesAFailure() {
        var activity = new ActivityModel(background(), session.get(Timeline.class));
        var failures = new ArrayList<Problem>();
        activity.show(ACME);
        activity.note.set("For Acme");
        Rows<Timeline.Event> events = activity.show(BIRCH);
        assertThat(activity.note.get()).isEmpty();

        activity.note.set(" ");
        activity.addNote(() -> {}, failures::add);
        assertThat(failures).hasSize(1);
        assertThat(activity.note.get()).isEqualTo(" ");

        activity.note.set("For Birch");
        activity.addNote(() -> {}, failures::add);
        assertThat(activity.note.get()).isEmpty();
        assertThat(events.first(1)).extracting(Timeline.Event::text).containsExactly("For Birch");
    }
}
