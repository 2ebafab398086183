package dev.plumbline.app.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PayloadsTest {

    @Test
    void onlyTheSpaceBetweenValuesChanges() {
        String formatted =
                Payloads.formatted(" {\"a\" : 1.50,\"a\":[1E400,{},[ ]],\"b\":{\"c\":\"x, \\\"{y}: \\u00e9\\\\\"}}\n");

        assertThat(formatted).isEqualTo("""
                {
                  "a": 1.50,
                  "a": [
                    1E400,
                    {},
                    []
                  ],
                  "b": {
                    "c": "x, \\"{y}: \\u00e9\\\\"
                  }
                }""");
        assertThat(Payloads.formatted(formatted)).isEqualTo(formatted);
    }

    @Test
    void anythingElseStaysAsItIs() {
        for (String other :
                List.of("", "a, b", "\"a, b\"", "{\"a\": \"b, c", "{} {}", "<a b='c'/>", "[".repeat(5_000))) {
            assertThat(Payloads.formatted(other)).isEqualTo(other);
        }
    }

    @Test
    void aChangedLineIsMarkedAlsoWhereOtherLinesLookTheSame() {
        assertThat(changed("[1,2,1]", "[1,2,2]")).containsExactly(3);
        assertThat(changed("[1,1,1]", "[1,1]")).containsExactly(3);
        assertThat(changed("[1]", "[1,2]")).isEmpty();
        assertThat(changed("a\nb", "b\na")).containsExactly(0, 1);
        assertThat(changed("a,", "a")).containsExactly(0);
    }

    private static int[] changed(String payload, String other) {
        return IntStream.range(0, (int) Payloads.formatted(payload).lines().count())
                .filter(Payloads.changedLines(payload, other))
                .toArray();
    }
}
