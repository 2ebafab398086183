package dev.plumbline.app.accounts;

import dev.plumbline.app.tables.Rows;
import dev.plumbline.internal.Row;
import dev.plumbline.ledger.Account;
import java.math.BigDecimal;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An account as the list shows it. An outside source has neither figure.
 *
 * @param balance the wallet: what the customer has paid in, less all charges
 * @param monthUsage the usage of the current UTC month, which the cap limits
 */
public record AccountLine(
        Account account,
        @Nullable BigDecimal balance,
        @Nullable BigDecimal monthUsage) {

    /** Whether this month's usage leaves nothing of the cap. */
    public boolean capReached() {
        BigDecimal cap = account.monthlyCap();
        return cap != null && monthUsage != null && monthUsage.compareTo(cap) >= 0;
    }

    String currency() {
        return account.currency();
    }

    static AccountLine read(Row row) {
        return new AccountLine(Account.read(row), row.decimal("balance"), row.decimal("month_usage"));
    }

    /** The lines of a source that knows no figures. */
    record WithoutFigures(Rows<Account> accounts) implements Rows<AccountLine> {

        @Override
        public Page<AccountLine> page(@Nullable Cursor after, int limit) {
            Page<Account> page = accounts.page(after, limit);
            return new Page<>(page.rows().stream().map(WithoutFigures::line).toList(), page.next());
        }

        @Override
        public void forEach(Consumer<? super AccountLine> visitor) {
            accounts.forEach(account -> visitor.accept(line(account)));
        }

        private static AccountLine line(Account account) {
            return new AccountLine(account, null, null);
        }
    }
}
