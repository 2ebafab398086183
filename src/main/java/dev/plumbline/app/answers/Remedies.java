package dev.plumbline.app.answers;

import java.math.BigDecimal;
import dev.plumbline.app.tables.Column;
import dev.plumbline.internal.Sql;
import java.util.List;
import dev.plumbline.ledger.DayRange;
import java.util.HashMap;
import java.util.ArrayList;
import org.jdbi.v3.core.Handle;
import java.util.Map;

/**
 * What has been done for an account in a period. Amounts have the customer's signs: positive is in their favour.
 *
 * @param laterCredits given after the period, as a credit is dated on the day when it is given
 */
public record Remedies(long correctedEntries, BigDecimal corrections, BigDecimal credits, BigDecimal laterCredits) {
    static final Remedies NONE = new Remedies(0, BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.ZERO);

    static final List<Column<Remedies>> COLUMNS = List.of(
            Column.count("correctedEntries", "Entries corrected", Remedies::correctedEntries),
            Column.amount("corrections", "Given back by corrections", Remedies::corrections),
            Column.amount("credits", "Credits", Remedies::credits),
            Column.amount("laterCredits", "Credits after the period", Remedies::laterCredits));

    /** By account id. An account with none may be missing. */
    static Map<String, Remedies> read(Handle handle, List<String> accountIds, DayRange period) {
        var found = new HashMap<String, Remedies>();
        Sql.file(Remedies.class, "of-accounts")
                .with("accounts", accountIds)
                .with("start", period.start())
                .with("end", period.end())
                .stream(handle, row -> found.put(
                        row.text("account_id"),
                        new Remedies(
                                row.number("corrected_entries"),
                                row.decimal("corrections"),
                                row.decimal("credits"),
                                row.decimal("later_credits"))));
        return found;
    }

    String tell(Sentences sentences) {
        var told = new ArrayList<String>();
        if (correctedEntries > 0) {
            String key = corrections.signum() > 0 ? "done.gaveBack" : corrections.signum() < 0 ? "done.charged" : "done.even";
            told.add(sentences.say(key, corrections.abs(), correctedEntries));
        }
        if (credits.signum() != 0) {
            told.add(sentences.say(credits.signum() > 0 ? "done.credited" : "done.creditWithdrawn", credits.abs()));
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
