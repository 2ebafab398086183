package dev.plumbline.app.health;

import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.messages.Queues;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The health of an outside source. A mapping may describe little, so it says what was checked and what was not.
 *
 * @param drift the totals of the mapping's own summaries; it lists no cells
 */
public record SourceReport(
        List<Finding> findings,
        List<String> checked,
        List<String> unchecked,
        Optional<Queues> queues,
        Optional<DriftReport> drift) {
    static final SourceReport EMPTY = of(List.of(), List.of(), List.of());

    static SourceReport of(List<Finding> findings, List<String> checked, List<String> unchecked) {
        return new SourceReport(findings, checked, unchecked, Optional.empty(), Optional.empty());
    }

    SourceReport plus(SourceReport other) {
        return new SourceReport(
                Health.inOrder(findings, other.findings),
                Stream.concat(checked.stream(), other.checked.stream()).toList(),
                Stream.concat(unchecked.stream(), other.unchecked.stream())
                        .distinct()
                        .toList(),
                queues.or(other::queues),
                drift.or(other::drift));
    }

    public boolean checkedNothing() {
        return checked.isEmpty() && findings.isEmpty();
    }
}
