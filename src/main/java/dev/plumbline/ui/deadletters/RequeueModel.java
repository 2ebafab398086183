package dev.plumbline.ui.deadletters;

import dev.plumbline.app.Session;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/** Follows the latest requeue until each of its messages has succeeded or is dead again. */
final class RequeueModel {

    record Standing(DeadLettersModel.Done requeue, DeadLetters.Progress progress) {}

    final Loader<Standing> standing;

    /** True while the last answer was not final, and nobody is asking yet. The view then asks again after a pause. */
    final BooleanProperty due = new SimpleBooleanProperty();

    private final DeadLetters deadLetters;

    RequeueModel(Background background, Session session) {
        deadLetters = session.get(DeadLetters.class);
        standing = background.loader();
        standing.loadingProperty()
                .subscribe(loading -> due.set(!loading
                        && standing.value()
                                .filter(now -> !now.progress().isOver())
                                .isPresent()));
    }

    void follow(DeadLettersModel.Done requeue) {
        standing.load(
                () -> new Standing(requeue, deadLetters.follow(requeue.outcome().auditId())));
    }
}
