package dev.plumbline.app.mapping;

import static dev.plumbline.app.mapping.Setting.ANY;
import static dev.plumbline.app.mapping.Setting.DAY;
import static dev.plumbline.app.mapping.Setting.NUMBER;
import static dev.plumbline.app.mapping.Setting.TIME;
import static dev.plumbline.app.mapping.Setting.condition;
import static dev.plumbline.app.mapping.Setting.optional;
import static dev.plumbline.app.mapping.Setting.required;
import static dev.plumbline.app.mapping.Setting.text;

import java.util.List;

/** What a table can be in a mapping, with the names by which such a table and its columns usually go. */
public enum Role {
    SUMMARY("summaries", ".*(daily|perday|byday|hourly|summar|aggregat|rollup|stats?$|totals?$|data$).*"),
    LEDGER("ledger", ".*(ledger|logs?$|entr(y|ies)|usage|events?$|transaction|calls?$|charge|record|request).*"),
    ACCOUNTS("accounts", ".*(customer|account|user|client|organi[sz]ation|team|tenant)s?(table)?"),
    OUTBOX("outbox", ".*outbox(message|event)?s?"),
    INBOX("inbox", ".*(inbox(state|message|event)?s?|(processed|consumed|received)(message|event)s?)"),
    JOBS("jobs", ".*(jobs?|tasks?|deadletters?|publications?)"),
    COUNTER("counters", ".*(wallet|balance|budget|quota|counter|customer|account|user)s?");

    /** As people read them. The constants are in the order in which tables are given their roles. */
    public static final List<Role> IN_ORDER = List.of(LEDGER, SUMMARY, ACCOUNTS, OUTBOX, INBOX, JOBS, COUNTER);

    private static final String ACCOUNT =
            "(customer|account|user|client|wallet)(id)? (org|organi[sz]ation|team|tenant)id";
    private static final String AMOUNT =
            "amount (total)?(amount|cost|spend|charge|price)(usd|eur|cents|micros)? quota credits? .*(amount|cost|spend)";
    private static final String KEY = "messageid messagekey eventid id";
    private static final String WRITTEN =
            "created(at|on|time)? (sent|received|inserted|publication)(at|on|time|date)? timestamp (processed|consumed)(at|on)?";

    private final String key;
    private final String tableNames;

    Role(String key, String tableNames) {
        this.key = key;
        this.tableNames = tableNames;
    }

    /** As in the file. */
    String key() {
        return key;
    }

    boolean isList() {
        return this == SUMMARY || this == COUNTER;
    }

    boolean isUsualName(String table) {
        return Setting.bare(table).matches(tableNames);
    }

    public List<Setting> settings() {
        return switch (this) {
            case LEDGER ->
                List.of(
                        required("id", ANY, "id (entry|request|event|transaction|call)id uuid no"),
                        required("account", ANY, ACCOUNT),
                        required(
                                "time",
                                TIME,
                                "(occurred|used|started?|event)(at|on|time) created(at|on|time)? at time(stamp)? .*time"),
                        required("amount", NUMBER, AMOUNT),
                        optional("currency", ANY, "currency(code)?"),
                        optional("model", ANY, "model(name|id)?"),
                        optional("input_tokens", NUMBER, "(input|prompt)tokens"),
                        optional("output_tokens", NUMBER, "(output|completion)tokens"),
                        text("amount_divisor"),
                        text("time_unit"),
                        condition("where"),
                        condition("negative_when"));
            case SUMMARY ->
                List.of(
                        required("account", ANY, ACCOUNT),
                        required(
                                "day",
                                DAY,
                                "day date (usage|summary)(day|date) hour (period|bucket)(start)? created(at)?"),
                        required("amount", NUMBER, AMOUNT),
                        optional("currency", ANY, "currency(code)?"),
                        optional("entries", NUMBER, "(api|total)?(requests|calls|entries) (request|call)?count"),
                        text("amount_divisor"),
                        text("time_unit"),
                        text("consumer"),
                        condition("where"));
            case ACCOUNTS ->
                List.of(
                        required("id", ANY, "id " + ACCOUNT),
                        optional("name", ANY, "name (display|company|full|user)name .*alias"),
                        optional("email", ANY, ".*email(address)?"));
            case OUTBOX ->
                List.of(
                        required("key", ANY, KEY),
                        required("time", TIME, WRITTEN),
                        optional("entry", ANY, "(ledger)?entryid"),
                        optional("tenant", ANY, "tenant(id)?"),
                        optional("topic", ANY, "topic (message|event)?type"),
                        optional("payload", ANY, "payload body"),
                        optional("relayed_at", TIME, "(relayed|published|dispatched|processed)(at|on)?"),
                        condition("waiting"));
            case INBOX, JOBS -> claims();
            case COUNTER ->
                List.of(
                        required("id", ANY, "id " + ACCOUNT),
                        required("amount", NUMBER, "(total)?(spend|spent) used(quota|amount)? .*balance"),
                        optional("label", ANY, "name (display|user)name .*alias"),
                        optional("reset_at", TIME, "(last)?reset(at|on)"),
                        text("amount_divisor"),
                        text("compare"));
        };
    }

    private List<Setting> claims() {
        return List.of(
                required("key", ANY, this == JOBS ? "id jobid" : KEY),
                required("time", TIME, WRITTEN),
                optional(
                        "consumer",
                        ANY,
                        "(consumer|listener|handler)(id|name|group)? queue(name)? task(identifier|name)? worker"),
                optional("entry", ANY, "(ledger)?entryid"),
                optional("tenant", ANY, "tenant(id)?"),
                optional("attempts", NUMBER, "(completion|failed)?attempts? attemptcount"),
                optional("deliveries", NUMBER, "(receive|delivery)count deliveries"),
                optional("error", ANY, "(last)?error(message|s)? exceptionmessage"),
                optional("payload", ANY, "payload body args data serializedevent"),
                optional("due", TIME, "(scheduled|run|due|available|nextattempt|nextretry)(at|on|time)? startafter"),
                optional("done_at", TIME, "(consumed|processed|completed|completion)(at|on|date)?"),
                optional("died_at", TIME, "(deadlettered|died|failed|discarded)(at|on)?"),
                condition("waiting"),
                condition("done"),
                condition("dead"));
    }
}
