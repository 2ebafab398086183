package dev.plumbline.ui.account;

import dev.plumbline.app.accounts.AccountMessages;
import dev.plumbline.app.text.Words;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.kit.table.DataTable;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Hyperlink;
import org.kordamp.ikonli.feather.Feather;

/** How the message of each entry has fared. */
final class MessagesTabController implements AccountTab {

    private static final Words WORDS = Words.beside(MessagesTabController.class);

    private final Kit kit;
    private final AccountMessages model;
    private final Consumer<String> openEntry;

    @FXML
    private CheckBox unusualOnly;

    @FXML
    private Hyperlink deadLetters;

    @FXML
    private DataTable<AccountMessages.Line> table;

    MessagesTabController(Kit kit, AccountMessages model, Consumer<String> openEntry) {
        this.kit = kit;
        this.model = model;
        this.openEntry = openEntry;
    }

    @FXML
    void initialize() {
        table.setUp(kit, WORDS.get("messages.name"), line -> line.entry().id());
        table.column(AccountMessages.TIME);
        table.column(AccountMessages.KEY).width(180);
        table.column(AccountMessages.STATE)
                .text(line -> WORDS.name("standing", line.standing()))
                .width(120)
                .badge(line -> switch (line.standing()) {
                    case UNRELAYED, OPEN -> Tone.INFO;
                    case DEAD -> Tone.DANGER;
                    case DISCARDED, NO_CLAIMS -> Tone.NEUTRAL;
                    case DONE -> Tone.SUCCESS;
                });
        table.column(AccountMessages.DELIVERIES)
                .tone(line -> line.deliveries() > line.attempts() + 1 ? Tone.DANGER : null);
        table.column(AccountMessages.ATTEMPTS);
        table.setEmpty(Feather.INBOX, WORDS.get("messages.empty"), "");
        table.totalsProperty().set(WORDS.get("messages.footer"));
        table.onSelect(line -> openEntry.accept(line.entry().id()));
    }

    @Override
    public void show(AccountModel.Subject subject) {
        table.show(model.of(subject.account().id(), subject.period(), unusualOnly.isSelected()));
        unusualOnly.setOnAction(event -> show(subject));
        deadLetters.setOnAction(event ->
                kit.go(new Place.DeadLetters(null, null, subject.account().id())));
    }

    @Override
    public void refresh() {
        table.refresh();
    }
}
