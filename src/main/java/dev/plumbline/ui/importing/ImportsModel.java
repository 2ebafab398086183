package dev.plumbline.ui.importing;

import dev.plumbline.app.Session;
import dev.plumbline.app.imports.ImportRecord;
import dev.plumbline.app.imports.ImportRecord.Share;
import dev.plumbline.app.imports.Imports;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ui.kit.dialog.Action;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;
import java.util.Optional;
import javafx.beans.property.LongProperty;
import javafx.beans.property.SimpleLongProperty;

/** The list of imports, and the one that is open. */
final class ImportsModel {

    final Loader<ImportRecord> opened;

    /** The number of the import whose accounts are listed. Reloading that import leaves the list as it is. */
    final LongProperty listed = new SimpleLongProperty();

    private final Imports imports;

    ImportsModel(Background background, Session session) {
        imports = session.get(Imports.class);
        opened = background.loader();
        opened.onValue(record -> listed.set(record.id()));
    }

    Rows<ImportRecord> rows() {
        return imports.all();
    }

    Optional<String> denial() {
        return imports.denial();
    }

    Rows<Share> accounts() {
        return imports.accounts(listed.get());
    }

    void open(long id) {
        opened.load(() -> imports.find(id));
    }

    Action<Imports.Undo, Imports.Undo> undo(long id) {
        return new Action<>(() -> imports.previewUndo(id), (previewed, reason, progress) -> {
            imports.undo(previewed, reason);
            return previewed;
        });
    }
}
