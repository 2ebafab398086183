package dev.plumbline.ledger;

import static dev.plumbline.testing.Fixtures.ACME;
import static dev.plumbline.testing.Fixtures.DAY;
import static dev.plumbline.testing.Fixtures.usage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.plumbline.app.imports.Field;
import dev.plumbline.cli.Cli;
import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import dev.plumbline.testing.TestDatabase;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.util.PSQLException;

/** The four functions of docs/any-language.md, as a service's login calls them. In JSON here, ' stands for ". */
class SqlFunctionsTest {

    final TestDatabase test = TestDatabase.migrated();
    final Endpoint login = test.login("plumbline_service");
    final List<Connection> connections = new ArrayList<>();
    Connection service;

    @BeforeEach
    void connect() throws SQLException {
        service = open();
        Ledger.save(service, ACME);
    }

    @AfterEach
    void close() throws SQLException {
        for (Connection connection : connections) {
            connection.close();
        }
        test.close();
    }

    @Test
    void anEntryMeansWhatItsRowInAnImportMeans(@TempDir Path home) throws SQLException, IOException {
        List<String> rows = List.of(
                "{'id':'1','account':'new','currency':'eur','time':'2025-03-10T10:00:00+02:00','model':'m','feature':'f',"
                        + "'api_key':'k','input_tokens':1000,'input_price':'3.0','cached_tokens':'10','cached_price':0.3,"
                        + "'cache_write_tokens':7,'cache_write_price':'3.75','output_tokens':0,'output_price':15,"
                        + "'reasoning_tokens':5,'reasoning_price':'1E-7','images':2,'image_price':'0.04','seconds':1.5,"
                        + "'second_price':2,'unit':'pages','quantity':3,'unit_price':'0.5','account_name':'New Ltd',"
                        + "'email':'ap@new.example','tenant':'south'}",
                "{'id':2,'account':'new','currency':'EUR','time':1741600800,'kind':'Top-up','amount':-20,'model':null}",
                "{'id':'3','account':1001.0,'currency':'USD','time':1741600800123,'amount':'0.10','input_tokens':9}",
                "{'id':'4','account':'acme','currency':'USD','time':'2024-02-29 23:59:59.9999999Z','amount':'1'}");
        String stored =
                "SELECT (to_jsonb(e) - '{recorded_at,import_id,row_digest,text_digest,source_id}'::text[])::text"
                        + " || a::text FROM plumbline.ledger_entry e JOIN plumbline.account a ON a.id = account_id ORDER BY e.id";
        Path file = Files.write(
                home.resolve("calls.jsonl"),
                rows.stream().map(row -> row.replace('\'', '"')).toList());

        assertThat(append(rows.toString())).isEqualTo(4);

        try (var imported = TestDatabase.migrated()) {
            imported.database().execute(handle -> Ledger.save(handle.getConnection(), ACME));
            Cli.on(imported.endpoint(), home)
                    .run(
                            "import",
                            file.toString(),
                            "--included",
                            "cached_tokens=no",
                            "--included",
                            "cache_write_tokens=no",
                            "--included",
                            "reasoning_tokens=no")
                    .exits(0);
            assertThat(test.column(stored)).isEqualTo(imported.column(stored));
        }
        assertThat(test.value("SELECT amount FROM plumbline.ledger_entry WHERE id = '1'"))
                .isEqualTo("4.5830292500005");
        assertThat(test.column("SELECT unnest(array_remove(plumbline.entry_fields(), 'corrects'))"))
                .containsExactlyInAnyOrderElementsOf(Stream.of(Field.values())
                        .filter(field -> field.matters(false))
                        .map(Field::key)
                        .toList());
    }

    @Test
    void aMalformedEntryIsNamedWithItsFieldAndNothingOfItsArrayIsKept() {
        String cases = """
                amout         | 'amout':1
                amount        | 'amount':'NaN'
                amount        | 'amount':'Infinity'
                amount        | 'amount':'1,50'
                amount        | 'amount':true
                amount        | 'amount':[1]
                amount        | 'amount':1e15
                amount        | 'amount':1e-31
                amount        | 'amount':null
                amount        | 'kind':'top_up'
                amount        | 'kind':'refund','amount':null,'images':1,'image_price':1
                input_price   | 'amount':null,'input_tokens':5
                unit_price    | 'amount':null,'quantity':5
                input_price   | 'amount':null,'input_tokens':5,'input_price':1e131071
                output_price  | 'output_price':'NaN'
                cached_price  | 'cached_price':-1
                input_tokens  | 'input_tokens':1.5
                output_tokens | 'output_tokens':-1
                cached_tokens | 'cached_tokens':1e12
                seconds       | 'seconds':'long'
                unit          | 'unit':'images','quantity':1,'images':1
                time          | 'time':'2025-03-10T10:00:00'
                time          | 'time':'2025-03-10'
                time          | 'time':'now'
                time          | 'time':'2025-02-29T10:00:00Z'
                time          | 'time':'2025-04-31T10:00:00Z'
                time          | 'time':'2025-03-10T25:00:00Z'
                time          | 'time':'1999-12-31T10:00:00Z'
                time          | 'time':'2999-03-10T10:00:00Z'
                time          | 'time':0
                time          | 'time':1741600800123456
                kind          | 'kind':'gift'
                currency      | 'currency':null
                currency      | 'currency':'US$'
                account       | 'account':' '
                account       | 'account':{'id':'acme'}
                model         | 'model':'%s'
                email         | 'email':false
                api_key       | 'api_key':'sk-proj-a1b2c3d4e5f6g7h8i9j0'
                """.formatted("m".repeat(901));
        for (String line : cases.lines().toList()) {
            String[] parts = line.split(" *\\| ", 2);
            PSQLException error =
                    refusal("[" + entry("good", "'account':'fresh'") + "," + entry("bad", parts[1]) + "]");

            assertThat(error.getSQLState()).as(line).isEqualTo("PL003");
            assertThat(error.getServerErrorMessage().getColumn()).as(line).isEqualTo(parts[0]);
            assertThat(error.getMessage())
                    .as(line)
                    .contains("Entry bad is refused")
                    .doesNotContain("a1b2c3");
        }
        for (String nameless : List.of("7", "null", "'text'", "[]", "{}", entry("", "'model':'m'"))) {
            assertThat(refusal("[" + entry("good", "'model':'m'") + "," + nameless + "]")
                            .getMessage())
                    .contains("The entry at index 1 is refused");
        }
        assertThat(refusal(null).getSQLState()).isEqualTo("PL003");
        assertThat(test.count("plumbline.ledger_entry")).isZero();
        assertThat(test.count("plumbline.account")).isOne();
    }

    @Test
    void aRepeatAddsNothingAndOtherContentIsAConflict() throws SQLException {
        String timed = entry("a", "'time':'2025-03-10T12:00:00Z','input_tokens':5,'images':1");
        assertThat(append("[]")).isZero();
        assertThat(append("[" + entry("a", "'input_tokens':5,'images':1") + "," + timed + "]"))
                .isOne();
        assertThat(append(entry("fix", "'corrects':'a','amount':-1"))).isOne();
        test.sql("DELETE FROM plumbline.outbox");

        assertThat(append(timed)).isZero();
        assertThat(append(entry("a", "'amount':'1.00','input_tokens':'5','images':1.0,'email':'new@acme.example'")))
                .isZero();
        for (String other : List.of(
                "'amount':2",
                "'time':1741600800",
                "'account':'other'",
                "'kind':'tax'",
                "'currency':'EUR'",
                "'model':'x'",
                "'feature':'x'",
                "'api_key':'x'",
                "'corrects':'x'",
                "'images':2",
                "'image_price':1",
                "'input_tokens':6",
                "'input_price':1",
                "'cached_tokens':1",
                "'cache_write_price':1",
                "'output_tokens':1",
                "'reasoning_tokens':1")) {
            assertThat(refusal(timed.replace("}", "," + other + "}")).getSQLState())
                    .as(other)
                    .isEqualTo("PL002");
        }
        assertThat(refusal("[" + entry("b", "'amount':1") + "," + entry("b", "'amount':2") + "]")
                        .getSQLState())
                .isEqualTo("PL002");
        assertThat(test.column("SELECT id FROM plumbline.ledger_entry")).containsExactlyInAnyOrder("a", "fix");
    }

    @Test
    void theLibraryAndSqlKnowEachOthersEntriesAndAProblemLeavesTheTransactionUsable() throws SQLException {
        var used = Usage.of("m", "", "")
                .input(1000, new BigDecimal("3"))
                .units("seconds", BigDecimal.TEN, BigDecimal.ONE)
                .units("images", BigDecimal.ZERO, BigDecimal.ONE)
                .units("pages", BigDecimal.ONE, BigDecimal.ONE);
        service.setAutoCommit(false);
        Ledger.append(service, Entry.call("a", ACME, Instant.ofEpochSecond(1741600800), used));

        assertThatThrownBy(() -> Ledger.append(service, usage("a", ACME, DAY, "1")))
                .isInstanceOf(Problem.class);
        assertThatThrownBy(() -> Budget.of(service, "nobody")).isInstanceOf(Problem.class);
        assertThatThrownBy(() -> Ledger.save(service, Account.of("acme", "Acme", "EUR")))
                .isInstanceOf(Problem.class);

        assertThat(
                        append(
                                entry(
                                        "a",
                                        "'amount':null,'model':'m','input_tokens':1000,'input_price':3,'seconds':10,"
                                                + "'images':0,'image_price':1,'second_price':1,'unit':'pages','quantity':1,'unit_price':1")))
                .isZero();
        service.rollback();
        assertThat(test.count("plumbline.ledger_entry")).isZero();
    }

    @Test
    void aCurrencyIsTheAccountsAndASlipOpensNoAccount() throws SQLException {
        for (String wrong : List.of(
                entry("a", "'currency':'EUR'"),
                entry("a", "'account':'new','currency':'UDS'"),
                "[" + entry("a", "'account':'new'") + "," + entry("b", "'account':'new','currency':'EUR'") + "]")) {
            assertThat(refusal(wrong).getSQLState()).as(wrong).isEqualTo("PL004");
        }
        save("{'id':'coins','currency':'crd'}");
        assertThat(append(entry("a", "'account':'new','currency':'CRD'"))).isOne();
    }

    @Test
    void savingAnAccountChangesOnlyTheKeysGiven() throws SQLException {
        save("{'id':'acme','monthly_cap':'10.50','email':'ap@acme.example'}");
        save("{'id':'acme','tenant':null,'internal':true,'currency':'usd'}");
        save("{'id':'acme','monthly_cap':10.5}");

        assertThat(test.value("SELECT a::text FROM plumbline.account a"))
                .isEqualTo("(acme,Acme,ap@acme.example,,USD,10.5,t)");
        assertThat(test.count("plumbline.audit_log")).isEqualTo(2);
        for (String bad : List.of(
                "[]",
                "{}",
                "{'id':'new'}",
                "{'id':'acme','cap':1}",
                "{'id':'acme','name':null}",
                "{'id':'acme','internal':1}",
                "{'id':'acme','monthly_cap':'NaN'}",
                "{'id':'acme','monthly_cap':-1}",
                "{'id':'acme','monthly_cap':''}")) {
            assertThat(stateOf(() -> save(bad))).as(bad).isEqualTo("PL003");
        }
        assertThat(stateOf(() -> save("{'id':'acme','currency':'EUR'}"))).isEqualTo("PL004");
    }

    @Test
    void budgetAndWalletSeeTheCallersOwnTransaction() throws SQLException {
        service.setAutoCommit(false);
        append(List.of(
                        entry("old", "'time':1741600800,'amount':100"),
                        entry("now", "'amount':'7.5'"),
                        entry("paid", "'kind':'top_up','amount':-200"),
                        entry("tax", "'kind':'tax','amount':2"))
                .toString());

        assertThat(call(service, "budget(?)", "acme")).isEqualTo("(,7.5,)");
        save("{'id':'acme','monthly_cap':5}");
        assertThat(call(service, "budget(?)", "acme")).isEqualTo("(5,7.5,-2.5)");
        assertThat(call(service, "wallet(account => ?)", "acme")).isEqualTo("90.5");
        service.setAutoCommit(true);
        assertThat(stateOf(() -> call(service, "budget(?)", "nobody"))).isEqualTo("PL005");
        assertThat(stateOf(() -> call(service, "wallet(?)", "nobody"))).isEqualTo("PL005");
    }

    @Test
    void anOpenTransactionsEntryIsARepeatOrAConflictOnceItCommits() throws SQLException {
        service.setAutoCommit(false);
        append(entry("a", "'amount':1"));
        var answers = List.of(
                later("read committed", entry("a", "'amount':1")),
                later("read committed", entry("a", "'amount':2")),
                later("repeatable read", entry("a", "'amount':2")),
                later("serializable", entry("a", "'amount':1")));
        awaitWaiting(4);
        service.commit();

        assertThat(answers).map(CompletableFuture::join).containsExactly("0", "PL002", "40001", "40001");
    }

    @Test
    void newEntriesNeverConflictAtSerializable() throws SQLException {
        Connection other = open();
        for (Connection each : List.of(service, other)) {
            each.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
            each.setAutoCommit(false);
        }
        for (int i = 0; i < 4; i++) {
            call(i % 2 == 0 ? service : other, "append_entries(?::jsonb)", entry("e" + i, "'amount':1"));
        }
        service.commit();
        other.commit();

        assertThat(test.count("plumbline.ledger_entry")).isEqualTo(4);
    }

    /** Both stop at the held one in the middle. In the order given, each would by then hold what the other needs. */
    @Test
    void arraysInOppositeOrdersDoNotDeadlock() throws SQLException {
        service.setAutoCommit(false);
        for (String account : List.of("acme", "new%d")) {
            List<String> entries = IntStream.range(1, 4)
                    .mapToObj(n -> entry(account + n, "'account':'" + account.formatted(n) + "'"))
                    .collect(Collectors.toList());
            append(entries.get(1));
            var answers = List.of(
                    later("read committed", entries.toString()),
                    later(
                            "read committed",
                            List.of(entries.get(2), entries.get(1), entries.get(0))
                                    .toString()));
            awaitWaiting(2);
            service.commit();

            assertThat(answers).map(CompletableFuture::join).containsExactlyInAnyOrder("2", "0");
        }
    }

    /** Of two equal keys in JSON, the later counts. */
    private static String entry(String id, String more) {
        return "{'id':'" + id + "','account':'acme','currency':'USD','amount':1," + more + "}";
    }

    private CompletableFuture<String> later(String level, String json) throws SQLException {
        Connection other = open();
        try (var statement = other.createStatement()) {
            statement.execute("SET default_transaction_isolation = '" + level + "'");
        }
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return call(other, "append_entries(?::jsonb)", json);
                    } catch (SQLException refused) {
                        return refused.getSQLState();
                    }
                },
                work -> new Thread(work).start());
    }

    private void awaitWaiting(int sessions) {
        await().pollInterval(Duration.ofMillis(10))
                .until(() ->
                        test.count("pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'")
                                == sessions);
    }

    private int append(String json) throws SQLException {
        return Integer.parseInt(call(service, "append_entries(?::jsonb)", json));
    }

    private void save(String json) throws SQLException {
        call(service, "save_account(?::jsonb)", json);
    }

    private PSQLException refusal(String json) {
        PSQLException error = catchThrowableOfType(PSQLException.class, () -> append(json));
        assertThat((Throwable) error).as(json).isNotNull();
        return error;
    }

    private static String stateOf(org.assertj.core.api.ThrowableAssert.ThrowingCallable call) {
        SQLException error = catchThrowableOfType(SQLException.class, call);
        return error == null ? "accepted" : error.getSQLState();
    }

    private static String call(Connection connection, String function, String argument) throws SQLException {
        try (var statement = connection.prepareStatement("SELECT plumbline." + function + "::text")) {
            statement.setString(1, argument == null ? null : argument.replace('\'', '"'));
            try (var result = statement.executeQuery()) {
                result.next();
                return result.getString(1);
            }
        }
    }

    private Connection open() throws SQLException {
        var properties = new Properties();
        properties.putAll(login.properties());
        Connection connection = DriverManager.getConnection(login.url(), properties);
        connections.add(connection);
        return connection;
    }
}
