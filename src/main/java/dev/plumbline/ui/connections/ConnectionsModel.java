package dev.plumbline.ui.connections;

import static java.util.Objects.requireNonNull;

import dev.plumbline.app.Sessions;
import dev.plumbline.app.mapping.Mappings;
import dev.plumbline.app.mapping.UnknownTables;
import dev.plumbline.app.outside.SourceAccess;
import dev.plumbline.app.text.Words;
import dev.plumbline.app.workspace.ConnectionTest;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.Keychain;
import dev.plumbline.app.workspace.Profile;
import dev.plumbline.app.workspace.Profiles;
import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.loading.Background;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The saved connections, and the one that is being edited. */
final class ConnectionsModel {

    private static final Words WORDS = Words.beside(ConnectionsModel.class);

    /** The outcome of the last thing that the user asked for. */
    record Notice(Tone tone, String title, String text, boolean offersMapping) {
        Notice(Tone tone, String title, String text) {
            this(tone, title, text, false);
        }
    }

    final ObservableList<Profile> saved = FXCollections.observableArrayList();
    final ObjectProperty<@Nullable Profile> editing = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();
    final BooleanProperty busy = new SimpleBooleanProperty();

    final StringProperty name = new SimpleStringProperty("");
    final ObjectProperty<Colour> colour = new SimpleObjectProperty<>(Colour.BLUE);
    final StringProperty host = new SimpleStringProperty("");
    final StringProperty port = new SimpleStringProperty("");
    final StringProperty database = new SimpleStringProperty("");
    final StringProperty user = new SimpleStringProperty("");
    final StringProperty password = new SimpleStringProperty("");
    final BooleanProperty useKeychain = new SimpleBooleanProperty();
    final ObjectProperty<Profile.Tls> tls = new SimpleObjectProperty<>(Profile.Tls.AUTOMATIC);
    final StringProperty caFile = new SimpleStringProperty("");
    final StringProperty source = new SimpleStringProperty("");
    final BooleanProperty allowRequeue = new SimpleBooleanProperty();

    /** The name of a saved connection; empty for the local workspace. */
    final StringProperty auditIn = new SimpleStringProperty("");

    final ObservableValue<String> passwordPrompt =
            useKeychain.map(kept -> WORDS.get(kept ? "password.kept" : "password.asked"));
    final ObservableValue<Boolean> cannotDelete = editing.isNull().or(busy);

    private final Connector connector;
    private final Background background;
    private final Profiles profiles;
    private final Home home;

    ConnectionsModel(Background background, Home home, Connector connector) {
        this.home = home;
        this.connector = connector;
        this.background = background;
        profiles = new Profiles(home);
        edit(null);
    }

    /** Reads the saved connections, and starts on the named one, else the first, with the failure to open it. */
    void load(@Nullable String wanted, @Nullable Problem failure, Runnable then) {
        attempt(profiles::all, all -> {
            saved.setAll(all);
            edit(all.stream()
                    .filter(profile -> profile.name().equals(wanted))
                    .findFirst()
                    .or(() -> all.stream().findFirst())
                    .orElse(null));
            Optional.ofNullable(failure).ifPresent(this::failed);
            then.run();
        });
    }

    /** Null starts a new connection. */
    void edit(@Nullable Profile profile) {
        Optional<Profile> from = Optional.ofNullable(profile);
        editing.set(profile);
        name.set(from.map(Profile::name).orElse(""));
        colour.set(from.map(Profile::colour).map(Colour::named).orElse(Colour.BLUE));
        host.set(from.map(Profile::host).orElse(""));
        port.set(String.valueOf(from.map(Profile::port).orElse(5432)));
        database.set(from.map(Profile::database).orElse(""));
        user.set(from.map(Profile::user).orElse(""));
        password.set("");
        useKeychain.set(from.map(Profile::useKeychain).orElse(false));
        tls.set(from.map(Profile::tls).orElse(Profile.Tls.AUTOMATIC));
        caFile.set(from.map(Profile::caFile).orElse(""));
        source.set(from.map(Profile::source).orElse(""));
        allowRequeue.set(from.map(Profile::allowRequeue).orElse(false));
        auditIn.set(from.map(Profile::auditIn).orElse(""));
        notice.set(null);
    }

    void test() {
        withForm((profile, typed) -> {
            notice.set(new Notice(Tone.NEUTRAL, WORDS.get("testing"), ""));
            attempt(
                    () -> Sessions.test(
                            profile.endpoint(passwordOf(profile, typed)), SourceAccess.of(profile, () -> home)),
                    test -> notice.set(
                            test.outcome() == ConnectionTest.Outcome.UNKNOWN_TABLES
                                    ? unknownTables()
                                    : new Notice(
                                            test.ready() ? Tone.SUCCESS : Tone.DANGER,
                                            WORDS.name("outcome", test.outcome()),
                                            test.message())));
        });
    }

    private static Notice unknownTables() {
        return new Notice(Tone.INFO, WORDS.get("unknown"), WORDS.get("unknown.text"), true);
    }

    /** Hands over the means to map the form's database, once its login is known to work. */
    void mapTables(Consumer<Mappings> then) {
        withForm((profile, typed) -> attempt(
                () -> {
                    Endpoint endpoint = profile.endpoint(passwordOf(profile, typed));
                    ConnectionTest test = ConnectionTest.signIn(endpoint);
                    if (!test.ready()) {
                        throw Problem.badInput(test.message());
                    }
                    return Mappings.of(endpoint, () -> home);
                },
                then));
    }

    /** Where a requeue can be recorded: the workspace, and each other connection that names no outside source. */
    List<String> auditPlaces() {
        return Stream.concat(
                        Stream.of("", auditIn.get()),
                        saved.stream()
                                .filter(profile -> profile.source() == null && !profile.equals(editing.get()))
                                .map(Profile::name))
                .distinct()
                .toList();
    }

    void save() {
        save((profile, secret) -> {});
    }

    /** Saves the form first. */
    void connect() {
        save((profile, secret) -> connector.connect(profile, secret, this::failed));
    }

    private void save(BiConsumer<Profile, String> then) {
        record Stored(List<Profile> all, String password, boolean keychainRefused) {}
        Profile before = editing.get();
        withForm((profile, typed) -> attempt(
                () -> {
                    boolean refused = store(before, profile, typed);
                    return new Stored(profiles.all(), passwordOf(profile, typed), refused);
                },
                stored -> {
                    editing.set(profile);
                    saved.setAll(stored.all());
                    notice.set(
                            stored.keychainRefused()
                                    ? new Notice(Tone.WARNING, WORDS.get("saved"), WORDS.get("keychain.refused"))
                                    : new Notice(Tone.SUCCESS, WORDS.get("saved"), ""));
                    then.accept(profile, stored.password());
                }));
    }

    void delete() {
        Profile profile = requireNonNull(editing.get());
        attempt(
                () -> {
                    profiles.delete(profile.name());
                    return profiles.all();
                },
                all -> {
                    saved.setAll(all);
                    edit(null);
                    notice.set(new Notice(Tone.INFO, WORDS.get("deleted", profile.name()), ""));
                });
    }

    private void failed(Problem problem) {
        busy.set(false);
        notice.set(
                problem.kind() == Problem.Kind.CANCELLED
                        ? null
                        : problem instanceof UnknownTables
                                ? unknownTables()
                                : new Notice(Tone.DANGER, "", problem.getMessage()));
    }

    /** Returns whether the keychain refused a password that it was meant to keep. */
    private boolean store(@Nullable Profile before, Profile profile, String typed) {
        boolean newName = before == null || !before.name().equalsIgnoreCase(profile.name());
        if (newName && profiles.find(profile.name()).isPresent()) {
            throw Problem.badInput(WORDS.get("name.taken", profile.name()));
        }
        profiles.replace((before == null ? profile : before).name(), profile);
        return profile.useKeychain() && !typed.isEmpty() && !Keychain.store(profile, typed);
    }

    private static String passwordOf(Profile profile, String typed) {
        return typed.isEmpty() ? Keychain.password(profile).orElse("") : typed;
    }

    private void withForm(BiConsumer<Profile, String> use) {
        String digits = port.get().strip();
        try {
            use.accept(
                    new Profile(
                            name.get().isBlank() ? host.get() : name.get(),
                            colour.get().key(),
                            host.get(),
                            digits.matches("\\d{1,5}") ? Integer.parseInt(digits) : 0,
                            database.get(),
                            user.get(),
                            tls.get(),
                            caFile.get(),
                            useKeychain.get(),
                            source.get(),
                            allowRequeue.get() && !source.get().isBlank(),
                            auditIn.get().isEmpty() ? null : auditIn.get()),
                    password.get());
        } catch (Problem incomplete) {
            failed(incomplete);
        }
    }

    private <T> void attempt(Supplier<T> work, Consumer<T> then) {
        busy.set(true);
        background.run(
                work,
                result -> {
                    busy.set(false);
                    then.accept(result);
                },
                this::failed);
    }
}
