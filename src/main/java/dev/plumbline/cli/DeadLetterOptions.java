package dev.plumbline.cli;

import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.db.Problem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which dead letters a command means. */
final class DeadLetterOptions {

    @Option(names = "--group", paramLabel = "GROUP", description = "Only this consumer group.")
    private @Nullable String group;

    @Option(names = "--cause", paramLabel = "TEXT", description = "Only this cause, exactly as `groups` prints it.")
    private @Nullable String cause;

    @Option(names = "--account", paramLabel = "ID", description = "Only this account.")
    private @Nullable String accountId;

    @Option(names = "--tenant", paramLabel = "NAME", description = "Only this tenant.")
    private @Nullable String tenant;

    @Option(names = "--key", paramLabel = "KEY", description = "Only this message. Repeat it for several.")
    private List<String> keys = new ArrayList<>();

    @Mixin
    private OpenPeriod died;

    @Option(names = "--all", description = "Every dead letter. An action needs this or a filter.")
    private boolean all;

    void requireAChoice() {
        boolean filtered = Stream.of(group, cause, accountId, tenant).anyMatch(Objects::nonNull);
        if (!all && !filtered && keys.isEmpty() && !died.isGiven()) {
            throw Problem.badInput("Say which dead letters: give a filter such as --group, or --all.");
        }
    }

    DeadLetterFilter filter(DeadLetters deadLetters) {
        Instant from = died.isGiven() ? died.days().start() : null;
        Instant until = died.isGiven() ? died.days().end() : null;
        return deadLetters.typed(new DeadLetterFilter(false, group, cause, accountId, tenant, from, until, null), keys);
    }
}
