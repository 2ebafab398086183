package dev.plumbline.ui.importing;

import dev.plumbline.app.Session;
import dev.plumbline.app.imports.ImportRecord;
import dev.plumbline.app.imports.ImportRecord.Share;
import dev.plumbline.app.imports.Imports;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ui.kit.dialog.Action;
import dev.plumbline.ui.kit.loading.Background;
import dev.plumbline.ui.kit.loading.Loader;

/** The list of imports, and the one that is open. */
final class ImportsModel {

    final Loader<ImportRecord> opened;

    private final Imports imports;

    ImportsModel(Background background, Session session) {
        imports = session.requireOperations().imports();
        opened = background.loader();
    }

    Rows<ImportRecord> rows() {
        return imports.all();
    }

    Rows<Share> accounts(long id) {
        return imports.accounts(id);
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
