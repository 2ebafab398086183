package dev.plumbline.ui.kit.navigation;

import dev.plumbline.app.answers.Question;
import dev.plumbline.app.audit.AuditLog;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.drift.DriftFilter;
import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.ledger.DayRange;
import java.time.LocalDate;
import java.time.YearMonth;
import org.jspecify.annotations.Nullable;

/** A screen and its filter: what a link leads to, and what Back returns to. Null leaves a choice to the screen. */
public sealed interface Place {

    record Overview() implements Place {}

    record Accounts(String search) implements Place {
        public Accounts() {
            this("");
        }
    }

    record Account(
            String id,
            @Nullable DayRange period,
            @Nullable LocalDate day,
            @Nullable String entryId,
            @Nullable Long importId)
            implements Place {
        public Account(String id, @Nullable DayRange period, @Nullable LocalDate day, @Nullable String entryId) {
            this(id, period, day, entryId, null);
        }

        /** The account's entries that one import appended. */
        public static Account ofImport(String id, DayRange period, long importId) {
            return new Account(id, period, null, null, importId);
        }

        public Account(String id) {
            this(id, null, null, null);
        }
    }

    /** One of a customer's other questions about their account. */
    record Answers(
            String accountId, Question question, @Nullable DayRange period) implements Place {}

    record Drift(@Nullable DayRange period, @Nullable DriftFilter filter) implements Place {

        public Drift() {
            this(null, null);
        }
    }

    /** With the case or the request that is open, or the period of the suspects. */
    record Cases(
            @Nullable Tab tab,
            @Nullable String ticket,
            @Nullable Long request,
            @Nullable DayRange period) implements Place {

        public enum Tab {
            CASES,
            APPROVALS,
            SUSPECTS
        }

        public static Cases of(String ticket) {
            return new Cases(Tab.CASES, ticket, null, null);
        }

        public static Cases ofRequest(long id) {
            return new Cases(Tab.APPROVALS, null, id, null);
        }

        public static Cases ofSuspects(DayRange period) {
            return new Cases(Tab.SUSPECTS, null, null, period);
        }

        public Cases(@Nullable Tab tab) {
            this(tab, null, null, null);
        }
    }

    /** With the month that is open. */
    record Months(@Nullable YearMonth month) implements Place {}

    /** An outside source's running totals. */
    record Counters() implements Place {}

    /** The history of rebuilds. */
    record Rebuilds() implements Place {}

    /** With no filter of claims, the outbox. The key is that of the message whose trail is open. */
    record Messages(@Nullable ClaimFilter claims, @Nullable String key) implements Place {
        public Messages() {
            this(null, null);
        }

        public static Messages of(String key) {
            return new Messages(null, key);
        }
    }

    record DeadLetters(DeadLetterFilter filter) implements Place {
        public DeadLetters() {
            this(DeadLetterFilter.ALL);
        }

        public DeadLetters(@Nullable String group, @Nullable String cause, @Nullable String account) {
            this(new DeadLetterFilter(false, group, cause, account, null, null, null, null));
        }
    }

    /** With the number of the import that is open. */
    record Imports(@Nullable Long id) implements Place {}

    record Audit(AuditLog.Filter filter) implements Place {
        public Audit() {
            this(AuditLog.Filter.ALL);
        }

        public Audit(String account) {
            this(new AuditLog.Filter(null, null, account, null, null));
        }
    }
}
