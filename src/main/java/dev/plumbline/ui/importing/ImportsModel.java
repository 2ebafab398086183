package dev.plumbline.ui.importing;

import dev.plumbline.db.Rows;
import dev.plumbline.importer.ImportRecord;
import dev.plumbline.importer.ImportRecord.Share;
import dev.plumbline.importer.Imports;
import dev.plumbline.service.Session;
import dev.plumbline.ui.kit.Action;
import dev.plumbline.ui.kit.Background;
import dev.plumbline.ui.kit.Loader;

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
