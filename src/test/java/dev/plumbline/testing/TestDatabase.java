package dev.plumbline.testing;

import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** A database of one test's own on the shared server. Close it, or mark its field {@code @AutoClose}. */
public final class TestDatabase implements AutoCloseable {

    private static final Database SERVER = Database.open(TestServer.endpoint("postgres"), Database.Use.COMMAND);
    private static Template migrated;

    private final String name;
    private final Database database;
    private final List<Database> logins = new ArrayList<>();

    /** A prepared database that tests copy, which is much quicker than preparing it again. */
    public record Template(String name) {
        public TestDatabase copy() {
            return new TestDatabase(name);
        }
    }

    private TestDatabase(String template) {
        name = unique("test");
        onServer("CREATE DATABASE " + name + " STRATEGY FILE_COPY TEMPLATE " + template);
        database = Database.open(endpoint(), Database.Use.WORKER);
    }

    public static TestDatabase empty() {
        return new TestDatabase("template0");
    }

    public static TestDatabase inEncoding(String encoding) {
        return new TestDatabase("template0 LOCALE_PROVIDER libc LOCALE 'C' ENCODING " + encoding);
    }

    public static synchronized TestDatabase migrated() {
        if (migrated == null) {
            migrated = template(empty(), test -> Schema.migrate(test.database()));
        }
        return migrated.copy();
    }

    public static Template template(TestDatabase start, Consumer<TestDatabase> preparation) {
        preparation.accept(start);
        start.disconnect();
        return new Template(start.name);
    }

    public String name() {
        return name;
    }

    public Endpoint endpoint() {
        return TestServer.endpoint(name);
    }

    /** Connected as the schema's owner. */
    public Database database() {
        return database;
    }

    /** Makes a real login that is a member of the given roles and nothing else. */
    public Endpoint login(String... roles) {
        String user = unique("login");
        onServer("CREATE ROLE " + user + " LOGIN PASSWORD 'secret'"
                + (roles.length == 0 ? "" : " IN ROLE " + String.join(", ", roles)));
        return endpoint().as(user, "secret");
    }

    public Database as(String... roles) {
        Database opened = Database.open(login(roles), Database.Use.WORKER);
        logins.add(opened);
        return opened;
    }

    /** Runs SQL by hand, as the owner would in psql. */
    public void sql(String statements) {
        database.execute(handle -> {
            try (var statement = handle.getConnection().createStatement()) {
                statement.execute(statements);
            }
        });
    }

    /** The first column of a query, as text. */
    public List<String> column(String query) {
        return database.read(
                handle -> handle.createQuery(query).mapTo(String.class).list());
    }

    public String value(String query) {
        return column(query).get(0);
    }

    public long count(String tableAndCondition) {
        return Long.parseLong(value("SELECT count(*) FROM " + tableAndCondition));
    }

    private static String unique(String prefix) {
        return prefix + "_" + UUID.randomUUID().toString().substring(0, 8);
    }

    private static void onServer(String command) {
        try (var connection = SERVER.dataSource().getConnection();
                var statement = connection.createStatement()) {
            statement.execute(command);
        } catch (java.sql.SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private void disconnect() {
        logins.forEach(Database::close);
        database.close();
    }

    @Override
    public void close() {
        disconnect();
        onServer("DROP DATABASE " + name + " WITH (FORCE)");
    }
}
