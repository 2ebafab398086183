package dev.plumbline.ui.kit;

import dev.plumbline.audit.Permission;
import dev.plumbline.service.Session;
import java.util.Optional;

/** What the signed-in user may do, in the form that {@link Guarded} takes. */
public final class Roles {

    private Roles() {}

    /** Why the user may not do it; nothing if they may. */
    public static Optional<String> denial(Session session, Permission permission) {
        return session.login().may(permission) ? Optional.empty() : Optional.of(permission.refusal());
    }
}
