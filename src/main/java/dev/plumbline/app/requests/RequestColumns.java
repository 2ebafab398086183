package dev.plumbline.app.requests;

import dev.plumbline.app.tables.Column;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Requests, their previews and the limits, as screens, commands and files name them. */
public final class RequestColumns {

    public static final Column<Request> ID = Column.count("request", "Request", Request::id);
    public static final Column<Request> STATUS = Column.constant("status", "Status", Request::status);
    public static final Column<Request> SUBJECT = Column.text("subject", "What", Request::subject);
    public static final Column<Request> GIVEN_BACK =
            Column.money("givenBack", "To the wallet", Request::givenBack, Request::currency);
    public static final Column<Request> REQUESTER = Column.text("requester", "Asked by", Request::requester);
    public static final Column<Request> AT = Column.time("at", "Asked at (UTC)", Request::at);
    public static final Column<Request> TICKET = Column.text("ticket", "Ticket", Request::ticket);
    public static final List<Column<Request>> OF_REQUESTS = List.of(
            ID,
            STATUS,
            Column.constant("kind", "Kind", Request::kind),
            SUBJECT,
            Column.count("entries", "Entries", Request::entries),
            GIVEN_BACK,
            Column.text("currency", "Currency", Request::currency),
            REQUESTER,
            AT,
            TICKET,
            Column.text("reason", "Reason", Request::reason),
            Column.text("decider", "Decided by", Request::decider),
            Column.time("decidedAt", "Decided at (UTC)", Request::decidedAt),
            Column.text("decisionReason", "Reason for the decision", Request::decisionReason));

    public static final Column<Plan.Share> NAME = Column.text("name", "Name", Plan.Share::name);
    public static final Column<Plan.Share> ENTRIES = Column.count("entries", "Entries", Plan.Share::entries);
    public static final Column<Plan.Share> WALLET = money("walletBefore", "Wallet before", Plan.Share::wallet);
    public static final Column<Plan.Share> WALLET_AFTER = money("walletAfter", "Wallet after", Plan.Share::walletAfter);
    public static final List<Column<Plan.Share>> OF_SHARES = List.of(
            Column.text("account", "Account id", Plan.Share::accountId),
            NAME,
            ENTRIES,
            Column.text("currency", "Currency", Plan.Share::currency),
            money("givenBack", "To the wallet", share -> share.amount().negate()),
            WALLET,
            WALLET_AFTER,
            money("counterBefore", "Cap counter before", Plan.Share::counter),
            money("counterAfter", "Cap counter after", Plan.Share::counterAfter),
            money("pageBefore", "Page before", Plan.Share::page),
            money("pageAfter", "Page after", Plan.Share::pageAfter));

    public static final Column<Plan.Line> ENTRY = Column.text("entry", "Entry id", Plan.Line::entryId);
    public static final Column<Plan.Line> USED_AT = Column.time("time", "Used at (UTC)", Plan.Line::usedAt);
    public static final Column<Plan.Line> BEFORE =
            Column.money("before", "Before", Plan.Line::amountBefore, Plan.Line::currency);
    public static final Column<Plan.Line> AFTER =
            Column.money("after", "After", line -> line.amountBefore().add(line.amount()), Plan.Line::currency);
    public static final List<Column<Plan.Line>> OF_LINES = List.of(
            ENTRY,
            Column.text("account", "Account id", Plan.Line::accountId),
            USED_AT,
            BEFORE,
            AFTER,
            Column.text("currency", "Currency", Plan.Line::currency));

    public static final Column<Requests.Limit> LOGIN = Column.text("login", "Login", Requests.Limit::login);
    public static final Column<Requests.Limit> LIMIT =
            Column.money("amount", "A day, without approval", Requests.Limit::amount, Requests.Limit::currency);
    public static final List<Column<Requests.Limit>> OF_LIMITS =
            List.of(LOGIN, LIMIT, Column.text("currency", "Currency", Requests.Limit::currency));

    private RequestColumns() {}

    private static Column<Plan.Share> money(
            String key, String header, Function<Plan.Share, @Nullable BigDecimal> figure) {
        return Column.money(key, header, figure, Plan.Share::currency);
    }
}
