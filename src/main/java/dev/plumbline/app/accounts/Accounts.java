package dev.plumbline.app.accounts;

import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ledger.Account;
import java.util.List;
import java.util.Optional;

/** Finding accounts, and listing their ledger entries. */
public interface Accounts extends UseCase {

    Column<AccountLine> NAME = AccountColumns.NAME.of(AccountLine::account);
    Column<AccountLine> ID = AccountColumns.ID.of(AccountLine::account);
    Column<AccountLine> EMAIL = AccountColumns.EMAIL.of(AccountLine::account);
    Column<AccountLine> TENANT = AccountColumns.TENANT.of(AccountLine::account);
    Column<AccountLine> CURRENCY = AccountColumns.CURRENCY.of(AccountLine::account);
    Column<AccountLine> BALANCE = Column.money("balance", "Balance", AccountLine::balance, AccountLine::currency);
    Column<AccountLine> MONTH_USAGE =
            Column.money("month_usage", "Used this month", AccountLine::monthUsage, AccountLine::currency);
    Column<AccountLine> CAP = Column.money("monthly_cap", "Monthly cap", Account::monthlyCap, Account::currency)
            .of(AccountLine::account);
    Column<AccountLine> INTERNAL = AccountColumns.INTERNAL.of(AccountLine::account);

    /** The columns that this source's {@link #lines} fill. */
    default List<Column<AccountLine>> columns() {
        return List.of(NAME, ID, EMAIL, TENANT, CURRENCY, CAP, INTERNAL);
    }

    /** False where the ledger's tokens are not known, and an entry therefore has none. */
    default boolean countsTokens() {
        return true;
    }

    /** The accounts of {@link #matching}, with balance and usage where the source knows them. */
    default Rows<AccountLine> lines(String text) {
        return new AccountLine.WithoutFigures(matching(text));
    }

    /** By name. The text is looked for in names, emails and ids, in any letter case; empty finds all. */
    Rows<Account> matching(String text);

    Optional<Account> account(String id);

    Optional<LedgerLine> entry(String id);

    Rows<LedgerLine> entries(EntryFilter filter, EntryOrder order);

    EntryTotals totals(EntryFilter filter);
}
