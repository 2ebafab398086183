package dev.plumbline.ui.answers;

import dev.plumbline.app.Session;
import dev.plumbline.app.answers.Answer;
import dev.plumbline.app.answers.Answers;
import dev.plumbline.app.answers.Question;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ui.kit.dialog.Exports;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import dev.plumbline.ui.kit.loading.RefreshThrottle;
import dev.plumbline.ui.kit.navigation.Place;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** One account, the question that is asked of it, and the answer. */
final class AnswersModel {
    /** The account, and the period with which the screen opens. */
    record Opening(Account account, DayRange period) {}

    final Loader<Opening> opening;
    final Loader<Answer> answer;
    final ObjectProperty<Question> question = new SimpleObjectProperty<>(Question.BALANCE);

    private final Session session;
    private final Answers answers;
    private final Consumer<Place> remember;
    private final RefreshThrottle throttle = new RefreshThrottle();
    private String accountId = "";
    private DayRange period = DayRange.ALL_TIME;
    private String zone = ZoneId.systemDefault().getId();

    AnswersModel(Background background, Session session, Consumer<Place> remember) {
        this.session = session;
        this.remember = remember;
        answers = session.get(Answers.class);
        opening = background.loader();
        answer = background.loader();
        opening.onValue(found -> choosePeriod(found.period()));
    }

    void show(Place.Answers place) {
        accountId = place.accountId();
        question.set(place.question());
        answer.clear();
        opening.load(() -> new Opening(session.disputes().account(place.accountId()), periodOf(place)));
    }

    /** With no period given, this month or, for an account that has been idle, that of its last entry. */
    private DayRange periodOf(Place.Answers place) {
        return place.period() != null
                ? place.period()
                : DayRange.of(
                        YearMonth.from(session.recent(1, place.accountId()).to()));
    }

    void chooseQuestion(Question chosen) {
        question.set(chosen);
        ask();
    }

    DayRange period() {
        return period;
    }

    void choosePeriod(DayRange chosen) {
        period = chosen;
        ask();
    }

    String zone() {
        return zone;
    }

    void chooseZone(String chosen) {
        if (!chosen.equals(zone)) {
            zone = chosen;
            ask();
        }
    }

    private void ask() {
        remember.accept(new Place.Answers(accountId, question.get(), period));
        Supplier<Answer> asking = asking();
        answer.load(() -> throttle.timed(asking));
    }

    /** Takes the choices as they are now, for another thread. */
    private Supplier<Answer> asking() {
        Question asked = question.get();
        String id = accountId;
        DayRange days = period;
        String inZone = zone;
        return () -> answers.answer(asked, id, days, inZone);
    }

    String exportName() {
        return question.get().name().toLowerCase(Locale.ROOT).replace('_', '-') + "-" + accountId + ".xlsx";
    }

    /** Asks again, so that the file's figures and tables are of one instant. */
    Exports.Writer export() {
        Supplier<Answer> asking = asking();
        return (file, progress) -> answers.export(asking, file, progress);
    }

    void refresh() {
        (opening.value().isEmpty() ? opening : answer).refresh();
    }

    boolean isRested() {
        return throttle.isRested() && !answer.loadingProperty().get();
    }
}
