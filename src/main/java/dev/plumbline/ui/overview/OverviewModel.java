package dev.plumbline.ui.overview;

import dev.plumbline.app.Session;
import dev.plumbline.app.drift.DifferenceSums;
import dev.plumbline.app.drift.DriftFilter;
import dev.plumbline.app.drift.DriftRecord;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.drift.DriftTotal;
import dev.plumbline.app.drift.RecordedCheck;
import dev.plumbline.app.health.Finding;
import dev.plumbline.app.health.Health;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Summary;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import dev.plumbline.ui.kit.loading.RefreshThrottle;
import dev.plumbline.ui.kit.navigation.Place;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The health of the database, in two parts: one that is quick at any size, and one that reads the ledger. */
final class OverviewModel {

    private static final Duration LEDGER_INTERVAL = Duration.ofMinutes(5);

    record Quick(Queues queues, List<Finding> findings) {}

    /**
     * What reading the ledger has shown so far.
     *
     * @param charges empty while they, the cap counters and the closed months are still being checked, which comes last
     * @param unconfirmed the age of a recorded result, while a new check is under way
     */
    record Deep(
            Health.Deep health, Optional<List<Finding>> charges, Instant checkedAt, Optional<Duration> unconfirmed) {
        static Deep ofDrift(RecordedCheck.Dated<Health.Deep> drift) {
            Optional<Duration> unconfirmed = drift.confirming() ? Optional.of(drift.age()) : Optional.empty();
            return new Deep(drift.found(), Optional.empty(), drift.checkedAt(), unconfirmed);
        }

        List<Finding> findings() {
            return Health.inOrder(health.findings(), charges.orElse(List.of()));
        }
    }

    final Loader<Quick> quick;
    final Loader<Deep> deep;

    private final Messages messages;
    private final Health health;
    private final RefreshThrottle throttle = new RefreshThrottle();
    private final DriftRecord record;
    private DayRange period = DayRange.ALL_TIME;
    private Instant askedAt = Instant.MIN;

    OverviewModel(Background background, Session session) {
        messages = session.get(Messages.class);
        health = session.get(Health.class);
        record = session.get(DriftRecord.class);
        quick = background.loader();
        deep = background.loader();
    }

    void refresh() {
        refresh(Instant.MAX);
    }

    /** A recorded result from after that time is taken as it is. */
    private void refresh(Instant newerThan) {
        refreshQuick();
        if (!isComplete()) {
            choose(period);
            return;
        }
        RecordedCheck<Health.Deep> check = check(period);
        askedAt = Instant.now();
        deep.refresh(() -> throttle.timed(() -> completed(check.after(newerThan))));
    }

    /** A small ledger is read again at each visit, and a large one only once the server has had its rest. */
    void visit() {
        if (deep.value().isEmpty() || throttle.isRested() || throttle.isCheap()) {
            refresh();
        } else {
            refreshQuick();
        }
    }

    void refreshAutomatically() {
        boolean recent = deep.value().isPresent()
                && (askedAt.plus(LEDGER_INTERVAL).isAfter(Instant.now()) || !throttle.isRested());
        if (recent || deep.loadingProperty().get()) {
            refreshQuick();
        } else {
            refresh(deep.value().map(Deep::checkedAt).orElse(Instant.MAX));
        }
    }

    /** Opens on the recorded result, if there is one, and then confirms it. */
    void choose(DayRange days) {
        period = days;
        askedAt = Instant.now();
        deep.loadInParts(soFar -> throttle.timed(() -> {
            RecordedCheck.Dated<Health.Deep> drift = check(days).open(recorded -> soFar.accept(Deep.ofDrift(recorded)));
            soFar.accept(Deep.ofDrift(drift));
            return completed(drift);
        }));
    }

    private RecordedCheck<Health.Deep> check(DayRange days) {
        return new RecordedCheck<>(record, days, (comparison, anew, soFar) -> health.drift(comparison, days));
    }

    private Deep completed(RecordedCheck.Dated<Health.Deep> drift) {
        List<Finding> charges = health.charges(drift.found().drift().period());
        return new Deep(health.withOthers(drift.found()), Optional.of(charges), drift.checkedAt(), Optional.empty());
    }

    Optional<Duration> unconfirmed() {
        return deep.value().flatMap(Deep::unconfirmed);
    }

    /** Those known so far, causes before their symptoms. */
    List<Finding> findings() {
        return Health.inOrder(
                quick.value().map(Quick::findings).orElse(List.of()),
                deep.value().map(Deep::findings).orElse(List.of()));
    }

    /** Whether every check has answered, so that having no finding means something. */
    boolean isComplete() {
        return deep.value().flatMap(Deep::charges).isPresent();
    }

    Optional<DriftReport> drift() {
        return deep.value().map(checked -> checked.health().drift());
    }

    /** Customers' open differences in the summary that usage pages total. */
    DifferenceSums customers() {
        return DifferenceSums.of(
                drift().map(report -> report.totalsOf(Summary.ACCOUNT)).orElse(List.of()), DriftTotal::customers);
    }

    static Place placeOf(Finding.Evidence evidence) {
        if (evidence instanceof Finding.Evidence.Claims claims) {
            return new Place.Messages(claims.filter(), null);
        }
        if (evidence instanceof Finding.Evidence.Differences differences) {
            return new Place.Drift(differences.period(), DriftFilter.of(differences.outlook()));
        }
        if (evidence instanceof Finding.Evidence.Counters) {
            return new Place.Counters();
        }
        if (evidence instanceof Finding.Evidence.Counter counter) {
            return new Place.Account(counter.accountId(), DayRange.of(counter.month()), null, null);
        }
        if (evidence instanceof Finding.Evidence.Suspects suspects) {
            return Place.Cases.ofSuspects(suspects.days());
        }
        if (evidence instanceof Finding.Evidence.ClosedMonth closed) {
            return new Place.Months(closed.month());
        }
        if (evidence instanceof Finding.Evidence.Rebuilds) {
            return new Place.Rebuilds();
        }
        return evidence instanceof Finding.Evidence.DeadLetters ? new Place.DeadLetters() : new Place.Messages();
    }

    private void refreshQuick() {
        quick.refresh(() -> new Quick(messages.queues(), health.quick()));
    }
}
