package dev.plumbline.ui.account;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.Charges;
import dev.plumbline.app.accounts.Review;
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

/** One account and period: who it is, which comes at once, and the review, which may take a moment. */
final class AccountModel {

    private static final int DAYS = 30;

    record Subject(Account account, DayRange period) {}

    /** What was asked for, and the subject that it turned out to mean. */
    record Visit(Place.Account place, Subject subject) {}

    final Loader<Visit> visit;
    final Loader<Review> review;

    private final Session session;
    private final RefreshThrottle pace = new RefreshThrottle();

    AccountModel(Background background, Session session) {
        this.session = session;
        visit = background.loader();
        review = background.loader();
        visit.onValue(found -> review.load(() -> pace.timed(() ->
                session.disputes().review(found.place().id(), found.subject().period()))));
    }

    ZoneId dayZone() {
        return session.books().dayZone();
    }

    void show(Place.Account place) {
        review.clear();
        visit.load(() -> new Visit(place, new Subject(session.disputes().account(place.id()), periodOf(place))));
    }

    /** With no period given, the recent days or, for an older day that a link names, its month. */
    private DayRange periodOf(Place.Account place) {
        DayRange period = place.period() == null ? session.recent(DAYS, place.id()) : place.period();
        LocalDate day = place.day();
        return day == null || period.contains(day) ? period : DayRange.of(YearMonth.from(day));
    }

    Optional<Subject> subject() {
        return visit.value().map(Visit::subject);
    }

    boolean isRested() {
        return pace.isRested() && !review.loadingProperty().get();
    }

    Exports.Writer evidence(Subject subject) {
        return (file, progress) ->
                session.disputes().exportEvidence(subject.account().id(), subject.period(), file, progress);
    }

    Action<Charges.Counter, Boolean> recount(Account account, Charges.Counter counter) {
        return new Action<>(() -> counter, (previewed, reason, progress) -> {
            session.requireOperations().repairs().recountBudget(account.id(), counter.month(), reason);
            return true;
        });
    }
}
