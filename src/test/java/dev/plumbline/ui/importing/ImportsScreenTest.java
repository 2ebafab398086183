package dev.plumbline.ui.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.imports.ImportPlan;
import dev.plumbline.app.imports.Importer;
import dev.plumbline.db.Endpoint;
import dev.plumbline.testing.Fixtures;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.ConsoleTest;
import javafx.scene.control.Button;
import org.junit.jupiter.api.Test;

class ImportsScreenTest extends ConsoleTest {

    private final TestDatabase database = closedAfterwards(TestDatabase.migrated());

    private void importAndOpenAs(String... roles) {
        var importer = new Importer(database.database());
        importer.run(ImportPlan.of(Samples.path("app/imports/cases/parts-1.csv")), progress -> {});
        importer.run(ImportPlan.of(Samples.path("app/imports/providers/azure.csv")), progress -> {});
        Endpoint login = database.login(roles);
        open(() -> Fixtures.session(login));
        click("#go-imports");
        see("azure.csv", "+91.23 EUR");
        click("parts-1.csv");
    }

    @Test
    void anImportLeadsToItsEntriesAndIsUndone() {
        importAndOpenAs("plumbline_service", "plumbline_support");
        see("Entries by account", "+4.80 USD");
        assertNothingClipped();
        screenshot("imports");

        click("acme");
        see("Import 1", "2 entries");
        click("#go-imports");
        click("#undo");
        see("-4.80 USD", "2 on 1 account");
        screenshot("imports-undo");
        fill("#reason", "Wrong customer");
        click("#confirm");
        see("Import 1 is undone");
        click("#done");

        see("Undone", "Wrong customer");
        assertThat(database.value("SELECT sum(amount) FROM plumbline.ledger_entry WHERE account_id = 'acme'"))
                .isEqualTo("0.0");
    }

    @Test
    void supportMayLookButNotUndo() {
        importAndOpenAs("plumbline_support");
        see("Entries by account");
        assertThat(find("#undo", Button.class).isDisabled()).isTrue();
    }
}
