package dev.plumbline.cli;

import dev.plumbline.app.accounts.Timeline;
import dev.plumbline.app.cases.Cases;
import dev.plumbline.app.tables.Json;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.db.Problem;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands under {@code cases}. */
@CommandLine.Command(
        name = "cases",
        description = "List, read, hand over and close the cases of tickets.",
        subcommands = {
            CasesCommand.Listing.class,
            CasesCommand.Show.class,
            CasesCommand.Note.class,
            CasesCommand.HandOver.class,
            CasesCommand.Close.class,
            CasesCommand.Reopen.class
        })
final class CasesCommand {

    private static final String TICKET = "The ticket reference, in any letter case.";

    private CasesCommand() {}

    @CommandLine.Command(name = "list", description = "List your open cases.")
    static final class Listing implements Command {

        @Option(names = "--scope", paramLabel = "WHICH", description = "mine (the default), open or all.")
        private Cases.Scope scope = Cases.Scope.MINE;

        @Override
        public int run(Context context) {
            context.output()
                    .rows(new Sheet<>(
                            "Cases",
                            Cases.COLUMNS,
                            context.session().get(Cases.class).list(scope)));
            return Plumbline.FINE;
        }
    }

    @CommandLine.Command(name = "show", description = "Show a case's notes and actions.")
    static final class Show implements Command {

        @Parameters(paramLabel = "TICKET", description = TICKET)
        private String ticket = "";

        @Override
        public int run(Context context) {
            Cases.File file = context.session().get(Cases.class).open(ticket);
            Sheet<Cases.Step> steps = Sheet.of(file.summary().standing(), Cases.STEP_COLUMNS, file.steps());
            Output output = context.output();
            output.parts(
                    steps,
                    json -> {
                        Json.writeFields(Cases.COLUMNS, file.summary(), json);
                        Output.field(json, "steps", steps);
                    },
                    () -> output.section(steps));
            return Plumbline.FINE;
        }
    }

    @CommandLine.Command(name = "note", description = "Add a note to an account, and open the ticket's case.")
    static final class Note implements Command {

        @Parameters(index = "0", paramLabel = "TICKET", description = TICKET)
        private String ticket = "";

        @Parameters(index = "1", paramLabel = "ACCOUNT", description = "The account's id.")
        private String account = "";

        @Parameters(index = "2", paramLabel = "TEXT", description = "The note.")
        private String text = "";

        @Override
        public int run(Context context) {
            if (ticket.isBlank()) {
                throw Problem.badInput("TICKET is empty.");
            }
            context.session().get(Timeline.class).addNote(account, ticket, text);
            Cases.Case noted = context.session().get(Cases.class).open(ticket).summary();
            context.output().one(Cases.COLUMNS, noted, "The note is added. " + noted.standing());
            return Plumbline.FINE;
        }
    }

    /** Shows a case as it stands or, given a reason, changes it. */
    abstract static class Change implements Command {

        @Parameters(index = "0", paramLabel = "TICKET", description = TICKET)
        String ticket = "";

        @Mixin
        ReasonOrDryRun intent;

        abstract Cases.Case change(Cases cases);

        @Override
        public int run(Context context) {
            intent.check();
            Cases cases = context.session().get(Cases.class);
            Cases.Case result = intent.dryRun ? cases.open(ticket).summary() : change(cases);
            context.output()
                    .one(Cases.COLUMNS, result, result.standing() + (intent.dryRun ? " Nothing was changed." : ""));
            return Plumbline.FINE;
        }
    }

    @CommandLine.Command(name = "hand-over", description = "Give a case to a colleague.")
    static final class HandOver extends Change {

        @Parameters(index = "1", paramLabel = "LOGIN", description = "Its new owner.")
        private String owner = "";

        @Override
        Cases.Case change(Cases cases) {
            return cases.change(ticket, owner, null, intent.reason);
        }
    }

    @CommandLine.Command(name = "close", description = "Close a case. A new note or request reopens it.")
    static final class Close extends Change {

        @Override
        Cases.Case change(Cases cases) {
            return cases.change(ticket, null, false, intent.reason);
        }
    }

    @CommandLine.Command(name = "reopen", description = "Open a closed case again.")
    static final class Reopen extends Change {

        @Override
        Cases.Case change(Cases cases) {
            return cases.change(ticket, null, true, intent.reason);
        }
    }
}
