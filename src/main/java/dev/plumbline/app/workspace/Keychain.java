package dev.plumbline.app.workspace;

import com.github.javakeyring.Keyring;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Passwords in the operating system's keychain. Each is filed under its server and user, so that a profile which is
 * pointed at another host does not send it there. Any call may wait for the user to unlock the keychain, so keep it
 * off a UI thread. Where there is no keychain nothing is stored, and the password is asked for each time.
 */
public final class Keychain {

    private static final Logger LOG = LoggerFactory.getLogger(Keychain.class);
    private static final String SERVICE = "Plumbline";

    private interface Use<T> {
        T on(Keyring keyring) throws Exception;
    }

    private Keychain() {}

    public static Optional<String> password(Profile profile) {
        return profile.useKeychain()
                ? with(keyring -> keyring.getPassword(SERVICE, profile.login()))
                : Optional.empty();
    }

    /** Returns whether the keychain took it. */
    public static boolean store(Profile profile, String password) {
        return with(keyring -> {
                    keyring.setPassword(SERVICE, profile.login(), password);
                    return true;
                })
                .isPresent();
    }

    static void forget(Profile profile) {
        with(keyring -> {
            keyring.deletePassword(SERVICE, profile.login());
            return true;
        });
    }

    @SuppressWarnings("try") // Keyring.close is declared to throw any exception.
    private static <T> Optional<T> with(Use<T> use) {
        try (Keyring keyring = Keyring.create()) {
            return Optional.ofNullable(use.on(keyring));
        } catch (Exception | LinkageError unavailable) {
            // Only the type: a backend's message is not known to be free of the password.
            LOG.info("The keychain did not serve: {}", unavailable.getClass().getSimpleName());
            return Optional.empty();
        }
    }
}
