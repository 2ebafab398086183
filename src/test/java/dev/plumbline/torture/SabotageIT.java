package dev.plumbline.torture;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.app.demo.TenantKeyedInbox;
import dev.plumbline.ledger.Summary;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The run can fail: with either of the two classic mistakes put in, it does. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It kills with SIGKILL")
class SabotageIT {

    @TempDir
    private Path folder;

    @Test
    void catchesTheOverwritingRebuild() throws Exception {
        // Each step is one statement under a lock, so that only the idea is wrong. PL/pgSQL, because an SQL
        // function locks the tables of all its statements first, and two of them then deadlock at the LOCK.
        assertCaught(
                "overwriting-rebuild",
                rig -> rig.site.owner().execute(handle -> {
                    try (var statement = handle.getConnection().createStatement()) {
                        statement.execute("""
                        CREATE OR REPLACE FUNCTION plumbline.rebuild_correct(p_id bigint, p_day date) RETURNS void
                        LANGUAGE sql AS '';
                        CREATE OR REPLACE FUNCTION plumbline.rebuild_count(p_id bigint, p_day date) RETURNS void
                        LANGUAGE plpgsql SECURITY DEFINER AS $$ BEGIN
                            LOCK plumbline.daily_by_account IN EXCLUSIVE MODE;
                            DELETE FROM plumbline.daily_by_account WHERE day = p_day;
                            INSERT INTO plumbline.daily_by_account (day, account_id, amount, entries, tokens)
                            SELECT day, account_id, sum(amount), count(*), sum(input_tokens + cached_tokens + output_tokens)
                            FROM plumbline.ledger_entry WHERE day = p_day AND kind = 'usage' GROUP BY 1, 2;
                        END $$""");
                    }
                }));
    }

    @Test
    void catchesTheTenantKeyedClaim() throws Exception {
        assertCaught("tenant-keyed-claim", rig -> {
            rig.producer.step();
            var inbox = new TenantKeyedInbox(rig.site.owner());
            inbox.relay();
            inbox.deliver(Summary.ACCOUNT.subscriber());
        });
    }

    private void assertCaught(String name, Consumer<Rig> sabotage) throws Exception {
        var settings = new Torture.Settings(1, 20, Duration.ofSeconds(2));
        try (var server = new EmbeddedServer(folder);
                var torture = new Torture(name, settings, server, Proxy.portOf(server.owner()))) {
            sabotage.accept(torture.rig());

            assertThatThrownBy(() -> torture.injectFaults(0))
                    .hasMessageContaining("cells that break the invariant")
                    .hasMessageContaining("daily_by_account");
        }
    }
}
