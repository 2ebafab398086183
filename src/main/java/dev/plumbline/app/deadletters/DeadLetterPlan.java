package dev.plumbline.app.deadletters;

import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The preview of an action on dead letters. Carrying it out touches only the messages counted here.
 *
 * @param filter closed at the instant of the preview, so that later deaths are outside it
 * @param effects what it is known to do, in sentences
 */
public record DeadLetterPlan(
        Action action, DeadLetterFilter filter, List<DeadLetterGroup> groups, List<String> effects) {

    private static final Words WORDS = Words.of(DeadLetterPlan.class);

    public enum Action {
        REQUEUE,
        DISCARD,
        /** Undoes a discard. */
        RESTORE
    }

    public long messages() {
        return groups.stream().mapToLong(DeadLetterGroup::messages).sum();
    }

    /** How many of them a rebuild has counted already. */
    public long covered() {
        return groups.stream().mapToLong(DeadLetterGroup::covered).sum();
    }

    /** For Plumbline's own inbox. */
    static DeadLetterPlan of(Action action, DeadLetterFilter filter, List<DeadLetterGroup> groups) {
        long covered = groups.stream().mapToLong(DeadLetterGroup::covered).sum();
        var effects = new ArrayList<String>();
        for (Summary summaryType : Summary.OWN) {
            Map<String, Money> amounts = groups.stream()
                    .filter(group -> group.group().equals(summaryType.group()))
                    .flatMap(group -> group.heldBack().stream())
                    .collect(Collectors.toMap(Money::currency, money -> money, Money::plus, TreeMap::new));
            if (!amounts.isEmpty()) {
                String total = amounts.values().stream()
                        .map(money -> money.rounded(Locale.ENGLISH))
                        .collect(Collectors.joining(" and "));
                effects.add(WORDS.get(action + ".summary", summaryType.group(), total));
            }
        }
        long unbilled = groups.stream()
                .filter(DeadLetterGroup::isUnbilled)
                .mapToLong(DeadLetterGroup::messages)
                .sum();
        if (unbilled > 0) {
            effects.add(WORDS.get(action + ".unbilled", unbilled));
        }
        // A handler that is not Plumbline's own may do anything, such as append to the ledger.
        List<String> unknown = groups.stream()
                .filter(group -> action == Action.REQUEUE && !group.feedsASummary() && !group.isUnbilled())
                .map(DeadLetterGroup::group)
                .distinct()
                .sorted()
                .toList();
        if (effects.isEmpty() && unknown.isEmpty()) {
            effects.add(WORDS.get("noSummary"));
        }
        if (covered > 0) {
            effects.add(WORDS.get(action == Action.REQUEUE ? "REQUEUE.covered" : "covered", covered));
        }
        if (!unknown.isEmpty()) {
            effects.add(WORDS.get("REQUEUE.unknown", unknown.size(), String.join(", ", unknown)));
        } else if (action != Action.REQUEUE || unbilled == 0) {
            effects.add(WORDS.get(action + ".rest"));
        }
        return new DeadLetterPlan(action, filter, groups, effects);
    }
}
