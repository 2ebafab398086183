package dev.plumbline.app.answers;

import static dev.plumbline.testing.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.app.accounts.Reply;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Kind;
import dev.plumbline.testing.Fixtures;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;

class LocalDaysTest extends AcmeLedger {
    List<String> days(DayRange period, String zone) {
        return answers.localDays("acme", period, TimeZones.parse(zone)).days().stream()
                .map(day -> day.day().getDayOfMonth() + ": " + plain(day.local(), day.utc(), day.page()))
                .toList();
    }

    @Test
    void aDayFollowsItsZoneThroughTheChangeToSummerTime() {
        // New York's 9 March has 23 hours, from 05:00 UTC to 04:00.
        Fixtures.deliver(
                test.database(),
                call("a", "03-09T04:59", "1"),
                call("b", "03-09T05:00", "10"),
                call("c", "03-10T03:59", "100"),
                call("d", "03-10T04:00", "1000"),
                entry("paid", Kind.TOP_UP, "03-09T12:00", "-5"));

        assertThat(days(DayRange.of(MARCH), "new york"))
                .containsExactly("8: 1 0 0", "9: 110 11 11", "10: 1000 1100 1100");
        assertThat(days(DayRange.of(MARCH.atDay(9)), "America/New_York")).containsExactly("9: 110 11 11");
        assertThat(days(DayRange.of(MARCH.atDay(8)), "utc-5")).containsExactly("8: 1 0 0");
        assertThat(days(DayRange.of(MARCH), "UTC+9")).containsExactly("9: 11 11 11", "10: 1100 1100 1100");
        assertThat(days(DayRange.of(MARCH.plusMonths(1)), "Tokyo")).isEmpty();
    }

    @Test
    void aPageThatDiffersFromTheLedgerIsNotPutDownToTheZone() {
        Fixtures.deliver(test.database(), call("a", "03-10T12:00", "10"));
        test.sql("UPDATE plumbline.daily_by_account SET amount = 24");

        LocalDays answer = answers.localDays("acme", DayRange.of(DAY), ZoneId.of("Europe/Zagreb"));
        assertThat(answer.needsCare()).isTrue();
        assertThat(answer.reply(Reply.ENGLISH))
                .contains("the time zone makes no difference", "shows 24.00 USD and does not match");
    }

    @Test
    void aPageThatIsOnlyBehindIsNoFault() {
        append(call("a", "03-10T12:00", "10"));

        LocalDays answer = answers.localDays("acme", DayRange.ALL_TIME, ZoneId.of("Europe/Zagreb"));
        assertThat(answer.needsCare()).isFalse();
        assertThat(answer.reply(Reply.ENGLISH)).contains("10.00 USD has yet to appear on the page");
    }

    @Test
    void aNameWithSeveralMeaningsOrNoneIsRefused() {
        for (String name : List.of("IST", "Mars/Olympus", "")) {
            assertThatThrownBy(() -> TimeZones.parse(name)).hasMessageContaining("names no single time zone");
        }
    }
}
