package dev.plumbline.cli;

import dev.plumbline.app.accounts.AccountEdit;
import dev.plumbline.app.accounts.AccountEdits;
import dev.plumbline.app.accounts.AccountLine;
import dev.plumbline.app.accounts.Accounts;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.db.Problem;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "accounts",
        description = "List accounts with balance, usage and cap; edit one, or erase its personal data.",
        subcommands = {AccountsCommand.Each.class, AccountsCommand.Edit.class, RequestCommand.Erase.class})
final class AccountsCommand {

    @CommandLine.Command(name = "list", description = "List accounts with balance, this UTC month's usage and cap.")
    static final class Each implements Command {

        @Option(
                names = "--search",
                paramLabel = "TEXT",
                description = "Only those with this in their name, email or id.")
        private String search = "";

        @Option(
                names = "--sort",
                paramLabel = "COLUMN",
                description =
                        "name (the default), account, email, tenant, currency, balance, month_usage, monthly_cap or internal.")
        private @Nullable String sort;

        @Option(names = "--descending", description = "Largest or last first.")
        private boolean descending;

        @Option(names = "--limit", paramLabel = "N", description = "Only the first N.")
        private @Nullable Integer limit;

        @Override
        public int run(Context context) {
            if (limit != null && limit < 1) {
                throw Problem.badInput("--limit must be 1 or more.");
            }
            Accounts accounts = context.session().accounts();
            Rows<AccountLine> lines = accounts.lines(search.strip());
            if (sort != null || descending) {
                lines = sorted(lines, accounts.columns(), Objects.requireNonNullElse(sort, Accounts.NAME.key()));
            }
            context.output()
                    .rows(new Sheet<>(
                            "Accounts", accounts.columns(), limit == null ? lines : Rows.of(lines.first(limit))));
            return Plumbline.FINE;
        }

        private Rows<AccountLine> sorted(Rows<AccountLine> lines, List<Column<AccountLine>> columns, String key) {
            Column<AccountLine> column = columns.stream()
                    .filter(each -> each.key().equalsIgnoreCase(key))
                    .findAny()
                    .orElseThrow(() -> Problem.badInput("--sort must be one of "
                            + String.join(
                                    ", ", columns.stream().map(Column::key).toList()) + "."));
            return lines.orderedBy(column.key(), column.order(), descending)
                    .orElseThrow(() -> Problem.badInput("An outside source's accounts are listed by name only."));
        }
    }

    @CommandLine.Command(name = "edit", description = "Change an account's name, email address or monthly cap.")
    static final class Edit implements Command {

        @Parameters(paramLabel = "ID", description = "The account's id.")
        private String id = "";

        @Option(names = "--name", paramLabel = "TEXT", description = "The new name.")
        private @Nullable String name;

        @Option(names = "--email", paramLabel = "ADDRESS", description = "The new email address.")
        private @Nullable String email;

        @Option(names = "--no-email", description = "Remove the email address.")
        private boolean noEmail;

        @Option(names = "--cap", paramLabel = "AMOUNT", description = "The new monthly cap, in the account's currency.")
        private @Nullable String cap;

        @Option(names = "--no-cap", description = "Remove the cap.")
        private boolean noCap;

        @Mixin
        private ReasonOrDryRun intent;

        @Override
        public int run(Context context) {
            Map<AccountEdit.Field, String> typed = typed();
            intent.check();
            AccountEdits edits = context.session().get(AccountEdits.class);
            AccountEdit edit = edits.preview(id, typed);
            Long auditId = intent.dryRun ? null : edits.save(edit, intent.reason);
            Output output = context.output();
            Sheet<AccountEdit.Change> changes = Sheet.of("Changes", AccountEdit.COLUMNS, edit.changes());
            output.parts(
                    changes,
                    json -> {
                        json.writeStringField("account", id);
                        json.writeBooleanField("dryRun", intent.dryRun);
                        if (auditId != null) {
                            json.writeNumberField("auditId", auditId);
                        }
                        Output.field(json, "changes", changes);
                    },
                    () -> {
                        edit.changes()
                                .forEach(change -> output.line(change.field().title() + ": " + edit.inWords(change)));
                        output.line(intent.dryRun ? "Nothing was changed." : "Saved account " + id + ".");
                    });
            edit.warning().ifPresent(context::tell);
            return Plumbline.FINE;
        }

        private Map<AccountEdit.Field, String> typed() {
            var typed = new EnumMap<AccountEdit.Field, String>(AccountEdit.Field.class);
            Optional.ofNullable(name).ifPresent(value -> typed.put(AccountEdit.Field.NAME, value));
            setOrRemoved("email", email, noEmail).ifPresent(value -> typed.put(AccountEdit.Field.EMAIL, value));
            setOrRemoved("cap", cap, noCap).ifPresent(value -> typed.put(AccountEdit.Field.MONTHLY_CAP, value));
            if (typed.isEmpty()) {
                throw Problem.badInput("Say what to change, with --name, --email, --no-email, --cap or --no-cap.");
            }
            return typed;
        }

        /** An empty value is refused, since a script's unset variable must not lift a cap. */
        private static Optional<String> setOrRemoved(String option, @Nullable String value, boolean removed) {
            if (value != null && (removed || value.isBlank())) {
                throw Problem.badInput("Give either a value with --" + option + ", or --no-" + option + ".");
            }
            return removed ? Optional.of("") : Optional.ofNullable(value);
        }
    }
}
