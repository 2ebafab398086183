package dev.plumbline.ui.account;

import dev.plumbline.app.Operations;
import dev.plumbline.app.accounts.AccountMessages;
import dev.plumbline.app.accounts.Timeline;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.ledger.Account;
import java.util.function.Supplier;

/** What has happened to an account: its entries' messages, and what people did. */
final class HistoryModel {

    private final Operations operations;

    HistoryModel(Operations operations) {
        this.operations = operations;
    }

    Rows<AccountMessages.Line> messages(AccountModel.Subject subject, boolean unusualOnly) {
        return operations.accountMessages().of(subject.account().id(), subject.period(), unusualOnly);
    }

    Rows<Timeline.Event> timeline(Account account) {
        return operations.timeline().of(account.id());
    }

    Supplier<Boolean> addNote(Account account, String ticket, String text) {
        return () -> {
            operations.timeline().addNote(account.id(), ticket, text);
            return true;
        };
    }
}
