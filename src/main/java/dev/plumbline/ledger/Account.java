package dev.plumbline.ledger;

import dev.plumbline.internal.Row;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A customer. All of its entries are in its one currency.
 *
 * @param tenant a label that the account's messages carry
 * @param currency an ISO 4217 code
 * @param monthlyCap the limit on a UTC month's usage that {@link Budget} checks; null for none
 * @param internal the service's own account, whose differences finance counts apart
 */
public record Account(
        String id,
        String name,
        @Nullable String email,
        @Nullable String tenant,
        String currency,
        @Nullable BigDecimal monthlyCap,
        boolean internal) {

    public Account {
        monthlyCap = monthlyCap == null ? null : Money.normal(monthlyCap);
    }

    /** A customer with no email, tenant or cap. */
    public static Account of(String id, String name, String currency) {
        return new Account(id, name, null, null, currency, null, false);
    }

    public Account withName(String newName) {
        return new Account(id, newName, email, tenant, currency, monthlyCap, internal);
    }

    public Account withEmail(@Nullable String newEmail) {
        return new Account(id, name, newEmail, tenant, currency, monthlyCap, internal);
    }

    public Account withTenant(@Nullable String newTenant) {
        return new Account(id, name, email, newTenant, currency, monthlyCap, internal);
    }

    public Account withMonthlyCap(@Nullable BigDecimal cap) {
        return new Account(id, name, email, tenant, currency, cap, internal);
    }

    /** The amount in this account's currency. */
    public Money money(BigDecimal amount) {
        return new Money(amount, currency);
    }

    /**
     * Reads the columns account_id, name, email, tenant, currency, monthly_cap and internal.
     *
     * @hidden
     */
    public static Account read(Row row) {
        return new Account(
                row.text("account_id"),
                row.text("name"),
                row.textOrNull("email"),
                row.textOrNull("tenant"),
                row.text("currency"),
                Money.finiteOrNull(row.textOrNull("monthly_cap")),
                row.flag("internal"));
    }
}
