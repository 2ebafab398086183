package dev.plumbline.ui.shell;

import dev.plumbline.app.Search;
import dev.plumbline.app.Session;
import dev.plumbline.app.cases.Cases;
import dev.plumbline.app.messages.Trail;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ui.accounts.AccountFinder;
import dev.plumbline.ui.kit.dialog.Finder;
import dev.plumbline.ui.kit.display.Formats;
import dev.plumbline.ui.kit.navigation.Place;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.kordamp.ikonli.feather.Feather;

/** What the search box finds: accounts, entries, cases and messages, and the screens themselves. */
final class SearchModel {

    private static final Words WORDS = Words.beside(SearchModel.class);

    private final Session session;
    private final List<SidebarItem> sections;
    private final Consumer<Place> go;

    SearchModel(Session session, List<SidebarItem> sections, Consumer<Place> go) {
        this.session = session;
        this.sections = sections;
        this.go = go;
    }

    List<Finder.Hit> find(String text) {
        Stream<Finder.Hit> screens = sections.stream()
                .filter(section -> WORDS.name("section", section).regionMatches(true, 0, text, 0, text.length()))
                .map(section -> new Finder.Hit(
                        section.icon,
                        WORDS.name("section", section),
                        WORDS.name("question", section),
                        () -> go.accept(section.start)));
        return Stream.concat(session.search().find(text).stream().map(this::describe), screens)
                .toList();
    }

    private Finder.Hit describe(Search.Hit hit) {
        if (hit instanceof Search.Hit.OfAccount found) {
            return AccountFinder.hit(
                    found.account(),
                    () -> go.accept(new Place.Account(found.account().id())));
        }
        if (hit instanceof Search.Hit.OfEntry found) {
            Entry entry = found.line().entry();
            return new Finder.Hit(
                    Feather.FILE_TEXT,
                    entry.id(),
                    WORDS.get(
                            "hit.entry",
                            entry.accountId(),
                            Formats.time(entry.usedAt()),
                            Formats.money(List.of(entry.amount()))),
                    () -> go.accept(new Place.Account(
                            entry.accountId(), null, found.line().day(), entry.id())));
        }
        if (hit instanceof Search.Hit.OfCase ofCase) {
            Cases.Case found = ofCase.found();
            return new Finder.Hit(
                    Feather.BRIEFCASE,
                    found.ticket(),
                    WORDS.get("hit.case", found.open() ? 1 : 0, found.owner(), found.accounts()),
                    () -> go.accept(Place.Cases.of(found.ticket())));
        }
        Trail trail = ((Search.Hit.OfMessage) hit).trail();
        return new Finder.Hit(
                Feather.MAIL,
                trail.key().value(),
                WORDS.get("hit.message", trail.claims().size()),
                () -> go.accept(Place.Messages.of(trail.key().value())));
    }
}
