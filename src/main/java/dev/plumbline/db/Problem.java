package dev.plumbline.db;

import dev.plumbline.internal.Cancellation;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** A failure whose message is fit for a person: what happened and, where there is one, what to do. */
public class Problem extends RuntimeException {

    /** What went wrong, for a caller that reacts to it. */
    public enum Kind {
        /** The request was refused, and would be again. */
        BAD_INPUT,
        /** The login was refused, or lacks a role. */
        DENIED,
        /** There is no connection. If it was lost during a commit, the work may have taken effect. */
        UNREACHABLE,
        /** The server ended a statement that took too long. */
        TIMEOUT,
        CANCELLED,
        /** The schema is missing, or belongs to another release. */
        SCHEMA,
        DISK_FULL,
        UNEXPECTED
    }

    /** The class of the SQLSTATEs with which the schema's own functions refuse a request, in words for the user. */
    private static final String REFUSED = "PL";

    static final String READ_ONLY = "25006";

    private final Kind kind;

    public Problem(Kind kind, String message) {
        this(kind, message, null);
    }

    public Problem(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public static Problem badInput(String message) {
        return new Problem(Kind.BAD_INPUT, message);
    }

    public static Problem cancelled() {
        return new Problem(Kind.CANCELLED, "Cancelled.");
    }

    /** Any failure as a problem, such as the {@link SQLException} with which the database refused an entry. */
    public static Problem of(Throwable failure) {
        for (Throwable link = failure; link != null; link = link.getCause()) {
            if (link instanceof Problem problem) {
                return problem;
            }
            if (link instanceof SQLException sql) {
                return fromSql(sql);
            }
        }
        return new Problem(Kind.UNEXPECTED, "Something unexpected went wrong: " + failure, failure);
    }

    private static Problem fromSql(SQLException failure) {
        String state = Objects.requireNonNullElse(failure.getSQLState(), "");
        String said = serverSaid(failure);
        if (state.startsWith(REFUSED)) {
            return new Problem(Kind.BAD_INPUT, said, failure);
        }
        if (state.equals("42501") || state.startsWith("28")) {
            return new Problem(Kind.DENIED, "The database refused: " + said, failure);
        }
        if (state.equals("53100")) {
            return new Problem(
                    Kind.DISK_FULL, "The database server's disk is full. Free some space, then try again.", failure);
        }
        if (state.equals(READ_ONLY)) {
            return new Problem(
                    Kind.UNEXPECTED,
                    "The database refused to write: " + said + ". If this server is a standby, connect to its primary.",
                    failure);
        }
        if (state.equals("57014")) {
            return Cancellation.current().isCancelled()
                    ? cancelled()
                    : new Problem(
                            Kind.TIMEOUT,
                            "The database took too long to answer. Try again, or choose a shorter period.",
                            failure);
        }
        if (state.startsWith("08") || state.startsWith("57P") || failure instanceof SQLTransientConnectionException) {
            return new Problem(Kind.UNREACHABLE, "The database cannot be reached. " + said, failure);
        }
        return new Problem(Kind.UNEXPECTED, "The database reported an error: " + said, failure);
    }

    private static String serverSaid(SQLException failure) {
        if (failure.getCause() instanceof SQLException underlying) {
            return serverSaid(underlying);
        }
        ServerErrorMessage server = failure instanceof PSQLException pg ? pg.getServerErrorMessage() : null;
        return String.valueOf(server == null ? failure.getMessage() : server.getMessage());
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
