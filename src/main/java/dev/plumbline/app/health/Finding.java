package dev.plumbline.app.health;

import dev.plumbline.app.drift.Outlook;
import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.DayRange;
import java.time.YearMonth;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Something that is wrong now: what was seen, why it matters, what to do, and where the rows are. */
public record Finding(Kind kind, String title, String seen, String whyItMatters, String whatToDo, Evidence evidence) {

    private static final Words WORDS = Words.of(Finding.class);

    /** In the order in which a fault runs its course, from cause to symptom. */
    public enum Kind {
        LEDGER_CHANGED(true, HealthCheck.DRIFT),
        WRONG_UNIQUE_INDEX(true, HealthCheck.QUEUES),
        CLAIMS_WITHOUT_TENANT(true, HealthCheck.QUEUES),
        SEVERAL_CLAIMS(true, null),
        REDELIVERED(true, HealthCheck.QUEUES),
        DRIFT_RETURNED(true, HealthCheck.DRIFT),
        REBUILDS_CORRECTING(false, HealthCheck.QUEUES),
        DRIFT_INSIDE_WINDOW(false, HealthCheck.DRIFT),
        DRIFT_OUTSIDE_WINDOW(false, HealthCheck.DRIFT),
        SUMMARY_DIFFERS(false, null),
        ROWS_UNREADABLE(false, null),
        COUNTER_DIFFERS(true, HealthCheck.COUNTERS),
        REPORTED_ENTRIES_MISSING(true, HealthCheck.MONTHS),
        SUSPECT_CHARGES(false, HealthCheck.CHARGES),
        NO_WORKER(true, HealthCheck.QUEUES),
        GROUP_UNSERVED(true, HealthCheck.QUEUES),
        WORKER_UNSUBSCRIBED(true, HealthCheck.QUEUES),
        TOPIC_UNREAD(true, HealthCheck.QUEUES),
        TOPIC_BEHIND(false, HealthCheck.QUEUES),
        BACKLOG(false, HealthCheck.QUEUES),
        OPEN_TOO_LONG(false, HealthCheck.QUEUES),
        REBUILD_OVERDUE(false, HealthCheck.QUEUES),
        UNBILLED_CALLS(false, HealthCheck.QUEUES),
        DEAD_LETTERS(false, HealthCheck.QUEUES),
        WEBHOOK_FAILING(false, HealthCheck.QUEUES),
        LATE_ENTRIES(false, HealthCheck.MONTHS);

        private final boolean critical;
        private final @Nullable HealthCheck check;

        Kind(boolean critical, @Nullable HealthCheck check) {
            this.critical = critical;
            this.check = check;
        }

        public boolean critical() {
            return critical;
        }

        /** The one that raises it; null if only an outside source can have it. */
        public @Nullable HealthCheck check() {
            return check;
        }

        /** As JSON, metrics and posts name it. */
        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The rows behind a finding. */
    public sealed interface Evidence {
        record Claims(ClaimFilter filter) implements Evidence {}

        record Differences(DayRange period, @Nullable Outlook outlook) implements Evidence {}

        record Counter(String accountId, YearMonth month) implements Evidence {}

        /** From the first suspect charge to the last. */
        record Suspects(DayRange days) implements Evidence {}

        record ClosedMonth(YearMonth month) implements Evidence {}

        record Rebuilds() implements Evidence {}

        /** An outside source's running totals. */
        record Counters() implements Evidence {}

        /** Differences that another built-in mapping of the same database shows. */
        record OtherSource(String mapping, DayRange period) implements Evidence {}

        record Queues() implements Evidence {}

        record DeadLetters() implements Evidence {}
    }

    static Finding of(Kind kind, Evidence evidence, Object... figures) {
        return of(kind, say(kind + ".seen", figures), say(kind + ".matters"), evidence);
    }

    static Finding of(Kind kind, String seen, String whyItMatters, Evidence evidence) {
        return new Finding(kind, say(kind + ".title"), seen, whyItMatters, say(kind + ".do"), evidence);
    }

    static String say(String key, Object... figures) {
        return WORDS.get(key, figures);
    }

    /** Whether it goes on doing harm until someone acts. */
    public boolean critical() {
        return kind.critical;
    }

    /** What was seen, for a reader outside the database. It names no customer. */
    String seenByOutsiders() {
        return evidence instanceof Evidence.Counter ? say("post.private") : seen;
    }
}
