package dev.plumbline.ui.answers;

import java.util.Locale;
import dev.plumbline.app.Session;
import dev.plumbline.app.answers.Question;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ui.kit.loading.Loader;
import java.time.YearMonth;
import dev.plumbline.app.answers.Answer;
import dev.plumbline.ui.kit.dialog.Exports;
import java.util.function.Consumer;
import java.util.function.Supplier;
import dev.plumbline.ui.kit.loading.RefreshThrottle;
import dev.plumbline.ui.kit.navigation.Place;
import javafx.beans.property.SimpleObjectProperty;
import dev.plumbline.app.answers.Answers;
import dev.plumbline.ui.kit.loading.Background;
import javafx.beans.property.ObjectProperty;
import java.time.ZoneId;

/** One account, the question that is asked of it, and the answer. */
final class AnswersModel {
    record Subject(Account account, DayRange period) {}

    final Loader<Subject> subject;
    final Loader<Answer> answer;
    final ObjectProperty<Question> question = new SimpleObjectProperty<>(Question.BALANCE);

    private final Session session;
    private final Answers answers;
    private final Consumer<Place> remember;
    private final RefreshThrottle throttle = new RefreshThrottle();
    private String accountId = "";
    private String zone = ZoneId.systemDefault().getId();

    AnswersModel(Background background, Session session, Consumer<Place> remember) {
        this.session = session;
        this.remember = remember;
        answers = session.get(Answers.class);
        subject = background.loader();
        answer = background.loader();
        subject.onValue(found -> ask());
    }

    void show(Place.Answers place) {
        accountId = place.accountId();
        question.set(place.question());
        answer.clear();
        subject.load(() -> new Subject(session.disputes().account(place.accountId()), periodOf(place)));
    }

    /** With no period given, this month or, for an account that has been idle, that of its last entry. */
    private DayRange periodOf(Place.Answers place) {
        return place.period() != null
                ? place.period()
                : DayRange.of(YearMonth.from(session.recent(1, place.accountId()).to()));
    }

    void chooseQuestion(Question chosen) {
        question.set(chosen);
        ask();
    }

    void choosePeriod(DayRange period) {
        show(new Place.Answers(accountId, question.get(), period));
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
        subject.value().ifPresent(found -> {
            remember.accept(new Place.Answers(accountId, question.get(), found.period()));
            Supplier<Answer> asking = asking(found);
            answer.load(() -> throttle.timed(asking));
        });
    }

    private Supplier<Answer> asking(Subject about) {
        Question asked = question.get();
        String inZone = zone;
        return () -> answers.answer(asked, about.account().id(), about.period(), inZone);
    }

    String exportName() {
        return question.get().name().toLowerCase(Locale.ROOT).replace('_', '-') + "-" + accountId + ".xlsx";
    }

    /** Asks again, so that the file's figures and tables are of one instant. */
    Exports.Writer export() {
        Supplier<Answer> asking = asking(subject.value().orElseThrow());
        return (file, progress) -> answers.export(asking, file, progress);
    }

    void refresh() {
        (subject.value().isEmpty() ? subject : answer).refresh();
    }

    boolean isRested() {
        return throttle.isRested() && !answer.loadingProperty().get();
    }
}
