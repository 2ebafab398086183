package dev.plumbline.app.deadletters;

import dev.plumbline.app.audit.AuditedAction;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.OwnMessages;
import dev.plumbline.app.messages.Queues;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.internal.Row;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Summary;
import dev.plumbline.ui.kit.loading.Progress;
import dev.plumbline.worker.Intake;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plumbline's own dead letters. It acts on any number of them in one statement on the server. */
public final class OwnDeadLetters implements DeadLetters {

    private final Database database;
    private final Login login;
    private final Messages messages;

    public OwnDeadLetters(Database database, Login login) {
        this.database = database;
        this.login = login;
        this.messages = new OwnMessages(database, login);
    }

    @Override
    public boolean canDiscard() {
        return true;
    }

    @Override
    public Optional<String> denial() {
        return login.denial(Permission.ACT_ON_DEAD_LETTERS);
    }

    @Override
    public DeadLetterFilter typed(DeadLetterFilter filter, List<String> keys) {
        return filter.typed(messages.queues(), keys);
    }

    @Override
    public List<DeadLetterGroup> groups(DeadLetterFilter filter) {
        String error = login.may(Permission.READ_PAYLOADS)
                ? "plumbline.error_pattern(min(error) FILTER (WHERE kind = 'failed'))"
                : "NULL";
        Sql query = filter.bind(Sql.file(OwnDeadLetters.class, "groups"))
                .define("letters", DeadLetterFilter.SELECT)
                .define("error", error)
                .with(
                        "groupsWithMoney",
                        Stream.concat(Summary.OWN.stream().map(Summary::group), Stream.of(Intake.GROUP))
                                .toList());
        return database.read(handle -> query.list(handle, OwnDeadLetters::group));
    }

    private static DeadLetterGroup group(Row row) {
        String group = row.text("consumer_group");
        List<Money> amounts = row.texts("held_back").stream()
                .map(money -> money.split(" ", 2))
                .map(parts -> Money.of(parts[0], parts[1]))
                .toList();
        boolean unbilled = group.equals(Intake.GROUP);
        return new DeadLetterGroup(
                group,
                row.text("cause"),
                row.textOrNull("error"),
                row.number("messages"),
                row.number("covered"),
                row.number("accounts"),
                row.instant("first_seen"),
                row.instant("last_seen"),
                unbilled ? List.of() : amounts,
                unbilled ? amounts : List.of());
    }

    @Override
    public Rows<DeadLetter> list(DeadLetterFilter filter) {
        return DeadLetterColumns.sortable(new Keyset<>(
                        database,
                        filter.bind(Sql.of(DeadLetterFilter.SELECT)),
                        List.of(
                                new Keyset.Key("died_at", "timestamptz"),
                                new Keyset.Key("consumer_group", "text"),
                                new Keyset.Key("message_key", "text")),
                        true,
                        DeadLetter::read))
                .sortable("coveredBy", "coalesce(settled_by, 0)", "bigint");
    }

    @Override
    public DeadLetterPlan preview(DeadLetterPlan.Action action, DeadLetterFilter filter) {
        login.require(Permission.ACT_ON_DEAD_LETTERS);
        Instant mark = database.write(
                handle -> Sql.of("SELECT plumbline.dead_letter_mark()").one(handle, Instant.class));
        DeadLetterFilter closed =
                filter.discarded(action == DeadLetterPlan.Action.RESTORE).before(mark);
        return DeadLetterPlan.of(action, closed, groups(closed));
    }

    @Override
    public Outcome carryOut(DeadLetterPlan plan, String reason, @Nullable Long limit) {
        login.require(Permission.ACT_ON_DEAD_LETTERS);
        DeadLetters.requireSome(limit);
        Sql action = plan.filter()
                .bind(Sql.of("SELECT * FROM plumbline.act_on_dead_letters(:action, :reason, :limit::bigint, "
                        + DeadLetterFilter.ARGUMENTS + ")"))
                .with("action", plan.action())
                .with("reason", reason)
                .with("limit", limit);
        return AuditedAction.run(
                database,
                handle -> action.one(
                        handle,
                        row -> new Outcome(
                                row.number("audit_id"),
                                row.number("messages"),
                                row.number("covered"),
                                plan.messages() - row.number("messages"),
                                0,
                                "")));
    }

    @Override
    public Progress follow(long auditId) {
        return database.read(handle -> {
            List<String> stopped = messages.queues().groups().stream()
                    .filter(group -> !group.isDelivering())
                    .map(Queues.Group::name)
                    .toList();
            return Sql.file(OwnDeadLetters.class, "progress")
                    .with("id", auditId)
                    .with("stopped", stopped)
                    .one(handle, Progress.class);
        });
    }
}
