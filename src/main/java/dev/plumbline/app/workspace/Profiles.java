package dev.plumbline.app.workspace;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.plumbline.db.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The saved connections, in a file that a team can hand round, since it holds no password. */
public final class Profiles {

    private final Path file;
    private final Consumer<Profile> forgetPassword;

    public Profiles(Home home) {
        this(home, Keychain::forget);
    }

    Profiles(Home home, Consumer<Profile> forgetPassword) {
        this.file = home.path().resolve("connections.json");
        this.forgetPassword = forgetPassword;
    }

    /** In order of name. A damaged file is an error, so that saving cannot overwrite what it holds. */
    public List<Profile> all() {
        try {
            return Files.exists(file)
                    ? List.of(new ObjectMapper().readValue(file.toFile(), Profile[].class))
                    : List.of();
        } catch (JacksonException damaged) {
            // The parser's own message may quote a password that someone typed into the file.
            String where = damaged.getLocation() == null
                    ? ""
                    : " at line " + damaged.getLocation().getLineNr();
            throw Problem.badInput(file + " has a mistake" + where + ". Correct the file, or remove it.");
        } catch (IOException failure) {
            throw PrivateFiles.failure("The saved connections could not be read", failure);
        }
    }

    /** Names match in any letter case. */
    public Optional<Profile> find(String name) {
        return all().stream()
                .filter(profile -> profile.name().equalsIgnoreCase(name.strip()))
                .findFirst();
    }

    /** Adds the profile, or replaces the one of its name. */
    public void save(Profile profile) {
        replace(profile.name(), profile);
    }

    /** Saves the profile in place of the one that has the given name, which may be another than its own. */
    public synchronized void replace(String name, Profile profile) {
        List<Profile> profiles = without(name);
        profiles.removeIf(other -> other.name().equalsIgnoreCase(profile.name()));
        profiles.add(profile);
        write(profiles);
    }

    public synchronized void delete(String name) {
        write(without(name));
    }

    private List<Profile> without(String name) {
        var profiles = new ArrayList<>(all());
        profiles.removeIf(profile -> profile.name().equalsIgnoreCase(name));
        return profiles;
    }

    private void write(List<Profile> profiles) {
        List<Profile> before = all();
        profiles.sort(Comparator.comparing(Profile::name, String.CASE_INSENSITIVE_ORDER));
        try {
            PrivateFiles.write(
                    file, new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(profiles));
        } catch (IOException failure) {
            throw PrivateFiles.failure("The connection could not be saved", failure);
        }
        // Connections with the same login share one keychain entry, which goes with the last of them.
        List<String> needed = profiles.stream()
                .filter(Profile::useKeychain)
                .map(Profile::login)
                .toList();
        before.stream()
                .filter(profile -> profile.useKeychain() && !needed.contains(profile.login()))
                .forEach(forgetPassword);
    }
}
