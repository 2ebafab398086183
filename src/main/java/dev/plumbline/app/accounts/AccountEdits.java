package dev.plumbline.app.accounts;

import dev.plumbline.app.audit.AuditedAction;
import dev.plumbline.app.audit.Login;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Money;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;

/** Changes an account's name, email address and monthly cap. */
public record AccountEdits(Database database, Login login) implements UseCase {

    public Optional<String> denial() {
        return login.denial(Permission.EDIT_ACCOUNTS);
    }

    /**
     * Fails with the reason if a value cannot be used, or if none differs from the stored one.
     *
     * @param typed the fields to set. An empty text removes the email address or the cap
     */
    public AccountEdit preview(String accountId, Map<AccountEdit.Field, String> typed) {
        login.require(Permission.EDIT_ACCOUNTS);
        return database.read(handle -> {
            AccountLine line = OwnSource.linesOf("")
                    .then("WHERE id = :id")
                    .with("id", accountId)
                    .map(handle, AccountLine::read)
                    .findOne()
                    .orElseThrow(() -> Problem.badInput("There is no account " + accountId + "."));
            List<AccountEdit.Change> changes = new TreeMap<>(typed)
                    .entrySet().stream()
                            .map(field -> new AccountEdit.Change(
                                    field.getKey(),
                                    field.getKey().of(line.account()),
                                    checked(
                                            handle,
                                            field.getKey(),
                                            field.getValue().strip())))
                            .filter(change -> !change.before().equals(change.after()))
                            .toList();
            if (changes.isEmpty()) {
                throw Problem.badInput("The account has these values already.");
            }
            return new AccountEdit(line, changes);
        });
    }

    /** Returns the audit row's id. Fails if one of the edited fields has changed since the preview. */
    public long save(AccountEdit edit, String reason) {
        login.require(Permission.EDIT_ACCOUNTS);
        List<AccountEdit.Change> changes = edit.changes();
        return AuditedAction.run(
                database,
                Sql.of(
                                "SELECT plumbline.edit_account(:account, :fields::text[], :before::text[], :after::text[], :reason)")
                        .with("account", edit.line().account().id())
                        .with(
                                "fields",
                                changes.stream()
                                        .map(change -> change.field().key())
                                        .toList())
                        .with(
                                "before",
                                changes.stream().map(AccountEdit.Change::before).toList())
                        .with(
                                "after",
                                changes.stream().map(AccountEdit.Change::after).toList())
                        .with("reason", reason)::number);
    }

    private static String checked(Handle handle, AccountEdit.Field field, String value) {
        List<String> obstacles = Sql.of(
                        "SELECT why FROM plumbline.obstacle_to_edit(:field, :value) why WHERE why IS NOT NULL")
                .with("field", field)
                .with("value", value)
                .texts(handle);
        if (!obstacles.isEmpty()) {
            throw Problem.badInput(obstacles.get(0));
        }
        return field == AccountEdit.Field.MONTHLY_CAP && !value.isEmpty()
                ? Money.normal(new BigDecimal(value)).toPlainString()
                : value;
    }
}
