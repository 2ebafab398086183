package dev.plumbline.app.accounts;

import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Money;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A verdict's statements as they are written, with amounts in its account's currency. */
final class VerdictLines {
    private static final Words WORDS = Words.of(Verdict.class);

    private final Review review;
    private final List<Verdict.Statement> statements = new ArrayList<>();

    VerdictLines(Review review) {
        this.review = review;
    }

    List<Verdict.Statement> all() {
        return List.copyOf(statements);
    }

    void add(String text) {
        statements.add(new Verdict.Statement(text, false, null));
    }

    void say(String key, Object... figures) {
        add(WORDS.get(key, figures));
    }

    EntryFilter entries(EntryFilter.Suspicion doubt) {
        return EntryFilter.of(review.account().id(), review.period()).with(doubt);
    }

    void list(EntryFilter entries, String key, Object... figures) {
        statements.add(new Verdict.Statement(WORDS.get(key, figures), false, entries));
    }

    void infer(@Nullable EntryFilter entries, String key, Object... figures) {
        statements.add(new Verdict.Statement(WORDS.get(key, figures), true, entries));
    }

    String money(BigDecimal amount) {
        return money(review.account().money(amount));
    }

    String money(Money money) {
        return review.format(money, Locale.ENGLISH);
    }

    String exact(BigDecimal amount) {
        return review.account().money(amount).exact(Locale.ENGLISH);
    }
}
