package dev.plumbline.app.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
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
                              | PGHOST=db PGPORT=6432 PGDATABASE=x | db:6432/x            | verify-full
            /y                | PGHOST=a,::1 PGPORT=1,2            | a:1,[::1]:2/y        | verify-full
            a,b/y             | PGPORT=6432                        | a:6432,b:6432/y      | verify-full
            a:1,b/y           | PGPORT=6432                        | a:1,b/y              | verify-full
            localhost:1/y     | PGHOST=db PGPORT=2 PGDATABASE=x    | localhost:1/y        |
            ?host=a&dbname=y  | PGHOST=db PGSSLMODE=disable        | a/y                  | disable
            a/y?sslmode=allow | PGSSLMODE=disable                  | a/y                  | allow
            a/y               | PGSSLMODE=require PGSSLROOTCERT=ca | a/y                  | verify-ca
            localhost/y       | PGSSLROOTCERT=ca PGSERVICE=other   | localhost/y          |
            /y                | PGHOST=/var/run/postgresql         | localhost/y          |
            """)
    void psqlsVariablesFillOnlyWhatTheUrlLeavesOut(String rest, String variables, String address, String mode) {
        Map<String, String> environment = Stream.of(variables.split(" "))
                .map(variable -> variable.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));

        Endpoint endpoint = DatabaseUrl.parse("postgresql://" + (rest == null ? "" : rest), environment);

        assertThat(endpoint.url()).isEqualTo("jdbc:postgresql://" + address);
        assertThat(endpoint.properties().get("sslmode")).isEqualTo(mode);
        assertThat(endpoint.properties()).doesNotContainKeys("host", "port", "dbname");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void requireChecksAgainstPsqlsOwnAuthorityFileIfThereIsOne(@TempDir Path home) throws IOException {
        String url = "postgresql://db/db?sslmode=require";
        String before = System.setProperty("user.home", home.toString());
        try {
            assertThat(DatabaseUrl.parse(url, Map.of()).properties()).containsEntry("sslmode", "require");
            Path authority = Files.createFile(
                    Files.createDirectory(home.resolve(".postgresql")).resolve("root.crt"));

            assertThat(DatabaseUrl.parse(url, Map.of()).properties())
                    .containsEntry("sslmode", "verify-ca")
                    .containsEntry("sslrootcert", authority.toString())
                    .doesNotContainKey("sslfactory");
            assertThat(DatabaseUrl.parse(url + "&sslrootcert=ca", Map.of()).properties())
                    .containsEntry("sslrootcert", "ca");
            assertThat(DatabaseUrl.parse("postgresql://localhost/db", Map.of()).properties())
                    .doesNotContainKey("sslmode");
        } finally {
            System.setProperty("user.home", before);
        }
        assertThat(DatabaseUrl.psqlsAuthority(Map.of("HOME", home.toString())))
                .contains(home.resolve(".postgresql/root.crt").toFile());
    }

    @Test
    void aServiceFileIsRefusedRatherThanReplacedByThisMachine() {
        assertThatThrownBy(() -> DatabaseUrl.parse("postgresql://", Map.of("PGSERVICE", "billing")))
                .hasMessageContaining("does not read PGSERVICE");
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
            localhost/db?host=db.example.com      | verify-full
            db.example.com/db?sslmode=require     | require
            db/db?sslmode=require&sslrootcert=    | require
            db/db?sslmode=require&sslrootcert=ca  | verify-ca
            db?sslmode=require&sslrootcert=system | verify-full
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
                "postgresql://localhost/db?target_session_attrs=leader",
                "postgresql:///db?host=a,b,c&port=1,2",
                "postgresql:///db?host=db.example.com/x%3Fsslmode=disable",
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
