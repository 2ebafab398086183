package dev.plumbline.app.answers;

import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Sheet;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Dimension;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** "Why did my bill jump?": a period's usage against the previous period's, net of corrections. */
public final class BillChange extends Answer {
    public static final List<Column<BillChange>> FIELDS = Stream.of(
                    Stream.<Column<BillChange>>of(
                            Column.day("previousFrom", "Previous from (UTC)", answer -> answer.previous.from()),
                            Column.day("previousTo", "Previous to (UTC)", answer -> answer.previous.to())),
                    Stream.of(
                                    ChangePart.PREVIOUS,
                                    ChangePart.CURRENT,
                                    ChangePart.CHANGE,
                                    ChangePart.VOLUME,
                                    ChangePart.PRICE,
                                    ChangePart.MIX)
                            .map(column -> column.of(BillChange::total)),
                    Stream.<Column<BillChange>>of(
                            Column.amount(
                                    "previousOtherCharges",
                                    "Previous other charges",
                                    answer -> answer.other.previous()),
                            Column.amount("otherCharges", "Other charges", answer -> answer.other.current())))
            .flatMap(Function.identity())
            .toList();

    /** Of equal causes a key is named first, since it tells the customer which of their programs to look at. */
    private static final List<Dimension> MOST_TELLING = List.of(Dimension.API_KEY, Dimension.MODEL, Dimension.FEATURE);

    /** Purchases, tax and adjustments. */
    private record OtherCharges(BigDecimal previous, BigDecimal current) {}

    private final DayRange previous;
    private final ChangePart total;
    private final List<ChangePart> parts;
    private final OtherCharges other;

    BillChange(Handle handle, Subject subject) {
        super(subject);
        previous = before(subject.period());
        List<ChangePart> all = subject.bind(Sql.file(BillChange.class, "parts"))
                .with("previous", previous.start())
                .list(handle, row -> ChangePart.read(row, subject.account().currency()));
        total = all.get(all.size() - 1);
        parts = all.subList(0, all.size() - 1);
        other = subject.bind(Sql.of("""
                        SELECT coalesce(sum(amount) FILTER (WHERE used_at < :start), 0) AS previous,
                               coalesce(sum(amount) FILTER (WHERE used_at >= :start), 0) AS current
                        FROM plumbline.ledger_entry
                        WHERE account_id = :account AND used_at >= :previous AND used_at < :end
                          AND kind IN ('purchase', 'tax', 'adjustment')"""))
                .with("previous", previous.start())
                .one(handle, row -> new OtherCharges(row.decimal("previous"), row.decimal("current")));
    }

    /** The previous calendar month for a whole month, and otherwise as many days. */
    private static DayRange before(DayRange period) {
        YearMonth month = YearMonth.from(period.from());
        return period.equals(DayRange.of(month))
                ? DayRange.of(month.minusMonths(1))
                : DayRange.ending(period.from().minusDays(1), Math.toIntExact(period.length()));
    }

    public ChangePart total() {
        return total;
    }

    /** The same change three times: by model, by feature and by key, each with its largest parts first. */
    public List<ChangePart> parts() {
        return parts;
    }

    /**
     * Of the model, the feature and the key that moved most in the bill's direction, the narrowest that explains half
     * the change, or else the largest. An account's only key explains all of any change, and so tells the least.
     */
    public Optional<ChangePart> largestCause() {
        int direction = total.change().signum();
        if (direction == 0) {
            return Optional.empty();
        }
        Comparator<ChangePart> largestFirst =
                Comparator.comparing(part -> part.change().abs().negate());
        List<ChangePart> leaders = MOST_TELLING.stream()
                .flatMap(dimension -> parts.stream()
                        .filter(part ->
                                part.dimension() == dimension && part.change().signum() == direction)
                        .min(largestFirst)
                        .stream())
                .filter(part -> !part.label().isEmpty())
                .toList();
        return leaders.stream()
                .filter(part -> part.change()
                                .add(part.change())
                                .abs()
                                .compareTo(total.change().abs())
                        >= 0)
                .min(Comparator.comparing((ChangePart part) ->
                                part.previous().amount().min(part.current().amount()))
                        .thenComparing(largestFirst)
                        .thenComparing(part -> part.dimension() != Dimension.MODEL && !part.isNew()))
                .or(() -> leaders.stream().min(largestFirst));
    }

    @Override
    public List<Figure> figures() {
        var figures = new ArrayList<>(List.of(
                figure("previous", total.previous().amount()),
                signedFigure("volume", total.volume()),
                signedFigure("price", total.price()),
                signedFigure("mix", total.mix()),
                figure("current", total.current().amount()),
                signedFigure("change", total.change())));
        largestCause().ifPresent(cause -> figures.add(signedFigure("cause", cause.change())));
        return figures;
    }

    @Override
    public List<Sheet<?>> tables() {
        return List.of(Sheet.of("Parts", ChangePart.COLUMNS, parts));
    }

    @Override
    List<String> findings(Sentences sentences) {
        int direction = total.change().signum();
        String change = sentences.say(
                total.previous().isZero()
                        ? "change.first"
                        : direction > 0 ? "change.up" : direction < 0 ? "change.down" : "change.same",
                total.current().amount(),
                total.previous().amount(),
                total.change().abs(),
                previous.from(),
                previous.to());
        var found = new ArrayList<>(List.of(change
                + largestCause().map(cause -> " " + tell(cause, sentences)).orElse("")));
        List<BigDecimal> split = List.of(total.volume(), total.price(), total.mix());
        if (!total.previous().isZero() && split.stream().anyMatch(part -> part.signum() != 0)) {
            found.add(sentences.say(
                            "change.split",
                            split.stream().map(sentences::signed).toArray())
                    + sentences.roundingNote(total.change(), split));
        }
        if (total.unpriced() && !total.previous().isZero()) {
            found.add(sentences.say("change.unpriced"));
        }
        if (other.previous().compareTo(other.current()) != 0) {
            found.add(sentences.say("change.other", other.current(), other.previous()));
        }
        if (subject.asOf().isBefore(period().end())) {
            found.add(sentences.say("change.unfinished"));
        }
        return found;
    }

    @Override
    List<String> notes(Sentences sentences) {
        return List.of(sentences.say("change.previous", previous.from(), previous.to()));
    }

    private String tell(ChangePart cause, Sentences sentences) {
        String name = sentences.say("cause." + cause.dimension(), cause.label());
        String amount = sentences.signed(cause.change());
        DayRange used = cause.used();
        if (!cause.isNew() || used == null) {
            return sentences.say("cause.changed", name, amount, sentences.say(mainEffect(cause)));
        }
        String told = sentences.say("cause.new", name, amount, used.from(), used.to());
        return dearerModel(cause)
                .map(model -> told + " " + sentences.say("cause.dearer", model))
                .orElse(told);
    }

    /** The one model of a new cause, if others were in use before and its tokens cost more than those did. */
    private Optional<String> dearerModel(ChangePart cause) {
        return Optional.ofNullable(cause.onlyModel())
                .filter(model -> !model.isEmpty() && cause.mix().signum() > 0 && cause.isDearerThan(total.previous()))
                .filter(model -> parts.stream()
                        .anyMatch(part -> part.dimension() == Dimension.MODEL
                                && !part.label().equals(model)
                                && !part.previous().isZero()));
    }

    private static String mainEffect(ChangePart cause) {
        BigDecimal direction = BigDecimal.valueOf(cause.change().signum());
        BigDecimal volume = cause.volume().multiply(direction);
        BigDecimal price = cause.price().multiply(direction);
        BigDecimal mix = cause.mix().multiply(direction);
        return volume.compareTo(price.max(mix)) >= 0
                ? "effect.volume"
                : price.compareTo(mix) >= 0 ? "effect.price" : "effect.mix";
    }
}
