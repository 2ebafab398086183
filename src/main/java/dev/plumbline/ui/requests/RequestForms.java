package dev.plumbline.ui.requests;

import dev.plumbline.app.requests.Request;
import dev.plumbline.app.requests.Terms;
import dev.plumbline.app.text.Words;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.TokenClass;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Modal;
import dev.plumbline.ui.kit.display.Callout;
import dev.plumbline.ui.kit.display.FieldList;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.display.Tone;
import dev.plumbline.ui.kit.filter.Choices;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;

/** Asks for the figures of a credit, a repricing or a limit. A form stays open under its preview, to be changed again. */
public record RequestForms(RequestDialogs dialogs) {

    private static final Words WORDS = Words.beside(RequestForms.class);

    public void credit(Account account) {
        TextField amount = field("amount", "");
        String name = WORDS.get("credit.amount", account.currency());
        open(
                Request.Kind.CREDIT,
                amount,
                () -> Terms.credit(account.id(), Terms.number(name, amount.getText())),
                new FieldList().add(name, amount),
                Nodes.paragraph(WORDS.get("credit.hint"), "hint"));
    }

    /** The form starts with the given model, days and prices. */
    public void reprice(Account account, String model, DayRange days, Map<TokenClass, BigDecimal> prices) {
        TextField name = field("model", model);
        TextField from = field("from", days.from().toString());
        TextField to = field("to", days.to().toString());
        var all = new CheckBox(WORDS.get("reprice.all", account.currency(), account.name()));
        all.setId("all-accounts");
        var typed = new EnumMap<TokenClass, TextField>(TokenClass.class);
        var priceList = new FieldList();
        for (TokenClass tokens : TokenClass.values()) {
            TextField price = field(
                    tokens.priceColumn(),
                    Optional.ofNullable(prices.get(tokens))
                            .map(BigDecimal::toPlainString)
                            .orElse(""));
            typed.put(tokens, price);
            priceList.add(WORDS.name("price", tokens), price);
        }
        Supplier<Terms> terms = () -> {
            var wanted = new EnumMap<TokenClass, BigDecimal>(TokenClass.class);
            typed.forEach((tokens, price) -> {
                if (!price.getText().isBlank()) {
                    wanted.put(tokens, Terms.number(WORDS.name("price", tokens), price.getText()));
                }
            });
            return Terms.reprice(
                    name.getText().strip(),
                    account.currency(),
                    new DayRange(day("reprice.from", from), day("reprice.to", to)),
                    all.isSelected() ? null : account.id(),
                    wanted);
        };
        open(
                Request.Kind.REPRICE,
                name,
                terms,
                new FieldList()
                        .add(WORDS.get("reprice.model"), name)
                        .add(WORDS.get("reprice.from"), from)
                        .add(WORDS.get("reprice.to"), to),
                all,
                Nodes.paragraph(WORDS.get("reprice.hint", account.currency()), "hint"),
                priceList);
    }

    public void limit(List<String> staff) {
        ComboBox<String> login = Choices.box(staff, each -> each);
        login.setId("login");
        login.getSelectionModel().selectFirst();
        TextField amount = field("amount", "");
        TextField currency = field("currency", "");
        open(
                Request.Kind.LIMIT,
                login,
                () -> Terms.limit(
                        login.getValue(),
                        Terms.number(WORDS.get("limit.amount"), amount.getText()),
                        currency.getText()),
                new FieldList()
                        .add(WORDS.get("limit.login"), login)
                        .add(WORDS.get("limit.amount"), amount)
                        .add(WORDS.get("limit.currency"), currency),
                Nodes.paragraph(WORDS.get("limit.hint"), "hint"));
    }

    private void open(Request.Kind kind, Node first, Supplier<Terms> terms, Node... content) {
        var modal = new Modal(WORDS.name("title", kind), 480);
        var fault = new Callout();
        Nodes.show(fault, false);
        modal.content().add(fault);
        modal.content().addAll(content);
        Button preview = Nodes.button(WORDS.get("preview"), () -> {
            try {
                Terms read = terms.get();
                Nodes.show(fault, false);
                dialogs.ask(kind, () -> read, modal::close);
            } catch (Problem problem) {
                fault.show(Tone.DANGER, "", problem.getMessage());
                Nodes.show(fault, true);
            }
        });
        preview.setDefaultButton(true);
        modal.buttons().addAll(Nodes.button(Kit.WORDS.get("cancel"), modal::close), preview);
        dialogs.kit().overlay().open(modal);
        first.requestFocus();
    }

    private static LocalDate day(String key, TextField field) {
        try {
            return LocalDate.parse(field.getText().strip());
        } catch (DateTimeParseException unreadable) {
            throw new Problem(Problem.Kind.BAD_INPUT, WORDS.get("reprice.day", WORDS.get(key)), unreadable);
        }
    }

    private static TextField field(String id, String text) {
        var field = new TextField(text);
        field.setId(id);
        return field;
    }
}
