package dev.plumbline.cli;

import dev.plumbline.app.accounts.BillingSource;
import dev.plumbline.app.drift.DriftFilter;
import dev.plumbline.app.drift.Outlook;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.Summary;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which differences a command means. */
final class DifferenceOptions {

    @Option(names = "--projection", paramLabel = "NAME", description = "Only account, model, feature or api_key.")
    private @Nullable String projection;

    @Option(names = "--cause", paramLabel = "CAUSE", description = "Only unexplained, dead_lettered or in_flight.")
    private DriftFilter.@Nullable Cause cause;

    @Option(names = "--outlook", paramLabel = "OUTLOOK", description = "Only this outlook, such as outside_window.")
    private @Nullable Outlook outlook;

    @Option(names = "--tenant", paramLabel = "NAME", description = "Only this tenant's accounts.")
    private @Nullable String tenant;

    @Option(names = "--at-least", paramLabel = "AMOUNT", description = "Only differences this large, either way.")
    private @Nullable BigDecimal atLeast;

    DriftFilter filter(BillingSource books) {
        return new DriftFilter(projection == null ? null : find(books, projection), cause, outlook, tenant, atLeast);
    }

    private static Summary find(BillingSource books, String name) {
        List<String> names = books.summaries().stream().map(Summary::name).toList();
        if (!names.contains(name)) {
            throw Problem.badInput(
                    "There is no projection " + name + ". Choose from " + String.join(", ", names) + ".");
        }
        return books.summaries().get(names.indexOf(name));
    }
}
