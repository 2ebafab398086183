package dev.plumbline.cli;

import dev.plumbline.app.Session;
import dev.plumbline.app.Sessions;
import dev.plumbline.app.outside.AuditPlace;
import dev.plumbline.app.outside.SourceAccess;
import dev.plumbline.app.tables.TextTable;
import dev.plumbline.app.workspace.DatabaseUrl;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.Keychain;
import dev.plumbline.app.workspace.Profile;
import dev.plumbline.app.workspace.Profiles;
import dev.plumbline.app.workspace.SystemText;
import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** What a running command is given: the database that the global options chose, and where to write. */
record Context(Plumbline plumbline, GlobalOptions options, Terminal terminal) {

    Home home() {
        return options.home(terminal);
    }

    Output output() {
        return new Output(options.format, terminal.out(), terminal.outIsScreen());
    }

    /** Progress or advice, on standard error. */
    void tell(String message) {
        terminal.out().flush();
        terminal.err().println(TextTable.harmless(message));
    }

    /** Reports a share from 0 to 1, now and then, and not at all for quick work. */
    DoubleConsumer progress(String work) {
        long pause = Duration.ofSeconds(2).toNanos();
        var next = new AtomicLong(System.nanoTime() + pause);
        return share -> {
            if (System.nanoTime() > next.get()) {
                next.set(System.nanoTime() + pause);
                tell(work + ": " + (int) (share * 100) + "%");
            }
        };
    }

    /** Open until the command ends. */
    Session session() {
        Session session = session(Database.Use.COMMAND);
        if (!session.label().source().isEmpty()) {
            tell("Reading " + session.label().source() + ".");
        }
        return session;
    }

    Session session(Database.Use use) {
        var access = new SourceAccess(source().orElse(null), this::home, requeueAudit());
        return plumbline.keepOpen(server().map(endpoint -> Sessions.server(
                        nameOf(endpoint), profile().map(Profile::colour).orElse(""), endpoint, access, use))
                .orElseGet(() -> Sessions.workspace(home(), use)));
    }

    /** The mapping of an outside source, from the option or else the saved connection. */
    Optional<String> source() {
        if (options.source != null && options.profile == null && url().isEmpty()) {
            throw Problem.badInput("--source needs the database that it describes. Give --db or --profile.");
        }
        return Optional.ofNullable(options.source).or(() -> profile().map(Profile::source));
    }

    /** Where a requeue in an outside source is recorded; null if none is allowed. */
    @Nullable
    AuditPlace requeueAudit() {
        if (!options.allowRequeue && profile().filter(Profile::allowRequeue).isEmpty()) {
            return null;
        }
        if (options.auditUrl != null) {
            Endpoint endpoint = DatabaseUrl.parse(options.auditUrl, terminal.environment());
            return AuditPlace.server(addressOf(endpoint), () -> endpoint);
        }
        return profile()
                .map(profile -> AuditPlace.of(profile, this::home))
                .orElseGet(() -> AuditPlace.workspace(this::home));
    }

    private String nameOf(Endpoint endpoint) {
        return profile().map(Profile::name).orElse(addressOf(endpoint));
    }

    private static String addressOf(Endpoint endpoint) {
        return endpoint.url().replace("jdbc:postgresql://", "");
    }

    /** The team's server; empty for the local workspace. */
    Optional<Endpoint> server() {
        return profile()
                .map(profile -> profile.endpoint(Keychain.password(profile)
                        .or(() -> terminal.variable("PGPASSWORD")
                                .map(given -> SystemText.requireWhole("PGPASSWORD", given)))
                        .or(() -> terminal.askPassword(profile.login()))
                        .orElse(null)))
                .or(() -> url().map(url -> DatabaseUrl.parse(url, terminal.environment())));
    }

    Optional<Profile> profile() {
        if (options.profile != null && options.url != null) {
            throw Problem.badInput("Give --db or --profile, not both.");
        }
        return Optional.ofNullable(options.profile)
                .map(name -> new Profiles(home())
                        .find(name)
                        .orElseThrow(
                                () -> Problem.badInput("No saved connection has that name. Save one in the console.")));
    }

    private Optional<String> url() {
        return Optional.ofNullable(options.url).or(() -> terminal.variable("PLUMBLINE_DB"));
    }

    void requireLocal(String otherwise) {
        if (options.profile != null || url().isPresent()) {
            throw Problem.badInput(otherwise);
        }
    }
}
