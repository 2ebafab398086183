package dev.plumbline.app.health;

import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.app.messages.ClaimFilter.Symptom;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.app.outside.InboxGuard;
import dev.plumbline.app.outside.OutsideMessages;
import dev.plumbline.app.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The checks on a third party's outbox, inbox or jobs, as far as its mapping allows. Use it once. */
final class SourceMessageChecks {
    private static final Words WORDS = Words.of(SourceHealth.class);

    private final OutsideMessages messages;
    private final Queues queues;
    private final List<Finding> findings = new ArrayList<>();
    private final List<String> checked = new ArrayList<>();
    private final List<String> unchecked = new ArrayList<>();

    SourceMessageChecks(OutsideMessages messages) {
        this.messages = messages;
        this.queues = messages.queues();
    }

    SourceReport run() {
        if (messages.hasInbox()) {
            Optional<InboxGuard> guard = messages.guard();
            check(
                    "index",
                    guard.isPresent(),
                    () -> guard.filter(found -> !found.holds()).map(SourceMessageChecks::wrongIndex));
            symptom(Symptom.NO_TENANT, Finding.Kind.CLAIMS_WITHOUT_TENANT);
            symptom(Symptom.SEVERAL_CLAIMS, Finding.Kind.SEVERAL_CLAIMS);
        }
        if (messages.hasInbox() || messages.canShow(Symptom.REDELIVERED)) {
            symptom(Symptom.REDELIVERED, Finding.Kind.REDELIVERED);
        }
        var queueChecks = new QueueChecks(queues);
        check("backlog", messages.parts().knowsBacklog(), queueChecks::backlog);
        check("dead", messages.hasDeadLetters(), queueChecks::deadLetters);
        if (messages.parts().hasClaims()
                && messages.parts().hasOutbox()
                && !messages.parts().tracksRelay()) {
            unchecked.add(WORDS.get("unchecked.relay"));
        }
        messages.partlyHidden().forEach(table -> unchecked.add(WORDS.get("unchecked.hidden", table)));
        return new SourceReport(findings, checked, unchecked, Optional.of(queues), Optional.empty());
    }

    private void symptom(Symptom symptom, Finding.Kind kind) {
        check(
                symptom.name(),
                messages.canShow(symptom),
                () -> new Symptoms(messages, queues.asOf()).find(symptom, kind));
    }

    private void check(String name, boolean possible, Supplier<Optional<Finding>> check) {
        if (possible) {
            checked.add(WORDS.get("checked." + name));
            check.get().map(SourceHealth::reworded).ifPresent(findings::add);
        } else {
            unchecked.add(WORDS.get("unchecked." + name));
        }
    }

    private static Finding wrongIndex(InboxGuard guard) {
        var seen = new ArrayList<String>();
        String declared = "(" + String.join(", ", guard.declared()) + ")";
        String actual = String.join(" and ", guard.indexes());
        seen.add(WORDS.get(
                guard.onDeclaredKey() ? "index.declared" : actual.isEmpty() ? "index.none" : "index.other",
                guard.table(),
                declared,
                actual));
        guard.nulls().forEach((column, rows) -> seen.add(WORDS.get("index.nulls", column, rows)));
        return Finding.of(
                Finding.Kind.WRONG_UNIQUE_INDEX,
                String.join(" ", seen),
                Finding.say("WRONG_UNIQUE_INDEX.matters"),
                new Finding.Evidence.Claims(ClaimFilter.ALL));
    }
}
