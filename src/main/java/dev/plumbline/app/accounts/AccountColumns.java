package dev.plumbline.app.accounts;

import dev.plumbline.app.tables.Column;
import dev.plumbline.ledger.Account;

/** Who an account is, in any table that lists accounts. */
public final class AccountColumns {

    public static final Column<Account> NAME = Column.text("name", "Name", Account::name);
    public static final Column<Account> ID = Column.text("account", "Account id", Account::id);
    public static final Column<Account> EMAIL = Column.text("email", "Email", Account::email);
    public static final Column<Account> TENANT = Column.text("tenant", "Tenant", Account::tenant);
    public static final Column<Account> CURRENCY = Column.text("currency", "Currency", Account::currency);
    public static final Column<Account> INTERNAL = Column.flag("internal", "Internal", Account::internal);

    private AccountColumns() {}
}
