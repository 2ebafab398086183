package dev.plumbline.app.accounts;

import dev.plumbline.app.tables.Column;
import dev.plumbline.app.text.Words;
import dev.plumbline.ledger.Account;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/**
 * What an edit changes.
 *
 * @param line the account before it
 * @param changes at least one
 */
public record AccountEdit(AccountLine line, List<Change> changes) {

    private static final Words WORDS = Words.of(AccountEdit.class);

    /** What staff may edit. Each is named like its column. */
    public enum Field {
        NAME,
        EMAIL,
        MONTHLY_CAP;

        public String title() {
            return WORDS.name("field", this);
        }

        /** The account's value as a person would type it; empty for none. */
        public String of(Account account) {
            return switch (this) {
                case NAME -> account.name();
                case EMAIL -> Objects.requireNonNullElse(account.email(), "");
                case MONTHLY_CAP ->
                    Optional.ofNullable(account.monthlyCap())
                            .map(BigDecimal::toPlainString)
                            .orElse("");
            };
        }

        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Both values are as {@link Field#of} gives them. */
    public record Change(Field field, String before, String after) {}

    public static final List<Column<Change>> COLUMNS = List.of(
            Column.constant("field", "Field", Change::field),
            Column.text("before", "Before", change -> change.before().isEmpty() ? null : change.before()),
            Column.text("after", "After", change -> change.after().isEmpty() ? null : change.after()));

    /** As in "250.00 USD → none". */
    public String inWords(Change change) {
        return WORDS.get("change", shown(change.field(), change.before()), shown(change.field(), change.after()));
    }

    /** What a new cap means for the customer at once, if it stops their calls. */
    public Optional<String> warning() {
        BigDecimal used = Objects.requireNonNull(line.monthUsage());
        return changes.stream()
                .filter(change ->
                        change.field() == Field.MONTHLY_CAP && !change.after().isEmpty())
                .filter(change -> used.compareTo(new BigDecimal(change.after())) >= 0)
                .findAny()
                .map(change ->
                        WORDS.get("capReached", line.account().money(used).rounded(Locale.ENGLISH)));
    }

    private String shown(Field field, String value) {
        if (value.isEmpty()) {
            return WORDS.get("none");
        }
        return field == Field.MONTHLY_CAP
                ? line.account().money(new BigDecimal(value)).exact(Locale.ENGLISH)
                : value;
    }
}
