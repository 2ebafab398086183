package dev.plumbline.app.accounts;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.ledger.DayRange;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** What one account has paid for one unit of one model, and which of those prices are odd. See docs/suspects.md. */
final class PriceHistory {

    /** A price that is paid for longer is the account's own. Also how far away "just before and after" may be. */
    static final Duration STANDING = Duration.ofDays(30);

    private static final Duration LONGEST_PAUSE = Duration.ofDays(7);
    private static final int DAYS_OF_A_TIER = 8;
    private static final int STRETCHES_OF_A_TIER = 4;
    private static final int MOST_PRICES = 100;
    private static final BigDecimal FAR = BigDecimal.valueOf(3);

    /** The calls of one day at one price. Prices have no trailing zeros, so equal ones are equal. */
    record Day(
            String accountId,
            String currency,
            String model,
            String unit,
            BigDecimal price,
            LocalDate day,
            Instant firstAt,
            Instant lastAt) {}

    /** What another account paid for a call. */
    record Sample(String accountId, Instant usedAt, String unit, BigDecimal price) {}

    /** The days at one price, up to a pause of over a week in which the account paid another. */
    private record Stretch(List<Day> days) {
        BigDecimal price() {
            return days.get(0).price();
        }

        Instant from() {
            return days.get(0).firstAt();
        }

        Instant to() {
            return days.get(days.size() - 1).lastAt();
        }

        /** Its first, middle and last day, and one on either side. */
        Stream<LocalDate> daysToSample() {
            LocalDate first = DayRange.dayOf(from());
            LocalDate last = DayRange.dayOf(to());
            return Stream.of(
                            first.minusDays(1), first, days.get(days.size() / 2).day(), last, last.plusDays(1))
                    .distinct();
        }
    }

    /**
     * The other accounts around a stretch.
     *
     * @param sharing how many paid its price too
     * @param switching how many of those were seen to pay it on its days only
     * @param rest the calls of those that did not
     */
    private record Others(long sharing, long switching, List<Sample> rest) {}

    private final List<Day> days;
    private final Map<BigDecimal, List<Day>> byPrice;
    private final Function<LocalDate, List<Sample>> samples;

    /** The days are in order of their first call. The samples are of the same model and currency. */
    PriceHistory(List<Day> days, Function<LocalDate, List<Sample>> samples) {
        this.days = days;
        this.byPrice = days.stream().collect(groupingBy(Day::price, TreeMap::new, toList()));
        this.samples = samples;
    }

    /** The odd prices that reach into the period. */
    List<OddPrice.Rate> oddIn(DayRange period) {
        var odd = new ArrayList<OddPrice.Rate>();
        if (byPrice.size() > MOST_PRICES) {
            return odd;
        }
        for (List<Day> atOnePrice : byPrice.values()) {
            List<Stretch> stretches = stretches(atOnePrice);
            if (stretches.size() < STRETCHES_OF_A_TIER) {
                stretches.stream()
                        .filter(each ->
                                each.from().isBefore(period.end()) && !each.to().isBefore(period.start()))
                        .filter(each -> !isTier(each))
                        .forEach(each -> judge(each).ifPresent(odd::add));
            }
        }
        return odd;
    }

    private List<Stretch> stretches(List<Day> atOnePrice) {
        var stretches = new ArrayList<Stretch>();
        int start = 0;
        for (int next = 1; next < atOnePrice.size(); next++) {
            Day last = atOnePrice.get(next - 1);
            Instant resumed = atOnePrice.get(next).firstAt();
            if (last.lastAt().plus(LONGEST_PAUSE).isBefore(resumed)
                    && paidAnother(last.price(), last.lastAt(), resumed)
                            .findAny()
                            .isPresent()) {
                stretches.add(new Stretch(atOnePrice.subList(start, next)));
                start = next;
            }
        }
        stretches.add(new Stretch(atOnePrice.subList(start, atOnePrice.size())));
        return stretches;
    }

    /** Batch, off-peak and long-context prices run beside the ordinary one, day after day. */
    private boolean isTier(Stretch stretch) {
        int paidOn = stretch.days().size();
        return paidAnother(stretch.price(), stretch.from(), stretch.to())
                        .findAny()
                        .isPresent()
                && (paidOn >= DAYS_OF_A_TIER
                        || paidOn * 2L >= days.stream().map(Day::day).distinct().count());
    }

    private Optional<OddPrice.Rate> judge(Stretch stretch) {
        BigDecimal price = stretch.price();
        Optional<BigDecimal> before = paidAnother(price, stretch.from().minus(STANDING), stretch.from())
                .max(comparing(Day::lastAt))
                .map(Day::price);
        Optional<BigDecimal> after = paidAnother(
                        price, stretch.to(), stretch.to().plus(STANDING))
                .min(comparing(Day::firstAt))
                .map(Day::price);
        boolean standing = stretch.from().plus(STANDING).isBefore(stretch.to());
        if (standing && before.filter(earlier -> isFarAbove(price, earlier)).isEmpty()) {
            return Optional.empty();
        }
        Others others = others(stretch);
        if (before.isPresent() && before.equals(after) && daysAt(before.get()) > daysAt(price)) {
            BigDecimal own = before.get();
            boolean far = isFarAbove(price, own) || isFarAbove(own, price);
            return far || !changedForEverybody(stretch, own, others)
                    ? Optional.of(rate(stretch, own, OddPrice.Basis.BEFORE_AND_AFTER))
                    : Optional.empty();
        }
        return commonPrice(stretch, others)
                .filter(common -> {
                    boolean left = before.equals(Optional.of(common));
                    boolean joined = after.equals(Optional.of(common));
                    if (price.compareTo(common) < 0) {
                        // Unless it ends or is huge, a lower price is taken for a discount.
                        return left && (joined || isFarAbove(common, price));
                    }
                    long payers = payers(others.rest(), common);
                    return left
                            || joined
                            || (common.signum() > 0
                                    && isFarAbove(price, common)
                                    && payers > Math.max(1, others.sharing()));
                })
                .map(common -> rate(stretch, common, OddPrice.Basis.OTHER_ACCOUNTS));
    }

    private Others others(Stretch stretch) {
        Day own = days.get(0);
        List<Sample> all = stretch.daysToSample()
                .flatMap(day -> samples.apply(day).stream())
                .filter(sample ->
                        sample.unit().equals(own.unit()) && !sample.accountId().equals(own.accountId()))
                .toList();
        Set<String> sharing = at(all, stretch.price()).map(Sample::accountId).collect(toSet());
        var during = new DayRange(DayRange.dayOf(stretch.from()), DayRange.dayOf(stretch.to()));
        long payingAnyway = at(all, stretch.price())
                .filter(sample -> !during.contains(DayRange.dayOf(sample.usedAt())))
                .map(Sample::accountId)
                .distinct()
                .count();
        return new Others(
                sharing.size(),
                sharing.size() - payingAnyway,
                all.stream()
                        .filter(sample -> !sharing.contains(sample.accountId()))
                        .toList());
    }

    private static boolean changedForEverybody(Stretch stretch, BigDecimal own, Others others) {
        return others.switching() > payers(others.rest(), own)
                && at(others.rest(), own)
                        .noneMatch(sample -> sample.usedAt().isAfter(stretch.from())
                                && sample.usedAt().isBefore(stretch.to()));
    }

    /** What most others paid meanwhile. A price seen only before the stretch, or only after, may just have changed. */
    private static Optional<BigDecimal> commonPrice(Stretch stretch, Others others) {
        List<Sample> rest = others.rest();
        return rest.stream()
                .map(Sample::price)
                .distinct()
                .sorted()
                .max(comparing(price -> payers(rest, price)))
                .filter(price -> payers(rest, price) >= others.sharing()
                        && at(rest, price).anyMatch(sample -> !sample.usedAt().isBefore(stretch.from()))
                        && at(rest, price).anyMatch(sample -> !sample.usedAt().isAfter(stretch.to())));
    }

    private Stream<Day> paidAnother(BigDecimal price, Instant after, Instant before) {
        return days.stream()
                .filter(day -> day.price().compareTo(price) != 0
                        && day.lastAt().isAfter(after)
                        && day.firstAt().isBefore(before));
    }

    private int daysAt(BigDecimal price) {
        return byPrice.getOrDefault(price, List.of()).size();
    }

    private static Stream<Sample> at(List<Sample> samples, BigDecimal price) {
        return samples.stream().filter(sample -> sample.price().compareTo(price) == 0);
    }

    private static long payers(List<Sample> samples, BigDecimal price) {
        return at(samples, price).map(Sample::accountId).distinct().count();
    }

    private static boolean isFarAbove(BigDecimal price, BigDecimal other) {
        return price.compareTo(other.multiply(FAR)) >= 0;
    }

    private static OddPrice.Rate rate(Stretch stretch, BigDecimal usual, OddPrice.Basis basis) {
        Day day = stretch.days().get(0);
        return new OddPrice.Rate(day.model(), day.unit(), day.price(), usual, basis, stretch.from(), stretch.to());
    }
}
