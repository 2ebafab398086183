package dev.plumbline.cli;

import dev.plumbline.app.tables.Column;
import dev.plumbline.db.Problem;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

@CommandLine.Command(
        name = "webhook",
        description = "Try the webhook to which workers post findings.",
        subcommands = WebhookCommand.Test.class)
final class WebhookCommand {

    @CommandLine.Command(name = "test", description = "Post a test message, as a worker would. Needs no database.")
    static final class Test implements Command {
        @Mixin
        private WebhookOptions options;

        @Override
        public int run(Context context) {
            options.webhook(context.terminal())
                    .orElseThrow(
                            () -> Problem.badInput(
                                    "No webhook is set. Put its URL in PLUMBLINE_WEBHOOK, or in a file that --webhook-file names."))
                    .test();
            context.output()
                    .one(
                            List.of(Column.<Boolean>flag("accepted", "Accepted", accepted -> accepted)),
                            true,
                            "The webhook accepted a test message.");
            return Plumbline.FINE;
        }
    }
}
