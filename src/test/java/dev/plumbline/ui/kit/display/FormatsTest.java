package dev.plumbline.ui.kit.display;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.ledger.Money;
import dev.plumbline.ui.kit.filter.PeriodPicker;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0|0.00",
                "1234567.895|1,234,567.90",
                "-12.5|−12.50",
                "0.5|0.50",
                "0.01234|0.0123",
                "0.99999|1.00",
                "0.0000424|0.000042",
                "1E-30|<0.000001",
                "-1E-30|>−0.000001",
                "99999999999999999999.99|99,999,999,999,999,999,999.99"
            })
    void amountsShowAsManyDecimalsAsTheyNeed(BigDecimal amount, String shown) {
        assertThat(Formats.amount(amount, "USD")).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2008|JPY|2,008 JPY",
                "0|JPY|0 JPY",
                "195.3225|JPY|195 JPY",
                "0.3|JPY|0.3 JPY",
                "1.234|KWD|1.234 KWD",
                "0.5|KWD|0.500 KWD",
                "5|CRD|5.00 CRD",
                "5|XXX|5.00 XXX"
            })
    void eachCurrencyHasItsOwnDecimals(BigDecimal amount, String currency, String shown) {
        assertThat(Formats.money(amount, currency)).isEqualTo(shown);
        assertThat(new Money(amount, currency).rounded(Locale.ENGLISH)).isEqualTo(shown);
    }

    @Property(seed = "7", tries = 500)
    void onlyZeroLooksLikeZero(@ForAll int digits, @ForAll @IntRange(max = 30) int scale) {
        for (String currency : List.of("USD", "JPY", "KWD")) {
            assertThat(Formats.amount(BigDecimal.valueOf(digits, scale), currency)
                            .matches(".*[1-9].*"))
                    .isEqualTo(digits != 0);
            assertThat(new Money(BigDecimal.valueOf(digits, scale), currency)
                            .rounded(Locale.ENGLISH)
                            .matches(".*[1-9].*"))
                    .isEqualTo(digits != 0);
        }
        assertThat(Formats.amount(BigDecimal.valueOf(digits, scale), 2).matches(".*[1-9].*"))
                .isEqualTo(digits != 0);
    }

    @Test
    void timesAreUtcWhateverTheMachinesZone() {
        assertThat(Formats.time(Instant.parse("2026-03-31T23:59:59Z"))).isEqualTo("2026-03-31 23:59:59 UTC");
    }

    @Test
    void lastMonthRunsFromItsFirstDayToItsLast() {
        assertThat(Formats.period(PeriodPicker.Preset.LAST_MONTH.on(LocalDate.of(2028, 3, 31))))
                .isEqualTo("1 Feb – 29 Feb 2028 UTC");
    }
}
