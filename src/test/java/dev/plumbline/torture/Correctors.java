package dev.plumbline.torture;

import static dev.plumbline.testing.Fixtures.use;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.requests.Request;
import dev.plumbline.app.requests.Requests;
import dev.plumbline.app.requests.Terms;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Quantity;
import dev.plumbline.ledger.TokenClass;
import dev.plumbline.ledger.Usage;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Two logins that reverse and reprice the same few calls, and approve each other's requests, all at once. */
final class Correctors {

    private static final Account DISPUTED = Entries.ACCOUNTS.get(1);
    private static final String MODEL = "disputed";
    private static final int LIMIT = 40;

    /** What the loser of a race may be told. */
    private static final String LOST =
            ".*(reversed already|changed since the preview|corrected since|applied already|rejected already|No call would change).*";

    private final Site site;
    private final Entries entries;
    private final List<Entry> calls = new CopyOnWriteArrayList<>();
    private final Set<Long> applied = ConcurrentHashMap.newKeySet();
    private final AtomicLong lost = new AtomicLong();

    Correctors(Site site, Entries entries) {
        this.site = site;
        this.entries = entries;
        site.sql("INSERT INTO plumbline.approval_limit VALUES ('admin', '" + DISPUTED.currency() + "', " + LIMIT + ")");
    }

    /** Appends the next call to compete for. */
    void dispute(Producer producer) {
        Usage usage = Usage.of(MODEL, "", "").with(Quantity.of(TokenClass.INPUT, 1_000_000, BigDecimal.TEN));
        Entry call = new Entry(
                MODEL + "-" + calls.size(),
                DISPUTED.id(),
                Kind.USAGE,
                DISPUTED.money(BigDecimal.TEN),
                entries.today(),
                usage,
                null);
        producer.append(List.of(call));
        calls.add(call);
    }

    void step(Database login, Random random) {
        if (calls.isEmpty()) {
            return;
        }
        int choice = random.nextInt(4);
        Terms terms = choice == 0
                ? Terms.reprice(
                        MODEL,
                        DISPUTED.currency(),
                        DayRange.of(DayRange.dayOf(entries.today())),
                        DISPUTED.id(),
                        Map.of(TokenClass.INPUT, BigDecimal.valueOf(random.nextInt(10))))
                : Terms.reverse(List.of(calls.get(calls.size() - 1).id()));
        Requests requests = Waits.throughOutages(() -> use(Requests.class, login));
        if (choice < 3) {
            attempt(() -> requests.submit(requests.preview(terms), "", "Torture"));
            return;
        }
        for (Request waiting : Waits.throughOutages(() -> requests.list(true).first(10))) {
            if (!requests.isOwn(waiting) && !attempt(() -> requests.approve(waiting.id(), "Torture"))) {
                attempt(() -> requests.reject(waiting.id(), "Torture"));
            }
        }
    }

    private boolean attempt(Supplier<Request> action) {
        try {
            Request request = Waits.throughOutages(action);
            if (request.status() == Request.Status.APPLIED) {
                applied.add(request.id());
            }
            return true;
        } catch (Problem refused) {
            assertThat(refused.getMessage()).matches(LOST);
            lost.incrementAndGet();
            return false;
        }
    }

    /** Once they hold, the corrections count as acknowledged, so that wallets, counters and summaries must have them too. */
    void check(Acknowledged acknowledged) {
        List<Entry> corrections = site.owner()
                .read(handle -> Sql.of("SELECT * FROM plumbline.ledger_entry WHERE request_id IS NOT NULL")
                        .list(handle, Entry::read));
        var wrong = new ArrayList<String>();
        for (Entry call : calls) {
            List<Entry> its = corrections.stream()
                    .filter(each -> call.id().equals(each.corrects()))
                    .toList();
            BigDecimal net = its.stream().map(each -> each.amount().amount()).reduce(BigDecimal.TEN, BigDecimal::add);
            long reversals =
                    its.stream().filter(each -> each.usage().tokens() < 0).count();
            if (net.signum() < 0
                    || net.compareTo(BigDecimal.TEN) > 0
                    || reversals > 1
                    || (reversals == 1 && net.signum() != 0)) {
                wrong.add(call.id() + " stands at " + net + " after " + reversals + " reversals");
            }
        }
        FinalChecks.none("calls that were given back twice, or charged again", wrong);
        FinalChecks.none("requests whose entries are not exactly in the ledger", site.column("""
   SELECT r.id::text FROM plumbline.request r
   LEFT JOIN (SELECT request_id AS id, count(*) AS entries, sum(amount) AS amount FROM plumbline.ledger_entry GROUP BY 1) e USING (id)
   WHERE CASE WHEN status = 'applied' THEN (r.entries, r.amount) IS DISTINCT FROM (e.entries, e.amount) ELSE e.id IS NOT NULL END"""));
        FinalChecks.none(
                "logins that went past their limit",
                site.column(
                        "SELECT requester FROM plumbline.request WHERE status = 'applied' AND decider IS NULL GROUP BY requester, (at AT TIME ZONE 'UTC')::date HAVING sum(size) > "
                                + LIMIT));
        assertThat(site.column("SELECT id::text FROM plumbline.request WHERE status = 'applied'"))
                .as("applied requests")
                .containsAll(applied.stream().map(String::valueOf).toList());
        acknowledged.add(corrections);
    }

    long applied() {
        return applied.size();
    }

    long lost() {
        return lost.get();
    }
}
