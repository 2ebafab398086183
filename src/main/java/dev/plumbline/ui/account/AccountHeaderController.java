package dev.plumbline.ui.account;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.Reply;
import dev.plumbline.app.drift.RebuildScope;
import dev.plumbline.app.drift.Rebuilds;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Account;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Exports;
import dev.plumbline.ui.kit.dialog.Modal;
import dev.plumbline.ui.kit.display.Guarded;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.filter.PeriodPicker;
import dev.plumbline.ui.rebuild.RebuildDialog;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;

/** Who the account is, the period, and what support does with the verdict. */
final class AccountHeaderController {

    private static final Words WORDS = Words.beside(AccountHeaderController.class);

    private final Kit kit;
    private final Session session;
    private final AccountModel model;

    private final Runnable afterRebuild;

    @FXML
    private Label name;

    @FXML
    private Label about;

    @FXML
    private PeriodPicker period;

    @FXML
    private MenuButton reply;

    @FXML
    private Button evidence;

    @FXML
    private Guarded rebuilding;

    @FXML
    private Button rebuild;

    AccountHeaderController(Kit kit, Session session, AccountModel model, Runnable afterRebuild) {
        this.kit = kit;
        this.session = session;
        this.model = model;

        this.afterRebuild = afterRebuild;
    }

    @FXML
    void initialize() {
        period.onChoice(kit, session, model::choosePeriod);
        for (Reply language : Reply.values()) {
            reply.getItems()
                    .add(Nodes.menuItem(
                            WORDS.name("reply", language),
                            () -> model.review.value().map(language::write).ifPresent(this::copyReply)));
        }
        reply.disableProperty().bind(model.review.valueProperty().isNull());
        Nodes.show(rebuilding, session.offers(Rebuilds.class));
        model.subject.onValue(this::draw);
    }

    private void draw(AccountModel.Subject subject) {
        Account account = subject.account();
        name.setText(account.name());
        about.setText(Stream.of(
                        account.id(),
                        account.email(),
                        account.tenant(),
                        account.internal() ? WORDS.get("internal") : null)
                .filter(Objects::nonNull)
                .collect(Collectors.joining("  ·  ")));
        period.show(subject.period());
        evidence.setOnAction(event -> Exports.save(kit, "evidence-" + account.id() + ".xlsx", model.evidence(subject)));
        var scope = RebuildScope.of(subject.period(), account.id());
        rebuilding.deny(session.find(Rebuilds.class).flatMap(rebuilds -> rebuilds.denial(scope)));
        rebuild.setOnAction(event -> RebuildDialog.open(kit, session, scope, afterRebuild));
    }

    /** Shown as well as copied, since nobody should send what they have not read. */
    private void copyReply(String text) {
        Nodes.copy(text);
        var modal = new Modal(WORDS.get("reply.copied"), 560);
        modal.content().add(Nodes.paragraph(text));
        Button close = Nodes.button(WORDS.get("reply.close"), modal::close);
        close.setDefaultButton(true);
        modal.buttons().add(close);
        kit.overlay().open(modal);
    }
}
