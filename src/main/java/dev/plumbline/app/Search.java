package dev.plumbline.app;

import dev.plumbline.app.accounts.Accounts;
import dev.plumbline.app.accounts.LedgerLine;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.cases.Cases;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.messages.Trail;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.Entry;
import dev.plumbline.messaging.MessageKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The one search box: a name, an email, an account id, an entry id, a ticket or a message key. */
public final class Search implements UseCase {

    private static final int ACCOUNTS = 8;
    private static final int CASES = 5;
    private static final int LONGEST_TEXT = 250;

    public sealed interface Hit {
        record OfAccount(Account account) implements Hit {}

        record OfEntry(LedgerLine line) implements Hit {}

        record OfCase(Cases.Case found) implements Hit {}

        record OfMessage(Trail trail) implements Hit {}
    }

    private final Optional<? extends Accounts> accounts;
    private final Optional<Messages> messages;
    private final Optional<Cases> cases;

    Search(Optional<? extends Accounts> accounts, Optional<Messages> messages, Optional<Cases> cases) {
        this.cases = cases;
        this.accounts = accounts;
        this.messages = messages;
    }

    /** Exact ids and keys come first. Stray spaces and letter case do not matter. */
    public List<Hit> find(String typed) {
        String text = typed.replaceAll("[\\s\\p{Z}\\p{Cf}\\x00]+", " ").strip();
        if (text.isEmpty() || text.length() > LONGEST_TEXT) {
            return List.of();
        }
        var hits = new ArrayList<Hit>();
        Optional<Account> exact = accounts.flatMap(all -> all.account(text));
        exact.ifPresent(account -> hits.add(new Hit.OfAccount(account)));

        Optional<String> idInKey = Entry.idIn(new MessageKey(text.toLowerCase(Locale.ROOT)))
                .map(id -> text.substring(text.indexOf(':') + 1));
        Optional<LedgerLine> line = accounts.flatMap(all -> all.entry(text).or(() -> idInKey.flatMap(all::entry)));
        line.ifPresent(found -> hits.add(new Hit.OfEntry(found)));
        messages.flatMap(all -> Stream.of(text, text.toLowerCase(Locale.ROOT), text.toUpperCase(Locale.ROOT))
                        .distinct()
                        .flatMap(key -> all.trail(new MessageKey(key)).stream())
                        .findFirst()
                        .or(() -> line.flatMap(found -> all.trailOf(found.entry()))))
                .ifPresent(trail -> hits.add(idInKey.isPresent() ? 0 : hits.size(), new Hit.OfMessage(trail)));

        accounts.stream()
                .flatMap(all -> all.matching(text).first(ACCOUNTS).stream())
                .filter(account -> !exact.equals(Optional.of(account)))
                .forEach(account -> hits.add(new Hit.OfAccount(account)));
        cases.filter(all -> all.denial().isEmpty())
                .ifPresent(all -> all.matching(text).first(CASES).forEach(found -> hits.add(new Hit.OfCase(found))));
        return hits;
    }
}
