package dev.plumbline.cli;

import dev.plumbline.app.accounts.EntryFilter;
import dev.plumbline.app.accounts.Suspect;
import dev.plumbline.app.accounts.Suspects;
import dev.plumbline.app.tables.Json;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.DayRange;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "suspects",
        description = "Check the charges of all accounts. Exits with 1 if any is suspect.",
        subcommands = SuspectsCommand.Dismiss.class)
final class SuspectsCommand implements Command {

    private static final String IN_BRIEF = "account kind entries amount currency firstDay lastDay";

    // Not required of picocli, which would then want them before the subcommand too.
    @Option(names = "--from", paramLabel = "DAY", description = "The first day (UTC), as 2026-09-01. Required.")
    private @Nullable LocalDate from;

    @Option(names = "--to", paramLabel = "DAY", description = "The last day, included. Required.")
    private @Nullable LocalDate to;

    @Option(names = "--account", paramLabel = "ID", description = "Only this account.")
    private @Nullable String accountId;

    @Override
    public int run(Context context) {
        if (from == null || to == null) {
            throw Problem.badInput("Give the period with --from and --to.");
        }
        var days = new DayRange(from, to);
        Suspects suspects = context.session().get(Suspects.class);
        List<Suspect> open = accountId == null ? suspects.open(days) : suspects.open(accountId, days);
        if (open.isEmpty() && !suspects.hasEntries(accountId, days)) {
            throw Problem.badInput("The ledger has no entries for " + days + ", so nothing was checked.");
        }
        Output output = context.output();
        Sheet<Suspect> sheet = Sheet.of("Suspects", Suspects.COLUMNS, open);
        output.parts(sheet, json -> Output.field(json, "rows", sheet), () -> {
            output.section(sheet, IN_BRIEF);
            output.line(
                    open.isEmpty()
                            ? "No suspicion is open for " + days
                                    + ". `plumbline account` says which entries could not be checked."
                            : "`plumbline account` explains each, and names the entries or the usual prices.");
        });
        return open.isEmpty() ? Plumbline.FINE : Plumbline.NEEDS_ATTENTION;
    }

    @CommandLine.Command(
            name = "dismiss",
            description = "Record that an account's suspect entries are right. Later ones are reported again.")
    static final class Dismiss implements Command {

        @Parameters(paramLabel = "ACCOUNT", description = "The account's id.")
        private String accountId = "";

        @Option(
                names = "--kind",
                paramLabel = "KIND",
                required = true,
                description = "As `suspects` lists it: repeated, odd_price, mispriced, wrong_sign or unusable_price.")
        private String kind = "";

        @Mixin
        private Period period;

        @Mixin
        private ReasonOrDryRun change;

        @Override
        public int run(Context context) {
            change.check();
            EntryFilter.Suspicion suspicion = Suspects.KINDS.stream()
                    .filter(each -> each.name().equalsIgnoreCase(kind))
                    .findAny()
                    .orElseThrow(() -> Problem.badInput("--kind must be one of "
                            + Suspects.KINDS.toString().toLowerCase(Locale.ROOT) + ", and is " + kind + "."));
            Suspects suspects = context.session().get(Suspects.class);
            Suspects.Dismissal dismissal = suspects.preview(accountId, period.days(), suspicion);
            long dismissed = change.dryRun ? 0 : suspects.dismiss(dismissal, change.reason);
            Output output = context.output();
            Sheet<Suspect> sheet = Sheet.of("Suspects", Suspects.COLUMNS, List.of(dismissal.suspect()));
            output.parts(
                    sheet,
                    json -> {
                        Json.writeFields(Suspects.COLUMNS, dismissal.suspect(), json);
                        Output.texts(json, "entryIds", dismissal.entryIds());
                        json.writeNumberField("dismissed", dismissed);
                    },
                    () -> {
                        output.section(sheet, IN_BRIEF);
                        output.line(
                                change.dryRun
                                        ? "Would dismiss "
                                                + Output.count(
                                                        dismissal.entryIds().size(), "suspicion")
                                                + ". Nothing was changed."
                                        : "Dismissed " + Output.count(dismissed, "suspicion") + ".");
                    });
            return Plumbline.FINE;
        }
    }
}
