package dev.plumbline.cli;

import dev.plumbline.app.drift.Drift;
import dev.plumbline.app.drift.DriftFilter;
import dev.plumbline.app.drift.Outlook;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which differences a command means. */
final class DifferenceOptions {

    @Option(
            names = "--projection",
            paramLabel = "NAME",
            description = "Only this summary: account, model, feature or api_key.")
    private @Nullable String summary;

    @Option(names = "--cause", paramLabel = "CAUSE", description = "Only unexplained, dead_lettered or in_flight.")
    private DriftFilter.@Nullable Cause cause;

    @Option(names = "--outlook", paramLabel = "OUTLOOK", description = "Only this outlook, such as outside_window.")
    private @Nullable Outlook outlook;

    @Option(names = "--tenant", paramLabel = "NAME", description = "Only this tenant's accounts.")
    private @Nullable String tenant;

    @Option(names = "--at-least", paramLabel = "AMOUNT", description = "Only differences this large, either way.")
    private @Nullable BigDecimal atLeast;

    DriftFilter filter(Drift drift) {
        return new DriftFilter(summary == null ? null : drift.summary(summary), cause, outlook, tenant, atLeast);
    }
}
