package dev.plumbline.db;

import com.zaxxer.hikari.SQLExceptionOverride;
import java.sql.SQLException;

/** A pool that reached a standby while the primary was away must look for the primary again. */
@SuppressWarnings("SameNameButDifferent") // The pool calls its answer Override.
final class DropStandbyConnections implements SQLExceptionOverride {

    @java.lang.Override
    public Override adjudicate(SQLException failure) {
        return Problem.READ_ONLY.equals(failure.getSQLState()) ? Override.MUST_EVICT : Override.CONTINUE_EVICT;
    }
}
