package dev.plumbline.messaging;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * A connection whose transaction its borrower cannot end. After a commit, a handler that then failed would lose the
 * rest of its effect; after a rollback, its effect would commit without the done marks, and be applied again.
 */
final class LentConnection {

    private LentConnection() {}

    static Connection of(Connection connection) {
        return (Connection) Proxy.newProxyInstance(
                Connection.class.getClassLoader(),
                new Class<?>[] {Connection.class},
                (proxy, method, arguments) -> call(connection, method, arguments));
    }

    private static @Nullable Object call(Connection connection, Method method, Object[] arguments) throws Throwable {
        boolean endsTransaction =
                switch (method.getName()) {
                    case "commit", "abort" -> true;
                    case "rollback" -> method.getParameterCount() == 0;
                    case "setAutoCommit" -> (boolean) arguments[0];
                    default -> false;
                };
        if (endsTransaction) {
            throw new SQLException(
                    "A handler must not call " + method.getName() + "(): the inbox ends its transaction");
        }
        try {
            // Closing what one was lent is a habit of try-with-resources, and means no harm.
            return method.getName().equals("close") ? null : method.invoke(connection, arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getTargetException();
        }
    }
}
