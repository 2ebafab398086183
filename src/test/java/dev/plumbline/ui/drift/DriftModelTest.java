package dev.plumbline.ui.drift;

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
import dev.plumbline.app.drift.Acceptances;
import dev.plumbline.app.drift.DifferenceSums;
import dev.plumbline.app.drift.DriftFilter;
import dev.plumbline.app.drift.DriftTotal;
import dev.plumbline.app.drift.DriftView;
import dev.plumbline.app.drift.Rebuilds;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Summary;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.kit.loading.Background;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DriftModelTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    @AutoClose
    final Session finance = session(test.login("plumbline_finance"));

    @AutoClose
    final Session support = session(test.login("plumbline_support"));

    final DriftModel model = new DriftModel(background(), finance);

    @BeforeEach
    void twoAccountsAreWrongInTwoSummaries() {
        deliver(test.database(), usage("a", ACME, DAY, "5"), usage("b", BIRCH, DAY, "2"));
        test.sql("UPDATE plumbline.daily_by_account SET amount = 9; UPDATE plumbline.daily_by_model SET amount = 6");
        model.show(DayRange.of(DAY), DriftFilter.ALL);
    }

    @Test
    void theLargestDifferenceComesFirstAndCurrenciesStayApart() {
        Listing listing = value(model.listing);
        assertThat(rows()).extracting(SummaryCell::account).containsExactly(BIRCH, ACME);
        assertThat(DifferenceSums.of(listing.report().totalsOf(Summary.ACCOUNT), DriftTotal::customers)
                        .overstated())
                .containsExactly(Money.of("7", "EUR"), Money.of("4", "USD"));
    }

    @Test
    void theRecordIsReadAheadWithoutACheckAndIsUnconfirmedUntilTheVisitHasChecked() {
        test.sql("UPDATE plumbline.daily_by_account SET amount = 10");
        var answers = new ArrayDeque<Runnable>();
        var ahead = new DriftModel(new Background(Runnable::run, answers::add), finance);
        var shown = new ArrayList<String>();
        Runnable look = () -> {
            DriftView view = value(ahead.listing).view();
            shown.add(value(ahead.listing).sums().iterator().next().over().intValue()
                    + (ahead.unconfirmed(view).isPresent() ? " unconfirmed" : ""));
        };
        Runnable answerAll =
                () -> Stream.generate(answers::poll).takeWhile(Objects::nonNull).forEach(Runnable::run);

        ahead.readAhead();
        answerAll.run();
        assertThat(test.count("plumbline.difference WHERE summary_amount = 10")).isZero();
        ahead.show(null, DriftFilter.ALL);
        look.run();
        answerAll.run();
        look.run();
        assertThat(shown).containsExactly("7 unconfirmed", "8");
    }

    @Test
    void nothingIsReadAheadWhereNothingIsRecorded() {
        test.sql("DELETE FROM plumbline.checked_day");
        var ahead = new DriftModel(background(), finance);
        ahead.readAhead();
        assertThat(ahead.report.value()).isEmpty();
        assertThat(test.count("plumbline.checked_day")).isZero();
    }

    @Test
    void aRefreshKeepsTheTablesPlaceAndAFilterDoesNot() {
        Listing first = value(model.listing);
        model.refresh();
        assertThat(value(model.listing).refreshes(first)).isTrue();

        model.tenant.set("north");
        assertThat(value(model.listing).refreshes(first)).isFalse();
        assertThat(rows()).extracting(SummaryCell::account).containsExactly(ACME);
    }

    @Test
    void acceptingInEverySummaryTakesThatAccountsDayAlone() {
        ChoiceModel choice = choice(finance);
        choice.selection.set(rows().subList(0, 1));
        choice.everySummary.set(true);

        var action = choice.accept();
        assertThat(action.change().make(action.preview().get(), "Known", progress -> {}))
                .isEqualTo(2);
        assertThat(test.column("SELECT account_id || ' ' || projection FROM plumbline.accepted_difference"))
                .containsExactlyInAnyOrder("birch account", "birch model");
    }

    @Test
    void supportMayRebuildOneAccountAndAcceptNothing() {
        ChoiceModel choice = choice(support);
        assertThat(choice.mayRebuild()).isFalse();
        choice.selection.set(rows().subList(0, 1));
        assertThat(choice.mayRebuild()).isTrue();
        assertThat(choice.acceptDenial()).contains("This needs the plumbline_finance role.");
    }

    @Test
    void anExportBeforeTheRecordIsConfirmedHoldsWhatDiffersNow() {
        test.sql("UPDATE plumbline.daily_by_account SET amount = 5 WHERE account_id = 'acme'");
        DriftView view = value(model.listing).view();
        var opening = new DriftView(view.report(), view.differences(), view.checkedAt(), view.age(), true);
        var exported = new ArrayList<SummaryCell>();

        model.rows(Listing.of(opening, DriftFilter.ALL, model.summaries())).forEach(exported::add);

        assertThat(exported).extracting(SummaryCell::account).containsExactly(BIRCH);
    }

    @Test
    void everyColumnOfTheScreenSorts() {
        for (String key :
                "accountName day dimension ledger summary difference ratio entriesDifference tokensDifference cause since outlookText"
                        .split(" ", -1)) {
            model.sort(Column.text(key, key, cell -> ""), Comparator.comparing(SummaryCell::day), false);
            Rows<SummaryCell> rows = model.rows(value(model.listing));
            Rows.Page<SummaryCell> first = rows.page(null, 1);
            assertThat(List.of(
                            first.rows().get(0),
                            rows.page(first.next(), 1).rows().get(0)))
                    .as(key)
                    .extracting(SummaryCell::account)
                    .containsExactlyInAnyOrder(ACME, BIRCH);
        }
    }

    private List<SummaryCell> rows() {
        return model.rows(value(model.listing)).first(9);
    }

    private ChoiceModel choice(Session session) {
        return new ChoiceModel(model.listing, session.get(Rebuilds.class), session.get(Acceptances.class));
    }
}
