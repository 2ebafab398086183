package dev.plumbline.ui.deadletters;

import dev.plumbline.app.Operations;
import dev.plumbline.app.Session;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.deadletters.DeadLetterPlan;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.animation.PauseTransition;

/** Follows the latest requeue until each of its messages has succeeded or is dead again. */
final class RequeueModel {

    /**
     * How it stands.
     *
     * @param stalled whether a group has no worker or is paused, so that waiting messages will go on waiting
     */
    record Standing(DeadLettersModel.Done requeue, DeadLetters.Progress progress, boolean stalled) {

        long untried() {
            return requeue.plan().messages() - requeue.outcome().messages();
        }
    }

    final Loader<Standing> standing;

    private final PauseTransition pause = new PauseTransition(javafx.util.Duration.millis(700));
    private final Operations operations;

    RequeueModel(Background background, Session session) {
        operations = session.requireOperations();
        standing = background.loader();
        pause.setOnFinished(event -> standing.refresh());
        standing.loadingProperty().subscribe(loading -> {
            if (!loading
                    && standing.value().filter(now -> !now.progress().isOver()).isPresent()) {
                pause.playFromStart();
            }
        });
    }

    void follow(DeadLettersModel.Done requeue) {
        standing.load(() -> {
            DeadLetters.Progress progress =
                    operations.deadLetters().follow(requeue.outcome().auditId());
            return new Standing(requeue, progress, !progress.isOver() && isStalled(requeue.plan()));
        });
    }

    private boolean isStalled(DeadLetterPlan plan) {
        Queues queues = operations.messages().queues();
        Set<String> involved =
                plan.groups().stream().map(DeadLetterGroup::group).collect(Collectors.toSet());
        return queues.groups().stream().anyMatch(group -> !group.isDelivering() && involved.contains(group.name()));
    }

    /** Stops asking, until {@code standing} is refreshed. */
    void rest() {
        standing.cancel();
        pause.stop();
    }
}
