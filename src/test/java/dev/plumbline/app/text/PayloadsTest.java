package dev.plumbline.app.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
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
}
