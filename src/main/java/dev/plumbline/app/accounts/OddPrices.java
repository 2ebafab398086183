package dev.plumbline.app.accounts;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Reads what {@link PriceHistory} judges: accounts' own prices, and samples of what others paid. */
final class OddPrices {

    /** In days: a stretch that reaches into the period, and the call before or after it. */
    static final int MARGIN = 2 * Math.toIntExact(PriceHistory.STANDING.toDays()) + 1;

    private static final int ACCOUNTS_SAMPLED = 25;
    private static final int ACCOUNTS_AT_ONCE = 500;

    private record Series(String accountId, String currency, String model, String unit) {}

    record Payer(String model, String accountId) {}

    private record Probe(String currency, String model, LocalDate day) {}

    private final Handle handle;
    private final DayRange period;
    private final Map<Probe, List<PriceHistory.Sample>> sampled = new HashMap<>();

    OddPrices(Handle handle, DayRange period) {
        this.handle = handle;
        this.period = period;
    }

    List<OddPrice.Rate> of(String accountId) {
        return of(List.of(accountId), null).getOrDefault(accountId, List.of());
    }

    /** By account, for those that have any. */
    Map<String, List<OddPrice.Rate>> ofAll() {
        handle.execute("SET LOCAL work_mem = '128MB'");
        List<Payer> payers = query("accounts")
                .with("from", period.from())
                .with("to", period.to())
                .with("standing", PriceHistory.STANDING.toDays())
                .with("margin", MARGIN)
                .list(handle, Payer.class);
        Map<String, List<String>> models =
                payers.stream().collect(groupingBy(Payer::accountId, TreeMap::new, mapping(Payer::model, toList())));
        List<String> accounts = List.copyOf(models.keySet());
        var odd = new HashMap<String, List<OddPrice.Rate>>();
        for (int first = 0; first < accounts.size(); first += ACCOUNTS_AT_ONCE) {
            List<String> some = accounts.subList(first, Math.min(first + ACCOUNTS_AT_ONCE, accounts.size()));
            odd.putAll(of(
                    some,
                    some.stream()
                            .flatMap(account -> requireNonNull(models.get(account)).stream())
                            .distinct()
                            .toList()));
        }
        return odd;
    }

    static List<OddPrice.Rate> inOrder(List<OddPrice.Rate> rates) {
        return rates.stream()
                .sorted(comparing(OddPrice.Rate::model)
                        .thenComparing(OddPrice.Rate::from)
                        .thenComparing(OddPrice.Rate::unit))
                .toList();
    }

    /** Puts together the rates that the same calls can have: those of one model whose times overlap. */
    static List<List<OddPrice.Rate>> byIncident(List<OddPrice.Rate> rates) {
        var incidents = new ArrayList<List<OddPrice.Rate>>();
        List<OddPrice.Rate> current = List.of();
        for (OddPrice.Rate rate : inOrder(rates)) {
            if (current.stream()
                    .noneMatch(other ->
                            other.model().equals(rate.model()) && !other.to().isBefore(rate.from()))) {
                current = new ArrayList<>();
                incidents.add(current);
            }
            current.add(rate);
        }
        return incidents;
    }

    /** Of these models, or of all. */
    private Map<String, List<OddPrice.Rate>> of(List<String> accounts, @Nullable List<String> models) {
        var odd = new HashMap<String, List<OddPrice.Rate>>();
        query("days").with("accounts", accounts).with("models", models).list(handle, PriceHistory.Day.class).stream()
                .collect(groupingBy(day -> new Series(day.accountId(), day.currency(), day.model(), day.unit())))
                .forEach((series, days) -> new PriceHistory(days, day -> samples(series, day))
                        .oddIn(period)
                        .forEach(rate -> odd.computeIfAbsent(series.accountId(), account -> new ArrayList<>())
                                .add(rate)));
        return odd;
    }

    private List<PriceHistory.Sample> samples(Series series, LocalDate day) {
        return sampled.computeIfAbsent(
                new Probe(series.currency(), series.model(), day),
                probe -> query("others")
                        .with("day", probe.day())
                        .with("model", probe.model())
                        .with("currency", probe.currency())
                        .with("accounts", ACCOUNTS_SAMPLED)
                        .list(handle, PriceHistory.Sample.class));
    }

    private static Sql query(String name) {
        return Sql.file(OddPrices.class, name)
                .define("comparable", OwnEntries.COMPARABLE)
                .define("price_columns", OwnEntries.PRICE_COLUMNS)
                .define("prices", OwnEntries.PRICES);
    }
}
