package dev.plumbline.app.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HomeTest {

    @TempDir
    Path folder;

    @Test
    void prefersTheFlagThenTheVariableThenThePlatformsFolder() throws IOException {
        var variable = Map.of("PLUMBLINE_HOME", folder.resolve("variable").toString());
        String user = "/users/ana";

        Home chosen = Home.find(folder.resolve("flag"), variable);

        assertThat(chosen.path()).hasFileName("flag");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(chosen.path())))
                .isEqualTo("rwx------");
        assertThat(Home.find(null, variable).path()).hasFileName("variable");
        assertThat(Home.locate(Map.of("PLUMBLINE_HOME", ""), Platform.LINUX, user))
                .hasToString("/users/ana/.local/share/plumbline");
        assertThat(Home.locate(Map.of(), Platform.DARWIN, user))
                .hasToString("/users/ana/Library/Application Support/Plumbline");
    }

    @Test
    void saysWhyAHomeCannotBeUsed() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));

        assertThatThrownBy(() -> Home.at(file)).hasMessageContaining("is in the way");
    }

    @Test
    void twoConsolesKeepEachOthersSettings() {
        var one = new Settings(Home.at(folder));
        var other = new Settings(Home.at(folder));

        one.put("theme", "dark");
        one.put("gone", "soon");
        other.put("columns", "Račun=120\nDay=80");
        one.remove("gone");

        var later = new Settings(Home.at(folder));
        assertThat(later.get("theme")).contains("dark");
        assertThat(later.get("columns")).contains("Račun=120\nDay=80");
        assertThat(later.get("gone", "default")).isEqualTo("default");
    }

    @Test
    void profilesAreSavedReplacedAndDeletedByName() {
        var profiles = new Profiles(Home.at(folder));
        Profile production = profile("Production", "db.example.com");

        profiles.save(profile("staging", "::1"));
        profiles.save(profile("production", "old.example.com"));
        profiles.save(production);
        assertThat(new Profiles(Home.at(folder)).all()).containsExactly(production, profile("staging", "::1"));

        profiles.delete("Staging");
        assertThat(profiles.all()).containsExactly(production);
        assertThat(profiles.find(" PRODUCTION").orElseThrow().endpoint("secret").properties())
                .containsEntry("sslmode", "verify-full")
                .containsEntry("sslrootcert", "ca.pem");
    }

    @Test
    void aKeychainPasswordGoesWithTheLastConnectionThatUsesIt() {
        var forgotten = new ArrayList<String>();
        var profiles = new Profiles(Home.at(folder), profile -> forgotten.add(profile.login()));
        for (String name : List.of("deleted", "moved", "asking", "renamed")) {
            profiles.save(kept(name, "db.example.com"));
        }

        profiles.delete("deleted");
        profiles.replace("moved", kept("moved", "other.example.com"));
        profiles.save(profile("asking", "db.example.com"));
        profiles.replace("renamed", kept("last", "db.example.com"));
        assertThat(forgotten).isEmpty();
        assertThat(profiles.all()).extracting(Profile::name).containsExactly("asking", "last", "moved");

        profiles.delete("last");
        profiles.save(profile("moved", "other.example.com"));
        assertThat(forgotten).containsExactly("ana@db.example.com:5432/billing", "ana@other.example.com:5432/billing");
    }

    @Test
    void aProfileTakesSeveralHosts() {
        assertThat(profile("p", "one.example.com, ::1").endpoint(null).url())
                .isEqualTo("jdbc:postgresql://one.example.com:5432,[::1]:5432/billing");
    }

    @Test
    void aDamagedProfileFileIsNeitherOverwrittenNorQuoted() throws IOException {
        Path file = Files.writeString(folder.resolve("connections.json"), "[\n{\"name\": hunter2");

        assertThatThrownBy(() -> new Profiles(Home.at(folder)).save(profile("new", "localhost")))
                .hasMessageContaining("line 2")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
        assertThat(file).hasContent("[\n{\"name\": hunter2");
    }

    @Test
    void aProfilesHostCannotCarrySettingsOrAPassword() {
        assertThatThrownBy(() -> profile("p", "db.example.com/x?sslmode=disable"))
                .hasMessageContaining("needs a host");
        assertThatThrownBy(() -> profile("p", "ana:secret@db.example.com")).hasMessageContaining("needs a host");
    }

    private static Profile kept(String name, String host) {
        return new Profile(
                name, "red", host, 5432, "billing", "ana", Profile.Tls.AUTOMATIC, null, true, null, false, null);
    }

    private static Profile profile(String name, String host) {
        return new Profile(
                name, "red", host, 5432, "billing", "ana", Profile.Tls.AUTOMATIC, "ca.pem", false, null, false, null);
    }
}
