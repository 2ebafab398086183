package dev.plumbline.torture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.accounts.Charges;
import dev.plumbline.app.accounts.OwnSource;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Money;
import dev.plumbline.torture.Acknowledged.Sent;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Compares an idle database with what it acknowledged. Expected values come from the test's memory, never from it. */
record FinalChecks(Site site, Acknowledged acknowledged) {

    /** The hasty group's second is too short to be sure that no innocent message runs out of it. */
    private static final String INNOCENT =
            "message_key NOT LIKE '%" + Consumers.GUILTY + "%' AND consumer_group <> 'hasty'";

    private static final String DIED = Consumers.HandlerFault.HALT.cause;

    /** The innocent messages that have lost an attempt, and not been given it back. */
    List<String> wronglyCharged() {
        return site.column("SELECT concat_ws(' ', consumer_group, message_key, max(cause)) FROM torture.charge WHERE "
                + INNOCENT + " GROUP BY consumer_group, message_key HAVING sum(attempts) <> 0");
    }

    void check(Duration rebuildEvery) {
        ledgerHoldsWhatWasAcknowledged();
        summariesEqualTheLedger();
        walletsAndCountersMatch();
        eachMessageWasAppliedOnceOrIsDead();
        none(
                "claims that are neither done nor dead",
                site.column("SELECT message_key FROM plumbline.inbox WHERE state NOT IN ('done', 'dead')"));
        none(
                "innocent messages that lost an attempt to anything but a process's death",
                site.column("SELECT charge::text FROM torture.charge WHERE attempts > 0 AND cause NOT LIKE '%" + DIED
                        + "%' AND " + INNOCENT));
        none(
                "cells that a rebuild had to correct",
                site.column("SELECT c::text FROM plumbline.rebuild_cell c WHERE corrected"));
        none("scheduled rebuilds that came too soon after another", site.column("""
                SELECT id::text
                FROM (SELECT id, started_at - lag(started_at) OVER (ORDER BY started_at) AS gap FROM plumbline.rebuild WHERE scheduled) r
                WHERE gap < interval '1 second' *""" + " " + rebuildEvery.toSeconds()));
        none(
                "scheduled rebuilds that missed the server's today",
                site.column(
                        "SELECT id::text FROM plumbline.rebuild WHERE scheduled AND to_day <> (started_at AT TIME ZONE 'UTC')::date"));
    }

    private void ledgerHoldsWhatWasAcknowledged() {
        Map<String, Entry> missing = new HashMap<>(acknowledged.entries());
        site.owner()
                .read(handle -> Sql.of("SELECT * FROM plumbline.ledger_entry").stream(handle, row -> {
                    Entry stored = Entry.read(row);
                    assertThat(stored)
                            .as("an entry of the ledger, against the acknowledged one")
                            .isEqualTo(missing.remove(stored.id()));
                }));
        none("acknowledged entries that are lost", List.copyOf(missing.keySet()));
    }

    private void summariesEqualTheLedger() {
        var cells = new Cells();
        for (Entry entry : usage()) {
            var used = entry.usage();
            cells.expect(
                    entry.usedAt().toString().substring(0, "2000-01-01".length()),
                    entry.accountId(),
                    List.of(used.model(), used.feature(), used.apiKey()),
                    List.of(),
                    new Cells.Sum(entry.amount().amount(), 1, used.tokens()));
        }
        none(
                "cells that differ from the acknowledged entries",
                site.owner().read(handle -> Oracle.against(handle, cells)));
    }

    private void walletsAndCountersMatch() {
        var wallets = new HashMap<String, BigDecimal>();
        acknowledged
                .entries()
                .values()
                .forEach(entry ->
                        wallets.merge(entry.accountId(), entry.amount().amount().negate(), BigDecimal::add));
        for (Account account : Entries.ACCOUNTS) {
            Charges charges = new OwnSource(site.owner())
                    .charges(account.id(), DayRange.of(DayRange.ALL_TIME.from()), List.of())
                    .orElseThrow();
            assertThat(charges.wallet())
                    .as("the wallet of " + account.id())
                    .isEqualByComparingTo(wallets.getOrDefault(account.id(), BigDecimal.ZERO));
        }

        var spent = new TreeMap<String, BigDecimal>();
        for (Entry entry : usage()) {
            String month = entry.usedAt().toString().substring(0, "2000-01".length());
            spent.merge(entry.accountId() + " " + month, entry.amount().amount(), BigDecimal::add);
        }
        assertThat(
                        site.column(
                                "SELECT concat_ws(' ', account_id, to_char(month, 'YYYY-MM'), trim_scale(spent)) FROM plumbline.budget_counter"))
                .as("cap counters")
                .containsExactlyInAnyOrderElementsOf(spent.entrySet().stream()
                        .map(counter -> counter.getKey() + " "
                                + Money.normal(counter.getValue()).toPlainString())
                        .toList());
    }

    private void eachMessageWasAppliedOnceOrIsDead() {
        List<String> applied = site.column("SELECT consumer_group || ' ' || message_key FROM torture.seen");
        Set<String> seen = new HashSet<>();
        none(
                "messages that were applied twice",
                applied.stream().filter(claim -> !seen.add(claim)).toList());
        none(
                "entries that their counting consumer never saw",
                acknowledged.entries().values().stream()
                        .map(entry -> (entry.kind() == Kind.USAGE ? "counting " : "singly ") + entry.messageKey())
                        .filter(claim -> !seen.remove(claim))
                        .toList());

        var dead = new HashMap<String, String>();
        site.owner()
                .read(handle -> Sql.of("""
                        SELECT i.*, coalesce(error, i.cause) AS error FROM plumbline.inbox i LEFT JOIN LATERAL (
                            SELECT error FROM plumbline.inbox_event e
                            WHERE (e.message_key, e.consumer_group, e.cause) = (i.message_key, i.consumer_group, i.cause)
                            LIMIT 1) failure ON true
                        WHERE state = 'dead'""").stream(
                        handle,
                        row -> dead.put(
                                row.text("consumer_group") + " " + row.text("message_key"),
                                row.number("attempts") + " attempts: " + row.text("error"))));
        for (Sent sent : acknowledged.envelopes()) {
            String claim = sent.group() + " " + sent.key();
            if (sent.key().contains(Consumers.GUILTY)) {
                assertThat(dead.get(claim))
                        .as("the end of " + claim)
                        .startsWith(Consumers.ATTEMPTS + " attempts")
                        // Its last attempt may have ended with a worker that was killed for another reason.
                        .containsAnyOf(Consumers.HandlerFault.valueOf(sent.payload()).cause, DIED);
            } else if (!seen.remove(claim)) {
                assertThat(dead)
                        .as("dead letters, since " + claim + " was never applied")
                        .containsKey(claim);
            }
        }
        none("effects of messages that failed, or were never sent", List.copyOf(seen));
    }

    private List<Entry> usage() {
        return acknowledged.entries().values().stream()
                .filter(entry -> entry.kind() == Kind.USAGE)
                .toList();
    }

    static void none(String what, List<String> found) {
        assertThat(found.stream().limit(10))
                .as("%s (%s in all)", what, found.size())
                .isEmpty();
    }
}
