package dev.plumbline.importer;

import dev.plumbline.importer.BadFile.Remedy;
import dev.plumbline.importer.CsvLines.Line;
import dev.plumbline.ledger.Account;
import dev.plumbline.ledger.Entry;
import dev.plumbline.ledger.Kind;
import dev.plumbline.ledger.Money;
import dev.plumbline.ledger.Quantity;
import dev.plumbline.ledger.TokenClass;
import dev.plumbline.ledger.Usage;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns one row's values into an entry, or says which of them is wrong. */
final class RowReader {

    private final Mapping mapping;
    private final String idPrefix;
    private final Map<Field, Cell> fixed = new EnumMap<>(Field.class);
    private final Numbers numbers;
    private final Times times;
    private final DerivedIds derivedIds = new DerivedIds();

    // A value typed for the whole file is no evidence about the file, nor the other way round.
    private final Map<Field, Numbers> typedNumbers = new EnumMap<>(Field.class);
    private final Times typedTimes;

    RowReader(ImportPlan plan, Header header, Mapping mapping, Function<List<Field>, Convention.Survey> surveys) {
        Notation notation = plan.notation();
        this.mapping = mapping;
        this.idPrefix = plan.idPrefix();
        this.numbers = new Numbers(
                notation.decimalMark(),
                header.separator() == ',',
                surveys.apply(List.of(
                        Field.AMOUNT, Field.INPUT_PRICE, Field.OUTPUT_PRICE, Field.INPUT_TOKENS, Field.OUTPUT_TOKENS)));
        this.times = new Times(notation.dateOrder(), surveys.apply(List.of(Field.TIME)));
        this.typedTimes = new Times(notation.dateOrder(), Convention.Survey.NOTHING);
        plan.fixed().forEach((field, value) -> {
            String text = CsvLines.trimmed(value);
            if (!text.isEmpty()) {
                fixed.put(field, new Cell(0, field.key(), text));
                typedNumbers.put(
                        field,
                        new Numbers(
                                text.contains(",") && !text.contains(".") ? notation.decimalMark() : null,
                                true,
                                Convention.Survey.NOTHING));
            }
        });
    }

    UsageRow read(Line line) {
        String accountId = Labels.id(required(line, Field.ACCOUNT));
        Cell timeCell = required(line, Field.TIME);
        Instant time = (timeCell.line() == 0 ? typedTimes : times).read(timeCell);
        String currency = Labels.currency(required(line, Field.CURRENCY));
        Cell kindCell = cell(line, Field.KIND);
        Kind kind = kindCell == null ? Kind.USAGE : Labels.kind(kindCell);
        var usage = Usage.of(
                        label(line, Field.MODEL, ""), label(line, Field.FEATURE, ""), label(line, Field.API_KEY, ""))
                .with(Quantity.of(
                        TokenClass.INPUT, tokens(line, Field.INPUT_TOKENS), money(line, Field.INPUT_PRICE, currency)))
                .with(Quantity.of(
                        TokenClass.OUTPUT,
                        tokens(line, Field.OUTPUT_TOKENS),
                        money(line, Field.OUTPUT_PRICE, currency)));
        BigDecimal stated = money(line, Field.AMOUNT, currency);
        var amount = new Money(stated == null ? cost(line, usage) : stated, currency);
        String id = mapping.has(Field.ID)
                ? givenId(line)
                : derivedIds.of(accountId, time, kind, usage, mapping.details(line));
        var account = new Account(
                accountId,
                label(line, Field.ACCOUNT_NAME, accountId),
                labelOrNull(line, Field.EMAIL),
                labelOrNull(line, Field.TENANT),
                currency,
                null,
                false);
        return new UsageRow(line.number(), new Entry(id, accountId, kind, amount, time, usage, null), account);
    }

    private String givenId(Line line) {
        Cell cell = required(line, Field.ID);
        String id = Labels.id(cell);
        return idPrefix.isEmpty() ? id : Labels.text(new Cell(cell.line(), cell.column(), idPrefix + id));
    }

    private BigDecimal cost(Line line, Usage usage) {
        // A call may have no output, as an embedding has none. One with no input has lost a figure.
        Field tokens = mapping.has(Field.INPUT_TOKENS) ? Field.INPUT_TOKENS : Field.OUTPUT_TOKENS;
        if (cell(line, tokens) == null) {
            throw empty(line, mapping.has(Field.AMOUNT) ? Field.AMOUNT : tokens);
        }
        Field unpriced = usage.price(TokenClass.INPUT) == null
                        && (usage.tokens(TokenClass.INPUT) > 0 || usage.tokens(TokenClass.OUTPUT) == 0)
                ? Field.INPUT_PRICE
                : Field.OUTPUT_PRICE;
        BigDecimal cost = usage.cost().orElseThrow(() -> empty(line, mapping.has(unpriced) ? unpriced : Field.AMOUNT));
        String beyond = Numbers.beyondLimits(cost.stripTrailingZeros());
        if (beyond != null) {
            throw BadFile.at(line.number(), null, "tokens times prices " + beyond, Remedy.NONE);
        }
        return cost;
    }

    private @Nullable BigDecimal money(Line line, Field field, String currency) {
        Cell cell = cell(line, field);
        if (cell == null) {
            return null;
        }
        BigDecimal money = typedNumbers.getOrDefault(field, numbers).money(cell, currency);
        if (field != Field.AMOUNT && money.signum() < 0) {
            throw cell.refused("is a negative price.");
        }
        return money;
    }

    private long tokens(Line line, Field field) {
        Cell cell = cell(line, field);
        return cell == null ? 0 : typedNumbers.getOrDefault(field, numbers).tokens(cell);
    }

    private String label(Line line, Field field, String otherwise) {
        String label = labelOrNull(line, field);
        return label == null ? otherwise : label;
    }

    private @Nullable String labelOrNull(Line line, Field field) {
        Cell cell = cell(line, field);
        return cell == null ? null : Labels.text(cell);
    }

    private Cell required(Line line, Field field) {
        Cell cell = cell(line, field);
        if (cell == null) {
            throw empty(line, field);
        }
        return cell;
    }

    private @Nullable Cell cell(Line line, Field field) {
        Cell given = fixed.get(field);
        return given != null ? given : mapping.cell(line, field);
    }

    private BadFile empty(Line line, Field field) {
        return BadFile.at(
                line.number(),
                mapping.columnNames().get(field),
                "the row has no " + field.key() + ".",
                field == Field.ID ? Remedy.NO_IDS : Remedy.NONE);
    }
}
