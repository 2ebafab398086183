package dev.plumbline.ui.account;

import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.AccountEdits;
import dev.plumbline.app.accounts.NextStep;
import dev.plumbline.app.answers.Question;
import dev.plumbline.app.drift.Outlook;
import dev.plumbline.app.drift.RebuildScope;
import dev.plumbline.app.drift.Rebuilds;
import dev.plumbline.app.outside.RepairScripts;
import dev.plumbline.app.requests.Requests;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ui.accounts.EditAccountDialog;
import dev.plumbline.ui.answers.AnswersController;
import dev.plumbline.ui.answers.ReplyMenu;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Exports;
import dev.plumbline.ui.kit.display.Guarded;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.filter.PeriodPicker;
import dev.plumbline.ui.kit.navigation.Place;
import dev.plumbline.ui.rebuild.RebuildDialog;
import dev.plumbline.ui.rebuild.RepairDialog;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** Who the account is, the period, and what support does with the verdict. */
final class AccountHeaderController {

    private static final Words WORDS = Words.beside(AccountHeaderController.class);

    private final Kit kit;
    private final Session session;
    private final AccountModel model;

    private final Runnable afterChange;

    @FXML
    private Label name;

    @FXML
    private Label about;

    @FXML
    private PeriodPicker period;

    @FXML
    private ReplyMenu reply;

    @FXML
    private MenuButton more;

    @FXML
    private Button evidence;

    @FXML
    private Guarded rebuilding;

    @FXML
    private Button rebuild, repair;

    AccountHeaderController(Kit kit, Session session, AccountModel model, Runnable afterChange) {
        this.kit = kit;
        this.session = session;
        this.model = model;

        this.afterChange = afterChange;
    }

    @FXML
    void initialize() {
        period.onChoice(kit, session, model::choosePeriod);
        reply.offer(kit, model.review, (review, language) -> language.write(review));
        model.step.subscribe(step -> {
            emphasise(reply, step == NextStep.Plain.REPLY);
            emphasise(rebuild, step == NextStep.Plain.REBUILD);
        });
        model.review.onValue(review ->
                emphasise(repair, review.cells().stream().anyMatch(cell -> cell.outlook() == Outlook.NEEDS_REPAIR)));
        Nodes.show(more, session.offers(Requests.class));
        Nodes.show(rebuilding, session.offers(Rebuilds.class));
        Nodes.show(repair, session.offers(RepairScripts.class));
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
        rebuild.setOnAction(event -> RebuildDialog.open(kit, session, scope, afterChange));
        repair.setOnAction(
                event -> RepairDialog.open(kit, session.get(RepairScripts.class), subject.period(), account.id()));
        session.find(Requests.class).ifPresent(requests -> fillMenu(requests, account, subject.period()));
    }

    private void fillMenu(Requests requests, Account account, DayRange days) {
        var actions = new ChargeActions(kit, session, afterChange);
        more.getItems()
                .setAll(Stream.of(Question.values())
                        .map(question -> Nodes.menuItem(
                                AnswersController.title(question),
                                () -> kit.go(new Place.Answers(account.id(), question, null))))
                        .toList());
        more.getItems()
                .addAll(
                        new SeparatorMenuItem(),
                        item("more.credit", requests.denial(), () -> actions.credit(account)),
                        item("more.reprice", requests.denial(), () -> actions.reprice(account, days)),
                        new SeparatorMenuItem(),
                        item(
                                "more.edit",
                                session.get(AccountEdits.class).denial(),
                                () -> EditAccountDialog.open(kit, session, account, model::reload)),
                        item(
                                "more.erase",
                                requests.denialToErase(),
                                () -> new ChargeActions(kit, session, model::reload).erase(account)));
    }

    private static MenuItem item(String key, Optional<String> denial, Runnable action) {
        MenuItem item = Nodes.menuItem(
                denial.map(why -> WORDS.get("more.denied", WORDS.get(key), why)).orElse(WORDS.get(key)), action);
        item.setMnemonicParsing(false);
        item.setDisable(denial.isPresent());
        return item;
    }

    private static void emphasise(Node control, boolean primary) {
        control.getStyleClass().remove("accent");
        if (primary) {
            control.getStyleClass().add("accent");
        }
    }
}
