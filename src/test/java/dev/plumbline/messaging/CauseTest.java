package dev.plumbline.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CauseTest {

    @Property(seed = "7", tries = 600)
    void idsAndNumbersDoNotSplitACause(@ForAll long high, @ForAll long low, @ForAll int number) {
        String message = "Order %s of cus_%s (%s@example.com) failed after %d ms at 2025-03-%02dT10:00:00Z, owing %s"
                .formatted(
                        new UUID(high, low),
                        Long.toHexString(low) + "7",
                        "user" + number,
                        number,
                        Math.floorMod(number, 28) + 1,
                        number / 7.0);
        assertThat(cause(message)).isEqualTo("IllegalStateException: Order # of # (#) failed after # ms at #, owing #");
    }

    @Test
    void otherWordsDo() {
        assertThat(cause("Card 4242 was declined")).isNotEqualTo(cause("Card 4242 has expired"));
    }

    private static String cause(String message) {
        return Failure.of(new IllegalStateException(message)).cause();
    }
}
