package dev.plumbline.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseUrlTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgresql://ana:p%40ss+1@localhost:6432/billing",
                "postgres://ana:p@ss+1@localhost:6432/billing",
                " postgresql://localhost:6432/billing?user=ana&password=p@ss+1 ",
                "jdbc:postgresql://localhost:6432/billing?user=ana&password=p%40ss%2B1"
            })
    void movesThePasswordOutOfTheUrl(String url) {
        assertThat(DatabaseUrl.parse(url, Map.of("PGPASSWORD", "other")))
                .isEqualTo(new Endpoint("jdbc:postgresql://localhost:6432/billing", Map.of()).as("ana", "p@ss+1"));
    }

    @Test
    void takesWhatTheUrlLacksFromTheEnvironment() {
        assertThat(DatabaseUrl.parse("postgresql://", Map.of("PGUSER", "ana", "PGPASSWORD", "secret")))
                .isEqualTo(new Endpoint("jdbc:postgresql://localhost/ana", Map.of()).as("ana", "secret"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            localhost/db                          |
            127.0.0.1:5433/db                     |
            [::1]/db                              |
            localhost/db?sslrootcert=ca.pem       | verify-full
            localhost/db?ssl=true                 | verify-full
            db.example.com/db                     | verify-full
            db.example.com/db?ssl=false           | verify-full
            localhost.example.com/db              | verify-full
            127.0.0.1.example.com/db              | verify-full
            localhost,db.example.com/db           | verify-full
            192.0.2.7/db                          | verify-full
            db.example.com/db?sslmode=disable     | disable
            """)
    void verifiesEveryServerThatIsNotThisMachine(String address, String mode) {
        assertThat(DatabaseUrl.parse("postgresql://" + address, Map.of())
                        .properties()
                        .get("sslmode"))
                .isEqualTo(mode);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "mysql://localhost/db",
                "postgresql://localhost:99999/db",
                "postgresql://localhost/db?sslmod=require",
                "postgresql://localhost/db?sslmode=yes",
                "postgresql://localhost/db?PGHOST=db.example.com",
                "jdbc:postgresql://localhost/db;password=secret",
                "jdbc:postgresql://localhost/db&password=secret"
            })
    void refusesWhatItCannotRead(String url) {
        assertThatThrownBy(() -> DatabaseUrl.parse(url, Map.of())).isInstanceOf(Problem.class);
    }

    @Property(seed = "4", tries = 300)
    void noPasswordReachesTheUrlOrAnError(
            @ForAll @StringLength(max = 4) @Chars({'@', '/', '?', '#', '&', '=', ':', '%', ' ', '+', '1', 'é'})
                    String middle) {
        String password = "QQ" + middle + "ZZ";
        for (String form : List.of("postgresql://ana:%s@localhost/db", "jdbc:postgresql://localhost/db?password=%s")) {
            String encoded = URLEncoder.encode(password, UTF_8).replace("+", "%20");
            assertThat(DatabaseUrl.parse(form.formatted(encoded), Map.of()).properties())
                    .containsEntry("password", password);
            String shown;
            try {
                shown = DatabaseUrl.parse(form.formatted(password), Map.of()).toString();
            } catch (Problem refusal) {
                shown = refusal + " " + refusal.getCause();
            }
            assertThat(shown).doesNotContain("QQ", "ZZ");
        }
    }
}
