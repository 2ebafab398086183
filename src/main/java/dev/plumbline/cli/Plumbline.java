package dev.plumbline.cli;

import dev.plumbline.app.Session;
import dev.plumbline.app.tables.TextTable;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Cancellation;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The command line: parses it, runs one command, and turns whatever happens into words and an exit code. */
@CommandLine.Command(
        name = "plumbline",
        description = "Explains and repairs differences between a usage ledger and its daily summaries."
                + " With no command, opens the console.",
        synopsisSubcommandLabel = "[COMMAND]",
        subcommands = {
            ConsoleCommands.Demo.class,
            AccountCommand.class,
            SuspectsCommand.class,
            AnswerCommand.OfBalance.class,
            AnswerCommand.OfBillChange.class,
            AnswerCommand.OfCutOff.class,
            AnswerCommand.OfLocalDays.class,
            IncidentCommand.class,
            AccountsCommand.class,
            RequestCommand.Reverse.class,
            RequestCommand.Credit.class,
            RequestCommand.Reprice.class,
            ApprovalsCommand.class,
            CasesCommand.class,
            MonthCommands.class,
            DriftCommand.class,
            RebuildCommand.class,
            AcceptCommand.class,
            DeadLettersCommand.class,
            GroupCommands.Show.class,
            GroupCommands.Pause.class,
            GroupCommands.Resume.class,
            GroupCommands.class,
            RetentionCommand.class,
            TopicsCommand.class,
            ActivityCommand.class,
            HealthCommand.class,
            CountersCommand.class,
            RepairScriptCommand.class,
            MappingCommand.class,
            WebhookCommand.class,
            AuditCommand.class,
            ImportCommand.class,
            ImportsCommand.class,
            ProviderBillCommand.class,
            BillsCommand.class,
            WorkerCommand.class,
            MigrateCommand.class,
            BackupCommand.class,
            RestoreCommand.class
        })
public final class Plumbline {

    public static final int FINE = 0;
    public static final int NEEDS_ATTENTION = 1;
    public static final int ERROR = 2;

    @Mixin
    private GlobalOptions options;

    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @CommandLine.Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private final Terminal terminal;
    private final Consumer<Logging.Plan> startLogging;
    private final Desktop desktop;
    private final Cancellation cancellation = new Cancellation();
    private volatile Runnable onInterrupt = cancellation::cancel;
    private @Nullable Path logFile;
    private @Nullable Session session;

    public Plumbline(Terminal terminal, Consumer<Logging.Plan> startLogging, Desktop desktop) {
        this.desktop = desktop;
        this.terminal = terminal;
        this.startLogging = startLogging;
    }

    /** Returns the exit code, and never throws: the JVM's own code for a crash, 1, would read as a finding. */
    public int run(String... arguments) {
        try {
            int code = cancellation.run(() -> execute(parser().parseArgs(arguments)));
            if (terminal.out().checkError()) {
                throw Problem.badInput("The output could not be written in full.");
            }
            return code;
        } catch (ParameterException mistake) {
            return fail(explain(mistake, arguments));
        } catch (RuntimeException | Error failure) {
            return fail(explain(failure));
        }
    }

    /** Ctrl+C. Cancels the running SQL, unless the command has asked for something gentler. */
    public void interrupt() {
        onInterrupt.run();
    }

    void onInterrupt(Runnable instead) {
        onInterrupt = instead;
        Cancellation.check();
    }

    Session keepOpen(Session opened) {
        session = opened;
        return opened;
    }

    Desktop desktop() {
        return desktop;
    }

    private CommandLine parser() {
        var parser = new CommandLine(this)
                .registerConverter(LocalDate.class, Plumbline::day)
                .setCaseInsensitiveEnumValuesAllowed(true)
                // An account id or a reason may start with @.
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(28)
                .setOut(terminal.out())
                .setErr(terminal.err());
        String release = Plumbline.class.getPackage().getImplementationVersion();
        parser.getCommandSpec().version("Plumbline " + Objects.requireNonNullElse(release, "(unpackaged)"));
        return parser;
    }

    private static LocalDate day(String text) {
        try {
            return LocalDate.parse(text);
        } catch (DateTimeParseException notADay) {
            throw new CommandLine.TypeConversionException("'" + text + "' is not a day such as 2026-09-30");
        }
    }

    private int execute(ParseResult parsed) {
        if (CommandLine.printHelpIfRequested(parsed)) {
            return FINE;
        }
        List<CommandLine> path = parsed.asCommandLineList();
        CommandLine last = path.get(path.size() - 1);
        Object chosen = path.size() == 1 ? new ConsoleCommands.Open() : last.getCommand();
        if (!(chosen instanceof Command command)) {
            throw new ParameterException(
                    last,
                    "Choose one of " + String.join(", ", last.getSubcommands().keySet()));
        }
        try {
            logFile = options.home(terminal).logFile();
        } catch (Problem noHome) {
            // A monitoring user often has no home, and a command on --db needs none.
            logFile = null;
        }
        startLogging.accept(new Logging.Plan(logFile, command.logsToTerminal(), options.verbose));
        try {
            return command.run(new Context(this, options, terminal));
        } finally {
            Optional.ofNullable(session).ifPresent(Session::close);
        }
    }

    private static String explain(ParameterException mistake, String[] arguments) {
        String message = String.valueOf(mistake.getMessage()).replaceFirst("^Error: ", "");
        // The parser quotes the arguments that it could not place, and a misplaced URL may hold a password.
        if (List.of(arguments).stream().anyMatch(argument -> argument.matches("(?is).*(://|password).*"))) {
            message = message.replaceAll("(?is)'[^']*(://|password).*", "(not shown, as it may hold a password)");
        }
        return message.replaceFirst("\\.$", "") + ". See `"
                + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help`.";
    }

    private String explain(Throwable failure) {
        Problem problem = cancellation.isCancelled() ? Problem.cancelled() : Problem.of(failure);
        // Not under dev.plumbline, whose log a worker also prints: the terminal gets the sentence once.
        LoggerFactory.getLogger("command").error(problem.getMessage(), failure);
        boolean more = problem.kind() == Problem.Kind.UNEXPECTED && logFile != null;
        return problem.getMessage() + (more ? "\nThe details are in " + logFile + "." : "");
    }

    private int fail(String message) {
        terminal.out().flush();
        message.lines().map(TextTable::harmless).forEach(terminal.err()::println);
        terminal.err().flush();
        return ERROR;
    }
}
