package dev.plumbline.ui.connections;

import dev.plumbline.app.workspace.Profile;
import dev.plumbline.db.Problem;
import java.util.function.Consumer;

/** Opens a session on a saved connection, or reports why it could not. */
public interface Connector {
    void connect(Profile profile, String password, Consumer<Problem> onFailure);
}
