package dev.plumbline.ui.accounts;

import static java.util.stream.Collectors.joining;

import dev.plumbline.app.Session;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Account;
import dev.plumbline.ui.kit.Kit;
import dev.plumbline.ui.kit.dialog.Finder;
import dev.plumbline.ui.kit.display.Nodes;
import dev.plumbline.ui.kit.filter.FilterMenu;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.Property;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Accounts as search results, and as a filter for other screens. */
public final class AccountFinder {

    private static final Words WORDS = Words.beside(AccountFinder.class);

    private AccountFinder() {}

    public static Finder.Hit hit(Account account, Runnable choose) {
        String detail = Stream.of(account.id(), account.email(), account.tenant())
                .filter(Objects::nonNull)
                .collect(joining("  ·  "));
        return new Finder.Hit(Feather.USER, account.name(), detail, choose);
    }

    /** Makes the menu choose an account's id, through a search. */
    public static void attach(FilterMenu<String> menu, Kit kit, Session session, Property<@Nullable String> chosen) {
        var model = new AccountsModel(session);
        Function<String, List<Finder.Hit>> search = text -> model.suggestions(text).stream()
                .map(account -> hit(account, () -> chosen.setValue(account.id())))
                .toList();
        menu.bind(chosen, id -> id)
                .getItems()
                .add(Nodes.menuItem(
                        WORDS.get("choose"),
                        () -> Finder.open(kit, WORDS.get("choose.title"), WORDS.get("search"), search)));
    }
}
