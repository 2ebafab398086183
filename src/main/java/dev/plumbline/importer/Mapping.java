package dev.plumbline.importer;

import dev.plumbline.importer.BadFile.Remedy;
import dev.plumbline.importer.CsvLines.Line;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which column holds which field: as the plan says, else as FOCUS defines, else by the column's name. */
final class Mapping {

    private static final Map<Field, String> FOCUS = Map.of(
            Field.ACCOUNT, "SubAccountId",
            Field.ACCOUNT_NAME, "SubAccountName",
            Field.TENANT, "BillingAccountName",
            Field.TIME, "ChargePeriodStart",
            Field.KIND, "ChargeCategory",
            Field.AMOUNT, "BilledCost",
            Field.CURRENCY, "BillingCurrency",
            Field.MODEL, "ServiceName",
            Field.FEATURE, "ServiceCategory");

    /** For a FOCUS charge that belongs to no sub-account. */
    private static final Map<Field, String> FOCUS_BILLING_ACCOUNT =
            Map.of(Field.ACCOUNT, "BillingAccountId", Field.ACCOUNT_NAME, "BillingAccountName");

    /**
     * What else tells FOCUS charges apart. Descriptions, price ids and discounts are left out: they change when a
     * provider reprices a charge, which would then be billed again.
     */
    private static final List<String> FOCUS_DETAILS = List.of("ResourceId", "SkuId", "RegionId", "ChargeClass");

    private static final Map<Field, String> OTHER_NAMES = Map.of(Field.ACCOUNT, "account_id", Field.TIME, "timestamp");

    private final Header header;
    private final Map<Field, String> fixed;
    private final boolean focus;
    private final Map<Field, Integer> columns = new EnumMap<>(Field.class);
    private final Map<Field, Integer> billingAccount = new EnumMap<>(Field.class);
    private final List<@Nullable Integer> details = new ArrayList<>();

    Mapping(Header header, ImportPlan plan) {
        this.header = header;
        this.fixed = plan.fixed();
        this.focus = column("BilledCost") != null && column("ChargePeriodStart") != null;
        if (fixed.containsKey(Field.ID)) {
            throw new BadFile("An id cannot be the same for every row. A file may have no ids.", Remedy.NONE);
        }
        for (Field field : Field.values()) {
            Integer column = choose(field, plan.columns().get(field));
            if (column != null) {
                columns.put(field, column);
            }
        }
        if (focus) {
            FOCUS_DETAILS.forEach(name -> details.add(column(name)));
            addBillingAccount(plan);
        }
    }

    private void addBillingAccount(ImportPlan plan) {
        Integer subAccount = column("SubAccountId");
        if (fixed.containsKey(Field.ACCOUNT)
                || (plan.columns().containsKey(Field.ACCOUNT)
                        && (subAccount == null || !subAccount.equals(columns.get(Field.ACCOUNT))))) {
            // A sub-account's name would mislabel an account that is taken from elsewhere.
            if (!plan.columns().containsKey(Field.ACCOUNT_NAME)) {
                columns.remove(Field.ACCOUNT_NAME);
            }
            return;
        }
        FOCUS_BILLING_ACCOUNT.forEach((field, name) -> {
            Integer column = column(name);
            if (column != null && !fixed.containsKey(field)) {
                billingAccount.put(field, column);
                if (subAccount == null && !plan.columns().containsKey(field)) {
                    columns.put(field, column);
                }
            }
        });
    }

    static Set<String> knownNames() {
        return Stream.of(
                        Arrays.stream(Field.values()).map(Field::key),
                        FOCUS.values().stream(),
                        OTHER_NAMES.values().stream())
                .flatMap(names -> names)
                .map(Field::bare)
                .collect(Collectors.toSet());
    }

    private @Nullable Integer choose(Field field, @Nullable String named) {
        if (named != null && !named.isBlank() && fixed.containsKey(field)) {
            throw new BadFile("Both a column and a value are given for " + field.key() + ". Keep one.", Remedy.NONE);
        }
        if (fixed.containsKey(field) || (named != null && named.isBlank())) {
            return null;
        }
        if (named == null) {
            return Stream.of(focus ? FOCUS.get(field) : null, field.key(), OTHER_NAMES.get(field))
                    .filter(Objects::nonNull)
                    .map(this::column)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }
        Integer column = column(named);
        if (column == null) {
            throw new BadFile(
                    "There is no column " + Cell.quoted(named) + " for " + field.key() + ". " + header.describe(),
                    Remedy.LAYOUT);
        }
        return column;
    }

    private @Nullable Integer column(String name) {
        List<Integer> found = header.columnsNamed(name);
        if (found.size() > 1) {
            throw BadFile.at(header.line(), name, "two columns have this name. Rename one.", Remedy.NONE);
        }
        return found.isEmpty() ? null : found.get(0);
    }

    boolean isFocus() {
        return focus;
    }

    boolean has(Field field) {
        return columns.containsKey(field) || fixed.containsKey(field);
    }

    /** The required fields that have neither a column nor a value. */
    List<Field> missing() {
        List<Field> needed = new ArrayList<>(List.of(Field.ACCOUNT, Field.TIME, Field.CURRENCY));
        if (!has(Field.AMOUNT) && has(Field.INPUT_TOKENS)) {
            needed.add(Field.INPUT_PRICE);
        }
        if (!has(Field.AMOUNT) && has(Field.OUTPUT_TOKENS)) {
            needed.add(Field.OUTPUT_PRICE);
        }
        if (!has(Field.AMOUNT) && has(Field.INPUT_PRICE)) {
            needed.add(Field.INPUT_TOKENS);
        }
        if (!has(Field.AMOUNT) && has(Field.OUTPUT_PRICE)) {
            needed.add(Field.OUTPUT_TOKENS);
        }
        if (needed.size() == 3) {
            needed.add(Field.AMOUNT);
        }
        return needed.stream().filter(field -> !has(field)).toList();
    }

    Map<Field, String> columnNames() {
        Map<Field, String> names = new EnumMap<>(Field.class);
        columns.forEach((field, column) -> names.put(field, header.names().get(column)));
        return names;
    }

    /** The field's value in this row; null if that is empty, or if the field has no column. */
    @Nullable
    Cell cell(Line line, Field field) {
        Integer account = columns.get(Field.ACCOUNT);
        boolean unowned = billingAccount.containsKey(field)
                && account != null
                && line.value(account).isEmpty();
        Integer column = unowned ? billingAccount.get(field) : columns.get(field);
        String text = column == null ? "" : line.value(column);
        return column == null || text.isEmpty()
                ? null
                : new Cell(line.number(), header.names().get(column), text);
    }

    /** What tells this charge from others with the same account, time and dimensions. */
    List<String> details(Line line) {
        return details.stream()
                .map(column -> column == null ? "" : line.value(column))
                .toList();
    }
}
