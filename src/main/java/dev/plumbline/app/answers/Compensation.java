package dev.plumbline.app.answers;

import dev.plumbline.app.tables.Column;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/**
 * What has been done for an account in a period. Amounts have the customer's signs: positive is in their favour.
 *
 * @param credits less those that were taken back
 * @param withdrawn the credits that were taken back, as a positive amount
 * @param laterCredits given after the period, as a credit is dated on the day when it is given
 */
public record Compensation(
        long correctedEntries,
        BigDecimal corrections,
        BigDecimal credits,
        BigDecimal withdrawn,
        BigDecimal laterCredits) {
    static final Compensation NONE =
            new Compensation(0, BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.ZERO);

    static final List<Column<Compensation>> COLUMNS = List.of(
            Column.count("correctedEntries", "Entries corrected", Compensation::correctedEntries),
            Column.amount("corrections", "Given back by corrections", Compensation::corrections),
            Column.amount("credits", "Credits", Compensation::credits),
            Column.amount("laterCredits", "Credits after the period", Compensation::laterCredits));

    /** By account id. An account with none may be missing. */
    static Map<String, Compensation> read(Handle handle, List<String> accountIds, DayRange period) {
        var found = new HashMap<String, Compensation>();
        Sql.file(Compensation.class, "of-accounts")
                .with("accounts", accountIds)
                .with("start", period.start())
                .with("end", period.end())
                .stream(
                        handle,
                        row -> found.put(
                                row.text("account_id"),
                                new Compensation(
                                        row.number("corrected_entries"),
                                        row.decimal("corrections"),
                                        row.decimal("credits"),
                                        row.decimal("withdrawn"),
                                        row.decimal("later_credits"))));
        return found;
    }

    String tell(Sentences sentences) {
        var told = new ArrayList<String>();
        if (correctedEntries > 0) {
            String key = corrections.signum() > 0
                    ? "done.gaveBack"
                    : corrections.signum() < 0 ? "done.charged" : "done.even";
            told.add(sentences.say(key, corrections.abs(), correctedEntries));
        }
        if (credits.add(withdrawn).signum() > 0) {
            told.add(sentences.say("done.credited", credits.add(withdrawn)));
        }
        if (withdrawn.signum() > 0) {
            told.add(sentences.say("done.creditWithdrawn", withdrawn));
        }
        if (told.isEmpty()) {
            told.add(sentences.say("done.nothing"));
        }
        if (laterCredits.signum() > 0) {
            told.add(sentences.say("done.creditedLater", laterCredits));
        }
        return String.join(" ", told);
    }
}
