package dev.plumbline.app.outside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.plumbline.app.Search;
import dev.plumbline.app.Session;
import dev.plumbline.app.accounts.Reply;
import dev.plumbline.app.accounts.Review;
import dev.plumbline.app.accounts.Verdict;
import dev.plumbline.app.deadletters.DeadLetterFilter;
import dev.plumbline.app.deadletters.DeadLetterGroup;
import dev.plumbline.app.deadletters.DeadLetters;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.drift.DriftTotal;
import dev.plumbline.app.drift.Outlook;
import dev.plumbline.app.drift.SummaryCell;
import dev.plumbline.app.health.Finding;
import dev.plumbline.app.health.SourceHealth;
import dev.plumbline.app.messages.Claim;
import dev.plumbline.app.messages.ClaimFilter;
import dev.plumbline.app.messages.MessageDetail;
import dev.plumbline.app.messages.Messages;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Endpoint;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Money;
import dev.plumbline.messaging.MessageKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The incident, in somebody else's tables. */
class OwnTablesTest extends SourceTest {
    private static final String INBOX = " billing.\"InboxState\" ";
    private static final String DAILY = " billing.\"DailyUsage\" ";

    @BeforeEach
    void fill() {
        OwnTables.fill(db);
    }

    private Session open() {
        return open(OwnTables.MAPPING);
    }

    private List<Finding> findings() {
        return open().get(SourceHealth.class).all(OwnTables.DAYS, soFar -> {}).findings();
    }

    private RepairScripts.Script script() {
        return open().get(RepairScripts.class).write(OwnTables.DAYS, null);
    }

    @Test
    void driftIsSplitByCause() {
        DriftReport report = open().drift().report(OwnTables.DAYS, null);

        assertThat(differences(report))
                .containsExactlyInAnyOrder(
                        OwnTables.HARBOR + " 2024-12-29 NEEDS_REPAIR 70 70 0",
                        OwnTables.HARBOR + " 2024-12-30 NEEDS_REPAIR 70 70 0",
                        OwnTables.BIRCH + " 2024-12-30 NEEDS_REQUEUE -3 -3 0");
        DriftTotal total = report.totals().get(0);
        assertThat(Stream.of(
                                total.ledger(),
                                total.inFlight(),
                                total.deadLettered(),
                                total.unexplained(),
                                total.summary())
                        .map(part -> part.amount().intValueExact()))
                .containsExactly(300, 0, 3, 140, 437);

        db.sql("UPDATE" + INBOX + "SET \"DeadLetteredAt\" = NULL");
        assertThat(differences(open().drift().report(OwnTables.DAYS, OwnTables.BIRCH)))
                .containsExactly(OwnTables.BIRCH + " 2024-12-30 ARRIVING -3 -3 0");
        assertThat(open().disputes()
                        .review(OwnTables.BIRCH, OwnTables.DAYS)
                        .verdict()
                        .kind())
                .isEqualTo(Verdict.Kind.BEHIND);

        db.sql("UPDATE" + INBOX + "SET \"ConsumerId\" = 'Receipts'");
        assertThat(differences(open().drift().report(OwnTables.DAYS, OwnTables.BIRCH)))
                .as("another consumer's messages explain nothing")
                .containsExactly(OwnTables.BIRCH + " 2024-12-30 NEEDS_REPAIR -3 -3 0");
    }

    @Test
    void anAuthoritativeLedgerGivesTheVerdictAndTheReply() {
        Review harbor = open().disputes().review(OwnTables.HARBOR, OwnTables.DAYS);
        Review birch = open().disputes().review(OwnTables.BIRCH, OwnTables.DAYS);

        assertThat(harbor.verdict().headline()).startsWith("The usage page shows 140.00 USD too much");
        assertThat(Reply.ENGLISH.write(harbor)).contains("You were charged 100.00 USD", "140.00 USD too much");
        assertThat(birch.verdict().headline()).startsWith("The usage page shows 3.00 USD too little");
        assertThat(birch.verdict().toString())
                .contains("3 entries worth 3.00 USD", "dead letters", "not checked for wrong prices");
        assertThat(open().disputes()
                        .review(OwnTables.md5("Cedar"), OwnTables.DAYS)
                        .verdict()
                        .kind())
                .isEqualTo(Verdict.Kind.AGREES);
        assertThat(open(file(OwnTables.mapping().replace("authoritative: true", "")))
                        .disputes()
                        .review(OwnTables.HARBOR, OwnTables.DAYS)
                        .verdict()
                        .kind())
                .isEqualTo(Verdict.Kind.SIDES_DIFFER);
    }

    @Test
    void aShortfallOnAnOpenDayIsNoDisplayError() {
        db.sql("""
    INSERT INTO billing."LedgerEntries" ("Id", "CustomerId", "Type", "Amount", "OccurredAt")
    VALUES (gen_random_uuid(), md5('Cedar')::uuid, 0, 5, now() + interval '10 minutes')""");
        Session session = open();

        Review review = session.disputes()
                .review(OwnTables.md5("Cedar"), DayRange.ending(session.today().plusDays(1), 2));

        assertThat(review.verdict().headline()).isEqualTo("The usage page may only be behind");
        assertThat(Reply.ENGLISH.write(review)).doesNotContain("error");
    }

    @Test
    void healthFindsTheIncidentAndNothingOnceItIsOver() {
        db.sql("UPDATE" + INBOX + "SET \"ReceiveCount\" = 9 WHERE \"MessageId\" = md5('Harbor40')::uuid");

        assertThat(findings())
                .extracting(finding -> finding.kind() + ": " + finding.seen())
                .containsExactly(
                        "WRONG_UNIQUE_INDEX: InboxState should hold one record for each (ConsumerId, MessageId), but is unique on (TenantId, MessageId, ConsumerId). TenantId is NULL in 183 records, and the index lets any number of those through.",
                        "CLAIMS_WITHOUT_TENANT: 183 inbox records have no tenant, although the outbox has one.",
                        "SEVERAL_CLAIMS: 180 inbox records share their message and consumer with another. One message has 3.",
                        "REDELIVERED: 3 messages kept coming back. One was delivered 9 times while its attempts stood at 0.",
                        "SUMMARY_DIFFERS: 2 summary rows of 1 account have an unexplained difference (2024-12-29 to 2024-12-30).",
                        "DEAD_LETTERS: 3 messages in 1 consumer group could not be handled.");

        db.sql("DELETE FROM" + INBOX + "WHERE \"Id\" > 1; UPDATE" + INBOX
                + "SET \"TenantId\" = md5('t')::uuid, \"Consumed\" = now(), \"ReceiveCount\" = 1;"
                + " CREATE UNIQUE INDEX ON" + INBOX + "(\"MessageId\", \"ConsumerId\")");
        db.sql(script().text());
        assertThat(findings()).isEmpty();
    }

    @Test
    void healthClaimsOnlyTheDaysThatWereCompared() {
        assertThat(open().get(SourceHealth.class)
                        .all(DayRange.ALL_TIME, soFar -> {})
                        .checked())
                .contains("Billing: DailyUsage against the log, from 2024-12-28 on.");

        db.sql("DELETE FROM billing.\"DailyUsage\" WHERE \"Date\" = '2024-12-28'");
        assertThat(open().get(SourceHealth.class)
                        .all(DayRange.ALL_TIME, soFar -> {})
                        .checked())
                .contains("Billing: DailyUsage against the log, from 2024-12-29 on.");
    }

    @Test
    void aNullDefeatsEvenTheDeclaredIndex() {
        Session session = open(file(OwnTables.mapping() + "  unique: [TenantId, MessageId, ConsumerId]\n"));

        assertThat(session.get(SourceHealth.class).quick().findings().get(0).seen())
                .startsWith("InboxState is unique on (TenantId, MessageId, ConsumerId). TenantId is NULL in 183");
    }

    @Test
    void searchFindsAnEntryWithItsTrailAndPayloadsNeedTheirGrant() {
        String key = OwnTables.md5("Birch90");
        Endpoint login = db.login();
        db.sql("""
    GRANT USAGE ON SCHEMA billing TO %1$s; GRANT SELECT ON ALL TABLES IN SCHEMA billing TO %1$s;
    REVOKE SELECT ON billing."OutboxMessage" FROM %1$s;
    GRANT SELECT ("MessageId", "TenantId", "MessageType", "SentTime") ON billing."OutboxMessage" TO %1$s""".formatted(login.properties().get("user")));
        Session limited = open(login, OwnTables.MAPPING);

        assertThat(limited.search().find(" " + key.toUpperCase(Locale.ROOT)))
                .hasExactlyElementsOfTypes(Search.Hit.OfEntry.class, Search.Hit.OfMessage.class);
        MessageDetail hidden = limited.get(Messages.class).detail(new MessageKey(key), null);
        assertThat(hidden.payload()).isEmpty();
        assertThat(hidden.payloadDenial()).contains("This login may not read the payloads in OutboxMessage.");
        assertThat(hidden.entry().orElseThrow().entry().accountId()).isEqualTo(OwnTables.BIRCH);
        assertThat(hidden.trail().orElseThrow().claims())
                .extracting(Claim::state, Claim::cause)
                .containsExactly(tuple(Claim.State.DEAD, "DbUpdateException"));
        assertThat(open().get(Messages.class).detail(new MessageKey(key), null).payload())
                .contains("{}");
        assertThat(limited.get(DeadLetters.class).groups(DeadLetterFilter.ALL))
                .extracting(DeadLetterGroup::messages, DeadLetterGroup::heldBack)
                .containsExactly(tuple(3L, List.of(Money.of("3", "USD"))));
    }

    @Test
    void aRepairWaitsForOpenMessagesAndSparesARowThatHasChanged() {
        assertThat(script().changes()).isZero();
        assertThat(script().leftOut()).singleElement().asString().startsWith("3 differences are left out: a message");

        db.sql("UPDATE" + INBOX + "SET \"Consumed\" = now() WHERE \"DeadLetteredAt\" IS NULL; DELETE FROM" + DAILY
                + "WHERE \"CustomerId\" = md5('Cedar')::uuid AND \"Date\" = '2024-12-29';"
                + " UPDATE billing.\"Customers\" SET \"Name\" = E'x\\n; DROP TABLE billing.\"DailyUsage\"; --'");
        RepairScripts.Script script = script();
        assertThat(script.changes()).isEqualTo(3);
        db.sql(
                "UPDATE" + DAILY
                        + "SET \"TotalCost\" = \"TotalCost\" + 1 WHERE \"CustomerId\" = md5('Harbor')::uuid AND \"Date\" = '2024-12-30'");
        db.sql(script.text());
        db.sql(script.text());

        assertThat(differences(open().drift().report(OwnTables.DAYS, null)))
                .containsExactlyInAnyOrder(
                        OwnTables.HARBOR + " 2024-12-30 NEEDS_REPAIR 71 70 0",
                        OwnTables.BIRCH + " 2024-12-30 NEEDS_REQUEUE -3 -3 0");
    }

    @Test
    void currenciesAreNeverAdded() {
        db.sql("""
    ALTER TABLE billing."DailyUsage" ADD "Currency" text DEFAULT 'usd', DROP CONSTRAINT "DailyUsage_pkey";
    INSERT INTO billing."LedgerEntries" ("Id", "CustomerId", "Type", "Amount", "Currency", "OccurredAt")
    VALUES (gen_random_uuid(), md5('Cedar')::uuid, 0, 5, 'EUR', '2024-12-28 10:00Z')""");
        String cedar = OwnTables.md5("Cedar");

        assertThat(open().drift().report(OwnTables.DAYS, cedar).differences())
                .extracting(SummaryCell::outlook)
                .containsOnly(Outlook.MIXED_CURRENCIES);

        Session session = open(file(
                OwnTables.mapping().replace("    entries: Requests", "    entries: Requests\n    currency: Currency")));
        assertThat(session.drift().report(OwnTables.DAYS, cedar).totals())
                .extracting(total ->
                        total.currency() + " " + total.ledger().amount().intValue() + " "
                                + total.summary().amount().intValue())
                .containsExactly("EUR 5 0", "USD 100 100");
        Review review = session.disputes().review(cedar, OwnTables.DAYS);
        assertThat(review.verdict().headline()).startsWith("The usage page shows 5.00 EUR too little");
        assertThat(review.verdict().toString()).contains("also has usage in USD");
    }

    /** Cedar's row for 29 December is gone, and the messages are done. Each case then makes the ledger's sum unsafe to write. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
    INSERT INTO "LedgerEntries" ("Id", "CustomerId", "Type", "Amount") VALUES (gen_random_uuid(), md5('Cedar')::uuid, 0, 5) | no readable day
    UPDATE "LedgerEntries" SET "Currency" = 'EUR' WHERE "Id" = md5('Cedar40')::uuid                                         | currencies are mixed
    ALTER TABLE "LedgerEntries" ENABLE ROW LEVEL SECURITY; CREATE POLICY p ON "LedgerEntries" USING ("Id" <> md5('Cedar40')::uuid) | row security
    UPDATE "InboxState" SET "Consumed" = NULL, "ConsumerId" = 'daily-usage'                                                 | the summary’s consumer
    UPDATE "InboxState" SET "Consumed" = NULL; UPDATE "OutboxMessage" SET "MessageId" = gen_random_uuid()                   | name no ledger row
    UPDATE "InboxState" SET "Consumed" = NULL; DELETE FROM "LedgerEntries" WHERE "Id" = md5('Birch90')::uuid                | name no ledger row
    ALTER TABLE "DailyUsage" ALTER "Date" TYPE timestamp USING "Date" + interval '1 hour'                                   | splits a day further
    ALTER TABLE "DailyUsage" ADD "Model" text; CREATE UNIQUE INDEX ON "DailyUsage" ("CustomerId", "Date", "Model")          | splits a day further
    """)
    void aRepairLeavesOutWhatItCannotBeSureOf(String change, String why) {
        db.sql("UPDATE" + INBOX + "SET \"Consumed\" = now(); DELETE FROM" + DAILY
                + "WHERE \"CustomerId\" = md5('Cedar')::uuid AND \"Date\" = '2024-12-29'");
        RepairScripts repairs =
                open(db.login("pg_read_all_data"), OwnTables.MAPPING).get(RepairScripts.class);
        assertThat(repairs.write(OwnTables.DAYS, OwnTables.md5("Cedar")).changes())
                .isOne();

        db.sql("SET LOCAL search_path = billing; " + change);
        RepairScripts.Script script = open(db.login("pg_read_all_data"), OwnTables.MAPPING)
                .get(RepairScripts.class)
                .write(OwnTables.DAYS, OwnTables.md5("Cedar"));

        assertThat(script.changes()).isZero();
        assertThat(script.leftOut()).singleElement().asString().contains(why);
    }

    @Test
    void pagesHoldEveryMessageOnceThoughManyShareTheirTime() {
        Messages messages = open().get(Messages.class);
        Rows<Claim> claims = messages.claims(ClaimFilter.ALL);

        for (Rows<?> rows : List.of(
                claims,
                claims.orderedBy("attempts", Comparator.comparing(Claim::attempts), true)
                        .orElseThrow(),
                messages.outbox(true))) {
            var streamed = new ArrayList<Object>();
            rows.forEach(streamed::add);
            assertThat(new ArrayList<Object>(inPages(rows)))
                    .hasSizeGreaterThan(180)
                    .isEqualTo(streamed);
        }
    }
}
