package dev.plumbline.ui.account;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.CapCounters;
import dev.plumbline.app.accounts.Charges;
import dev.plumbline.app.accounts.EntryFilter;
import dev.plumbline.app.accounts.NextStep;
import dev.plumbline.app.accounts.Review;
import dev.plumbline.app.requests.Requests;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ui.kit.dialog.Action;
import dev.plumbline.ui.kit.dialog.Exports;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import dev.plumbline.ui.kit.loading.RefreshThrottle;
import dev.plumbline.ui.kit.navigation.Place;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** One account and period: who it is, which comes at once, the review, which may take a moment, and the tab in view. */
final class AccountModel {

    private static final int DAYS = 30;

    enum Tab {
        LEDGER,
        SUMMARIES,
        MESSAGES,
        ACTIVITY
    }

    record Subject(Account account, DayRange period) {}

    final Loader<Subject> subject;
    final Loader<Review> review;
    final ObservableValue<NextStep> step;
    final ObjectProperty<Tab> tab = new SimpleObjectProperty<>(Tab.LEDGER);
    final EntriesModel entries;
    final SummariesModel summaries;

    private final Session session;
    private final Consumer<Place> remember;
    private final RefreshThrottle throttle = new RefreshThrottle();
    private Place.Account place = new Place.Account("");

    AccountModel(Background background, Session session, Consumer<Place> remember) {
        this.session = session;
        this.remember = remember;
        subject = background.loader();
        review = background.loader();
        step = review.valueProperty().map(NextStep::after).orElse(NextStep.Plain.LOOK);
        entries = new EntriesModel(background, session);
        summaries = new SummariesModel(review, session.drift().summaries());
        subject.onValue(this::arrive);
        tab.subscribe(this::closeDetails);
    }

    void show(Place.Account wanted) {
        tab.set(Tab.LEDGER);
        load(wanted);
    }

    void choosePeriod(DayRange period) {
        var wanted = new Place.Account(place.id(), period, null, null);
        remember.accept(wanted);
        load(wanted);
    }

    /** After a change to the account itself. */
    void reload() {
        load(place);
    }

    private void load(Place.Account wanted) {
        place = wanted;
        review.clear();
        subject.load(() -> new Subject(session.disputes().account(wanted.id()), periodOf(wanted)));
    }

    /** With no period given, the recent days or, for an older day that a link names, its month. */
    private DayRange periodOf(Place.Account wanted) {
        DayRange period = wanted.period() == null ? session.recent(DAYS, wanted.id()) : wanted.period();
        LocalDate day = wanted.day();
        return day == null || period.contains(day) ? period : DayRange.of(YearMonth.from(day));
    }

    private void arrive(Subject found) {
        String id = place.id();
        LocalDate day = place.day();
        review.load(() -> throttle.timed(() -> session.disputes().review(id, found.period())));
        closeDetails();
        entries.show(EntryFilter.of(id, day == null ? found.period() : DayRange.of(day))
                .withImport(place.importId()));
        Optional.ofNullable(place.entryId()).ifPresent(entries::open);
    }

    /** Changes which entries are listed, and brings them into view. */
    void narrow(UnaryOperator<EntryFilter> change) {
        tab.set(Tab.LEDGER);
        entries.change(change);
    }

    void showEntries(EntryFilter filter) {
        narrow(old -> filter);
    }

    private void closeDetails() {
        summaries.close();
        entries.detail.clear();
    }

    void refresh() {
        if (subject.value().isEmpty()) {
            subject.refresh();
        } else {
            review.refresh();
            entries.detail.refresh();
        }
    }

    boolean isRested() {
        return throttle.isRested() && !review.loadingProperty().get();
    }

    /** An outside source's entries are all usage. */
    boolean hasWallet() {
        return session.offers(Requests.class);
    }

    boolean countsTokens() {
        return session.accounts().countsTokens();
    }

    ZoneId dayZone() {
        return session.dayZone();
    }

    Exports.Writer evidence(Subject of) {
        return (file, progress) -> session.disputes()
                .exportEvidence(of.account().id(), of.period(), file, progress)
                .rows();
    }

    Action<Charges.Counter, Boolean> recount(Account account, Charges.Counter counter) {
        return new Action<>(() -> counter, (previewed, reason, progress) -> {
            session.get(CapCounters.class).recount(account.id(), counter.month(), reason);
            return true;
        });
    }
}
