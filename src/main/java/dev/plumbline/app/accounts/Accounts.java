package dev.plumbline.app.accounts;

import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ledger.Account;
import java.util.Optional;

/** Finding accounts, and listing their ledger entries. */
public interface Accounts extends UseCase {

    Column<Account> NAME = Column.text("name", "Name", Account::name);
    Column<Account> ID = Column.text("account", "Account id", Account::id);
    Column<Account> EMAIL = Column.text("email", "Email", Account::email);
    Column<Account> TENANT = Column.text("tenant", "Tenant", Account::tenant);
    Column<Account> CURRENCY = Column.text("currency", "Currency", Account::currency);
    Column<Account> CAP = Column.money("monthly_cap", "Monthly cap", Account::monthlyCap, Account::currency);
    Column<Account> INTERNAL = Column.flag("internal", "Internal", Account::internal);

    /** By name. The text is looked for in names, emails and ids, in any letter case; empty finds all. */
    Rows<Account> matching(String text);

    Optional<Account> account(String id);

    Optional<LedgerLine> entry(String id);

    Rows<LedgerLine> entries(EntryFilter filter, EntryOrder order);

    EntryTotals totals(EntryFilter filter);
}
