package dev.plumbline.ui.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.imports.ImportPlan;
import dev.plumbline.app.imports.Importer;
import dev.plumbline.app.imports.Presets;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.TestDatabase;
import dev.plumbline.ui.UiTest;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.navigation.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.StackPane;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportDialogTest extends UiTest {

    @AutoClose
    private final TestDatabase database = TestDatabase.migrated();

    private final Importer importer = new Importer(database.as("plumbline_service"));

    private Kit open(String text) throws IOException {
        fileToOpen = Files.writeString(folder.resolve("usage_february.csv"), text);
        Kit kit = show(unused -> new StackPane());
        onFx(() -> ImportDialog.open(kit, importer, new Presets(() -> folder), List.of(), () -> {}));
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
        see("3 entries will be appended", "+1,212.5004 EUR");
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
    void aConflictShowsBothSidesAndWhatEachChoiceDoes() throws IOException {
        importer.run(ImportPlan.of(Samples.path("app/imports/cases/parts-1.csv")), progress -> {});
        open(sample("cases/parts-2.csv"));

        click("#review");
        see("What is this file?", "4.80", "It is another part, or additional charges", "+3.40 USD in 2 entries");
        assertNothingClipped();
        screenshot("import-conflict");
        click("#choose-separate");
        see("2 entries will be appended", "Columns not used", "resource");
        click("#confirm");

        see("2 entries appended", "This is import 2");
        assertThat(ledgerTotal()).isEqualTo("8.2");
    }

    @Test
    void aProvidersFileAsksOnlyForWhatItLacksAndAPresetKeepsTheAnswers() throws IOException {
        open(sample("providers/openai-usage.csv"));
        see("OpenAI usage", "Still needed: Input price / 1M, Output price / 1M.");
        fill("#value-input_price", "2");
        fill("#value-output_price", "8");
        see("Cached price / 1M is missing");
        assertNothingClipped();
        screenshot("import-price");
        fill("#answer", "0.20");
        click("For this model");
        see("large: cached_price is 0.20", "The first 2 rows");

        click("Save as preset…");
        fill("#preset-name", "team");
        click("#save");
        seeNo("Save as a preset");
        click("Cancel");

        open(sample("providers/openai-usage.csv"));
        ComboBox<?> presets = find("#preset", ComboBox.class);
        eventually(() -> assertThat(presets.getItems().toString()).contains("team"));
        onFx(() -> presets.getSelectionModel().selectLast());
        see("The first 2 rows");
        click("#review");
        see("+4.46 USD", "Left out 1 empty period");
        assertNothingClipped();
        screenshot("import-notes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            positive-top-up.csv | | Flip top-ups, credits and refunds | -75.00 USD
            no-account.csv | shared | Use this | +1.50 USD
            word-amount.csv | | This column is no kind; Yes, read it as 0 | +0.40 USD
            """)
    void aStopOffersItsRemedy(String file, String answer, String buttons, String change) throws IOException {
        open(sample("cases/" + file));
        if (answer != null) {
            fill("#answer", answer);
        }
        Stream.of(buttons.split("; ")).forEach(this::click);
        seeNo(buttons.replaceAll(".*; ", ""));
        click("#review");
        see(change);
    }

    private static String sample(String name) throws IOException {
        return Files.readString(Samples.path("app/imports/" + name));
    }
}
