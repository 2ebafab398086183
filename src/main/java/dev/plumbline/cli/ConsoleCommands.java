package dev.plumbline.cli;

import dev.plumbline.app.launch.Target;
import dev.plumbline.app.workspace.LocalServer;
import dev.plumbline.db.Problem;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The two ways to open the console. */
final class ConsoleCommands {

    private ConsoleCommands() {}

    /** What runs when no command is named. */
    static final class Open implements Command {
        @Override
        public int run(Context context) {
            String source = context.source().orElse(null);
            if (context.profile().isPresent()
                    && (context.options().allowRequeue || context.options().auditUrl != null)) {
                throw Problem.badInput(
                        "With a saved connection, the console does not take --allow-requeue or --audit-db. Set both under Connections.");
            }
            // For a saved connection, the console asks for the password itself.
            Target target = context.profile()
                    .<Target>map(profile -> new Target.Saved(profile.withSource(source), ""))
                    .or(() -> context.server().map(server -> new Target.Server(server, source, context.requeueAudit())))
                    .orElse(null);
            desktop(context).open(context.home(), target);
            return Plumbline.FINE;
        }
    }

    @CommandLine.Command(
            name = "demo",
            description = "Open the console on a sample database of its own, never on --db.")
    static final class Demo implements Command {

        @Option(names = "--reset", description = "Throw away what was done in the demo, and generate it afresh.")
        private boolean reset;

        @Override
        public int run(Context context) {
            Desktop desktop = desktop(context);
            if (reset) {
                LocalServer.resetDemo(context.home());
            }
            desktop.open(context.home(), new Target.Sample());
            return Plumbline.FINE;
        }
    }

    private static Desktop desktop(Context context) {
        if (System.getProperty("os.name").equals("Linux")
                && context.terminal().variable("DISPLAY").isEmpty()) {
            throw Problem.badInput("The console needs a display, and DISPLAY is not set. The commands work without"
                    + " one: see `plumbline --help`.");
        }
        return context.plumbline().desktop();
    }
}
