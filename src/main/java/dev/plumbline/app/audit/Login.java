package dev.plumbline.app.audit;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Who is signed in, and what the database lets them do.
 *
 * @param role the widest that they hold: owner, admin, finance, support or service; outside on an outside source
 */
public record Login(String user, String role, Set<Permission> permissions) {

    public static Login of(Database database) {
        String tests = Stream.of(Permission.values())
                .map(permission -> permission.test() + " AS may_" + permission.name())
                .collect(joining(", "));
        Sql query = Sql.of("SELECT session_user AS login, " + tests + """
                , CASE WHEN pg_has_role((SELECT relowner FROM pg_class WHERE oid = 'plumbline.inbox'::regclass), 'USAGE') THEN 'owner'
                       WHEN pg_has_role('plumbline_admin', 'USAGE') THEN 'admin'
                       WHEN pg_has_role('plumbline_finance', 'USAGE') THEN 'finance'
                       WHEN pg_has_role('plumbline_support', 'USAGE') THEN 'support'
                       ELSE 'service' END AS role""");
        return database.read(handle -> query.one(
                handle,
                row -> new Login(
                        row.text("login"),
                        row.text("role"),
                        Stream.of(Permission.values())
                                .filter(permission -> row.flag("may_" + permission.name()))
                                .collect(toUnmodifiableSet()))));
    }

    /** On an outside source, where there are no roles and nothing may be changed. */
    public static Login reader(Database database) {
        return new Login(database.read(Sql.of("SELECT session_user")::texts).get(0), "outside", Set.of());
    }

    public boolean may(Permission permission) {
        return permissions.contains(permission);
    }

    /** Why this login lacks the permission; empty if it has it. */
    public Optional<String> denial(Permission permission) {
        return may(permission) ? Optional.empty() : Optional.of(permission.refusal());
    }

    /** Fails early and in plain words where the database would refuse later. */
    public void require(Permission permission) {
        if (!may(permission)) {
            throw new Problem(Problem.Kind.DENIED, user + " may not do that. " + permission.refusal());
        }
    }
}
