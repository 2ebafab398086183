package dev.plumbline.app.messages;

import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.tables.Rows;
import dev.plumbline.testing.TestDatabase;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ClaimOrderTest {

    @AutoClose
    final TestDatabase test = TestDatabase.migrated();

    @Test
    void everyOrderListsEachClaimOnceWhateverItsStateAndCounts() {
        test.sql("""
                INSERT INTO plumbline.inbox (consumer_group, message_key, state, attempts, deliveries, opened_at, due_at, closed_at, cause)
                SELECT g, 'k' || n, s, n % 3, n % 4, now() - n % 5 * interval '1 minute', CASE WHEN s = 'pending' THEN now() END,
                       CASE WHEN s <> 'pending' THEN now() END, 'Cause'
                FROM unnest('{daily_by_account, daily_by_model}'::text[]) g, generate_series(0, 47) n,
                     LATERAL (SELECT (enum_range(NULL::plumbline.claim_state))[n / 12 + 1]) chosen (s)""");
        Rows<Claim> claims = use(Messages.class, test.database()).claims(ClaimFilter.ALL);
        Map<String, Comparator<Claim>> orders = Map.of(
                "attempts", Comparator.comparing(Claim::attempts),
                "deliveries", Comparator.comparing(Claim::deliveries),
                "openedAt", Comparator.comparing(Claim::openedAt));

        orders.forEach((column, order) -> {
            Comparator<Claim> whole =
                    order.thenComparing(claim -> claim.key().value()).thenComparing(Claim::group);
            for (boolean descending : List.of(false, true)) {
                Rows<Claim> sorted = claims.orderedBy(column, order, descending).orElseThrow();
                var paged = new ArrayList<Claim>();
                Rows.Cursor after = null;
                do {
                    Rows.Page<Claim> page = sorted.page(after, 7);
                    paged.addAll(page.rows());
                    after = page.next();
                } while (after != null);
                assertThat(paged)
                        .hasSize(96)
                        .doesNotHaveDuplicates()
                        .isSortedAccordingTo(descending ? whole.reversed() : whole);
            }
        });
    }
}
