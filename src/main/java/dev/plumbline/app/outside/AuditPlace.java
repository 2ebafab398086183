package dev.plumbline.app.outside;

import dev.plumbline.app.Session;
import dev.plumbline.app.Sessions;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.Keychain;
import dev.plumbline.app.workspace.Profile;
import dev.plumbline.app.workspace.Profiles;
import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import java.util.function.Supplier;

/**
 * The Plumbline database in which an action on a source is recorded. It is opened only for that.
 *
 * @param name to follow "the audit log of"
 */
public record AuditPlace(String name, Supplier<Session> opener) {
    public static AuditPlace workspace(Supplier<Home> home) {
        return new AuditPlace("the local workspace", () -> Sessions.workspace(home.get(), Database.Use.COMMAND));
    }

    public static AuditPlace server(String name, Supplier<Endpoint> endpoint) {
        return new AuditPlace(name, () -> Sessions.server(name, "", endpoint.get(), Database.Use.COMMAND));
    }

    /** The saved connection that a profile names for it, or else the workspace. */
    public static AuditPlace of(Profile source, Supplier<Home> home) {
        String name = source.auditIn();
        return name == null
                ? workspace(home)
                : server(name, () -> {
                    Profile saved = new Profiles(home.get())
                            .find(name)
                            .orElseThrow(() -> Problem.badInput("No saved connection has that name."));
                    return saved.endpoint(Keychain.password(saved).orElse(null));
                });
    }

    Session open() {
        try {
            return opener.get();
        } catch (Problem failure) {
            throw new Problem(
                    Problem.Kind.BAD_INPUT,
                    "Nothing was requeued, because the audit log of " + name + " cannot be opened. "
                            + failure.getMessage(),
                    failure);
        }
    }
}
