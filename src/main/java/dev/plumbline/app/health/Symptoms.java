package dev.plumbline.app.health;

import dev.plumbline.app.messages.Claim;
import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.OwnMessages;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Looks for the signs of a broken inbox among its claims. */
record Symptoms(Messages messages, Instant now) {
    Optional<Finding> find(ClaimFilter.Symptom symptom, Finding.Kind kind) {
        ClaimFilter filter = ClaimFilter.of(symptom);
        long count = messages.count(filter);
        if (count == 0) {
            return Optional.empty();
        }
        List<Claim> some = messages.claims(filter).first(1_000);
        Claim worst = Collections.max(
                some,
                Comparator.comparingInt(Claim::deliveries).thenComparing(Claim::openedAt, Comparator.reverseOrder()));
        long mostClaims = Collections.max(some.stream()
                .collect(Collectors.groupingBy(claim -> List.of(claim.group(), claim.key()), Collectors.counting()))
                .values());
        return Optional.of(Finding.of(
                kind,
                new Finding.Evidence.Claims(filter),
                count,
                worst.deliveries(),
                worst.attempts(),
                Duration.between(worst.openedAt(), now).toHours(),
                count / Messages.COUNT_LIMIT,
                mostClaims,
                // Only in Plumbline's own inbox is a missing tenant looked for among recent claims alone.
                messages instanceof OwnMessages ? 1 : 0));
    }
}
