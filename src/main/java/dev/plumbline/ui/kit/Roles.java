package dev.plumbline.ui.kit;

import dev.plumbline.app.Session;
import dev.plumbline.app.audit.Permission;
import dev.plumbline.ui.kit.display.Guarded;
import java.util.Optional;

/** What the signed-in user may do, in the form that {@link Guarded} takes. */
public final class Roles {

    private Roles() {}

    /** Why the user may not do it; nothing if they may. */
    public static Optional<String> denial(Session session, Permission permission) {
        return session.login().may(permission) ? Optional.empty() : Optional.of(permission.refusal());
    }
}
