package dev.plumbline.ui.connections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.outside.SourceAccess;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.Profile;
import dev.plumbline.app.workspace.Profiles;
import dev.plumbline.db.Problem;
import dev.plumbline.testing.SameThread;
import dev.plumbline.testing.TestDatabase;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectionsModelTest {

    private final List<String> connected = new ArrayList<>();
    private Profiles profiles;
    private ConnectionsModel model;

    @BeforeEach
    void start(@TempDir Path folder) {
        profiles = new Profiles(Home.at(folder.resolve("home")));
        model = new ConnectionsModel(
                SameThread.background(),
                Home.at(folder.resolve("home")),
                (profile, password, onFailure) -> connected.add(profile.name() + " " + password));
    }

    @Test
    void testingSaysWhetherTheLoginWorksAndSavesNothing() {
        try (var test = TestDatabase.migrated()) {
            URI server = URI.create(test.endpoint().url().substring("jdbc:".length()));
            fill("Test");
            model.host.set(server.getHost());
            model.port.set(String.valueOf(server.getPort()));
            model.user.set(test.login("plumbline_admin").properties().get("user"));
            model.test();
            assertThat(model.notice.get().title()).isEqualTo("No such database");
            model.database.set(test.name());
            model.test();
            assertThat(model.notice.get().title()).isEqualTo("The connection works");
            assertThat(profiles.all()).isEmpty();
        }
    }

    @Test
    void connectingSavesFirstAndRefusesABadPortOrATakenName() {
        fill("Production");
        model.port.set("54x");
        model.connect();
        assertThat(model.notice.get().text()).contains("a port from 1 to 65535");
        model.port.set(" 5433 ");
        model.connect();
        fill("PRODUCTION");
        model.connect();
        assertThat(model.notice.get().text()).startsWith("There is already a connection named PRODUCTION");
        assertThat(connected).containsExactly("Production secret");
        assertThat(profiles.all()).extracting(Profile::port).containsExactly(5433);
    }

    @Test
    void theNamedConnectionIsShownWithItsFailureAndCanBeRenamedAndDeleted() {
        for (String name : List.of("Alpha", "Beta")) {
            fill(name);
            model.save();
        }
        model.load("Beta", Problem.badInput("Refused."), () -> {});
        assertThat(model.notice.get().text()).isEqualTo("Refused.");
        assertThat(model.password.get()).isEmpty();
        model.name.set("Gamma");
        model.save();
        assertThat(model.saved).extracting(Profile::name).containsExactly("Alpha", "Gamma");
        assertThat(model.cannotDelete.getValue()).isFalse();
        model.delete();
        assertThat(profiles.all()).extracting(Profile::name).containsExactly("Alpha");
        assertThat(model.cannotDelete.getValue()).isTrue();
    }

    private void fill(String name) {
        model.edit(null);
        model.name.set(name);
        model.host.set("localhost");
        model.database.set("no_such_database");
        model.user.set("ana");
        model.password.set("secret");
    }

    @Test
    void requeueingIsOffUntilItIsAllowedAlsoForAConnectionOfTheFirstRelease(@TempDir Path folder) throws IOException {
        Home home = Home.at(folder.resolve("old"));
        Files.writeString(home.path().resolve("connections.json"), """
    [{"name": "Jobs", "colour": "red", "host": "localhost", "port": 5432, "database": "jobs", "user": "ana", "tls": "OFF",
      "caFile": null, "useKeychain": false, "source": "pg-boss"}]""");
        model = new ConnectionsModel(SameThread.background(), home, (profile, password, onFailure) -> {});
        fill("Billing");
        model.save();
        model.load("Jobs", null, () -> {});
        assertThat(SourceAccess.of(model.editing.get(), () -> home).requeueAudit())
                .isNull();
        assertThat(model.auditPlaces()).containsExactly("", "Billing");

        model.allowRequeue.set(true);
        model.auditIn.set("Billing");
        model.save();

        assertThat(SourceAccess.of(new Profiles(home).find("Jobs").orElseThrow(), () -> home)
                        .requeueAudit()
                        .name())
                .isEqualTo("Billing");
    }
}
