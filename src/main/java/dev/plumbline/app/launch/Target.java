package dev.plumbline.app.launch;

import dev.plumbline.app.Session;
import dev.plumbline.app.Sessions;
import dev.plumbline.app.demo.Demo;
import dev.plumbline.app.outside.AuditPlace;
import dev.plumbline.app.outside.SourceAccess;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.Keychain;
import dev.plumbline.app.workspace.Profile;
import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import org.jspecify.annotations.Nullable;

/** A database that the console can open. */
public sealed interface Target {

    String name();

    /** Blocks until the session is ready. */
    Session open(Home home);

    /** The same database through another mapping, if it is a server. */
    default Target reading(String mapping) {
        return this;
    }

    record Workspace() implements Target {
        @Override
        public String name() {
            return Sessions.WORKSPACE.name();
        }

        @Override
        public Session open(Home home) {
            return Sessions.workspaceWithWorker(home);
        }
    }

    record Sample(Demo.Role role) implements Target {
        public Sample() {
            this(Demo.Role.ADMIN);
        }

        @Override
        public String name() {
            return Demo.LABEL.name();
        }

        @Override
        public Session open(Home home) {
            return Demo.open(home, role);
        }
    }

    /** A server that the command line named, which is not remembered. */
    record Server(
            Endpoint endpoint,
            @Nullable String source,
            @Nullable AuditPlace requeueAudit) implements Target {
        public Server(Endpoint endpoint, @Nullable String source) {
            this(endpoint, source, null);
        }

        @Override
        public Target reading(String mapping) {
            return new Server(endpoint, mapping, requeueAudit);
        }

        @Override
        public String name() {
            return endpoint.url().substring(endpoint.url().indexOf("//") + 2);
        }

        @Override
        public Session open(Home home) {
            return Sessions.server(
                    name(), "", endpoint, new SourceAccess(source, () -> home, requeueAudit), Database.Use.CONSOLE);
        }
    }

    /** With an empty password, the keychain is asked. */
    record Saved(Profile profile, String password) implements Target {
        @Override
        public Target reading(String mapping) {
            return new Saved(profile.withSource(mapping), password);
        }

        @Override
        public String name() {
            return profile.name();
        }

        @Override
        public Session open(Home home) {
            Endpoint endpoint = profile.endpoint(
                    password.isEmpty() ? Keychain.password(profile).orElse(null) : password);
            return Sessions.server(
                    profile.name(),
                    profile.colour(),
                    endpoint,
                    SourceAccess.of(profile, () -> home),
                    Database.Use.CONSOLE);
        }

        @Override
        public String toString() {
            return profile.login();
        }
    }
}
