package dev.plumbline.ui.account;

import dev.plumbline.books.Charges;
import dev.plumbline.dispute.Review;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.service.Session;
import dev.plumbline.ui.kit.Action;
import dev.plumbline.ui.kit.Background;
import dev.plumbline.ui.kit.Exports;
import dev.plumbline.ui.kit.Loader;
import dev.plumbline.ui.kit.Pace;
import dev.plumbline.ui.kit.Place;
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
    private final Pace pace = new Pace();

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
