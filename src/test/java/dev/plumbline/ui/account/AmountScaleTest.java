package dev.plumbline.ui.account;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AmountScaleTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            134.5 3        | 0 50 100 150
            100            | 0 50 100
            4              | 0 1 2 3 4
            0              | 0 1
            -12 30         | −20 0 20 40
            -0.7           | −0.8 −0.6 −0.4 −0.2 0.0
            0.00012        | 0.00000 0.00005 0.00010 0.00015
            2500000        | 0 1,000,000 2,000,000 3,000,000
            """)
    void ticksAreRoundAndHoldEveryAmount(String amounts, String labels) {
        AmountScale scale = AmountScale.covering(
                Stream.of(amounts.split(" ")).map(BigDecimal::new).toList());
        assertThat(scale.ticks().stream().map(scale::label)).containsExactly(labels.split(" "));
    }
}
