package dev.plumbline.app.outside;

import dev.plumbline.app.workspace.Home;
import dev.plumbline.app.workspace.Profile;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a database is to be read if its tables are a third party's.
 *
 * @param mapping the name or file of one; null for Plumbline's own schema or, where there is none, a built-in one that fits
 * @param home where readings of counters are kept
 * @param requeueAudit where a requeue is recorded; null leaves the source read-only
 */
public record SourceAccess(
        @Nullable String mapping,
        Supplier<Home> home,
        @Nullable AuditPlace requeueAudit) {
    public static SourceAccess readOnly(@Nullable String mapping, Supplier<Home> home) {
        return new SourceAccess(mapping, home, null);
    }

    public static SourceAccess of(Profile profile, Supplier<Home> home) {
        return new SourceAccess(profile.source(), home, profile.allowRequeue() ? AuditPlace.of(profile, home) : null);
    }
}
