package dev.plumbline.ui.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.importer.ImportPlan;
import dev.plumbline.importer.Importer;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.UiTest;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.StackPane;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ImportDialogTest extends UiTest {

    @AutoClose
    private final TestDatabase database = TestDatabase.migrated();

    private final Importer importer = new Importer(database.as("plumbline_service"));

    private Kit open(String text) throws IOException {
        fileToOpen = Files.writeString(folder.resolve("usage_february.csv"), text);
        Kit kit = show(unused -> new StackPane());
        onFx(() -> ImportDialog.open(kit, importer, () -> {}));
        return kit;
    }

    private void chooseColumn(String field, String column) {
        ComboBox<?> box = find("#column-" + field, ComboBox.class);
        onFx(() -> box.getSelectionModel().select(box.getItems().indexOf(column)));
    }

    private String ledgerTotal() {
        return database.value("SELECT coalesce(sum(amount), 0) FROM plumbline.ledger_entry");
    }

    @Test
    void aSpreadsheetsFileIsMappedReviewedAndImported() throws IOException {
        Kit kit = open("""
                Usage in February
                Customer;Day;Cost;Model
                Acme;01/02/2024;12,50;large
                Acme;02/02/2024;0,0004;small
                Žito d.o.o.;03/02/2024;1.200,00;large
                """);
        see("Still needed: Account, Time, Currency, Amount.");
        assertNothingClipped();
        screenshot("import-mapping");

        chooseColumn("account", "Customer");
        chooseColumn("time", "Day");
        chooseColumn("amount", "Cost");
        fill("#value-currency", "eur");
        see("may be 2024-02-01 or 2024-01-02");
        click("Day first");
        see("Žito d.o.o.", "The first 3 rows");
        assertNothingClipped();
        screenshot("import-preview");

        click("#review");
        see("3 entries will be appended", "1212.5004 EUR");
        screenshot("import-review");
        assertThat(ledgerTotal()).isEqualTo("0");

        click("#confirm");
        see("3 entries appended");
        click("#showPeriod");
        var period = new DayRange(LocalDate.of(2024, 2, 1), LocalDate.of(2024, 2, 3));
        eventually(() -> assertThat(kit.navigator().current()).contains(new Place.Drift(period, null)));
        assertThat(ledgerTotal()).isEqualTo("1212.5004");
    }

    @Test
    void aRevisedRowOffersACorrection() throws IOException {
        String header = "account,time,currency,amount\n";
        importer.run(
                ImportPlan.of(Files.writeString(folder.resolve("first.csv"), header + "acme,2024-02-01,USD,10")),
                progress -> {});
        open(header + "acme,2024-02-01,USD,8");

        click("#review");
        see("Line 2, column \"amount\": the amount is 8 USD, but the ledger has 10 USD");
        assertNothingClipped();
        screenshot("import-revised");
        click("Append corrections");
        click("#confirm");

        see("1 entry appended", "Revised, with a correction");
        assertThat(ledgerTotal()).isEqualTo("8");
    }
}
