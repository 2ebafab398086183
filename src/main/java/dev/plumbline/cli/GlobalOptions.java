package dev.plumbline.cli;

import static picocli.CommandLine.ScopeType.INHERIT;

import dev.plumbline.app.workspace.Home;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every command takes, before or after its name. */
final class GlobalOptions {

    @Option(
            names = "--db",
            paramLabel = "URL",
            scope = INHERIT,
            description = "A postgresql:// or jdbc:postgresql:// URL (PLUMBLINE_DB). Default: the local workspace.")
    @Nullable
    String url;

    @Option(
            names = "--profile",
            paramLabel = "NAME",
            scope = INHERIT,
            description = "A connection saved in the console, instead of --db.")
    @Nullable
    String profile;

    @Option(
            names = "--source",
            paramLabel = "NAME_OR_FILE",
            scope = INHERIT,
            description =
                    "Read a third party's tables: litellm, graphile-worker, pg-boss, another built-in mapping, or a file.")
    @Nullable
    String source;

    @Option(names = "--allow-requeue", scope = INHERIT, description = "Let dead letters in that source be requeued.")
    boolean allowRequeue;

    @Option(
            names = "--audit-db",
            paramLabel = "URL",
            scope = INHERIT,
            description = "The Plumbline database that records such a requeue. Default: the local workspace.")
    @Nullable
    String auditUrl;

    @Option(
            names = "--home",
            paramLabel = "DIR",
            scope = INHERIT,
            description = "The folder of the local workspace, settings and logs (PLUMBLINE_HOME).")
    @Nullable
    Path home;

    @Option(names = "--format", paramLabel = "FORMAT", scope = INHERIT, description = "table (default), json or csv.")
    Output.Format format = Output.Format.TABLE;

    @Option(names = "--verbose", scope = INHERIT, description = "Print the log to standard error.")
    boolean verbose;

    Home home(Terminal terminal) {
        return Home.find(home, terminal.environment());
    }
}
