package dev.plumbline.app.outside;

import java.math.BigDecimal;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * A column of money, read as exact decimals. A float is taken to 12 decimal places and added as a whole number of
 * those, which is as quick as adding floats, and gives the same sum in any order.
 *
 * @param unit what 1 in the column is worth: 0.01 for cents
 * @param negative the condition of the rows whose amount counts with the opposite sign
 */
record AmountColumn(SourceColumn column, BigDecimal unit, Optional<String> negative) {
    /** NaN and the infinities compare as larger than this, and arithmetic below it cannot overflow. */
    static final String NOT_A_NUMBER = "1e100";

    private static final int FLOAT_PLACES = 12;

    static AmountColumn of(Handle handle, SourceTable table) {
        String decimals = table.section().optional("amount_decimals").orElse("0");
        if (!decimals.matches("1?[0-9]")) {
            throw table.section()
                    .mistake("amount_decimals", "“amount_decimals” must be from 0 to 19: 2 for cents, 6 for micros.");
        }
        return new AmountColumn(
                table.number("amount"),
                unit(table.section()).movePointLeft(Integer.parseInt(decimals)),
                RowCondition.of(handle, table, "negative_when"));
    }

    private static BigDecimal unit(MappingSection section) {
        String divisor = section.optional("amount_divisor").orElse("1");
        if (!divisor.matches("-?[1-9][0-9]{0,18}")) {
            throw section.mistake(
                    "amount_divisor", "“amount_divisor” must be a whole number without separators, such as 500000.");
        }
        try {
            return BigDecimal.ONE.divide(new BigDecimal(divisor));
        } catch (ArithmeticException endless) {
            throw section.mistake(
                    "amount_divisor",
                    "dividing by " + divisor + " gives endless decimals, which cannot be compared"
                            + " exactly. Leave it out on both sides to compare the stored numbers.");
        }
    }

    /**
     * How far apart two sums of floats may be. Each addition can be off by half a unit in the sum's last place, and
     * reading a float by half of 1e-12. This is twice the worst that those add up to, with 50 additions more for a large
     * sum's cast to 15 digits.
     */
    String tolerance(AmountColumn other, String additions, String size) {
        double precision = Math.max(precision(), other.precision());
        return precision == 0
                ? "0"
                : "(1e-9 + (" + additions + " + 50) * (1e-12 + " + precision + "::float8 * greatest(" + size
                        + ", 1e-9)))";
    }

    /** One row's amount. Zero where it is NULL or not a number. */
    String value() {
        return exact(addend());
    }

    String sum() {
        return exact("sum(" + addend() + ")");
    }

    /** The sum of the rows' sizes, as a float. At least {@link #NOT_A_NUMBER} if a row is not a number. */
    String size() {
        return "sum(least(abs(coalesce(" + stored() + ", 0)), 1e120))::float8 * "
                + unit.abs().toPlainString();
    }

    /** The relative error of one addition in the column's type, with a factor of two to spare. */
    private double precision() {
        return switch (column.type()) {
            case "float4" -> Math.ulp(1.0f);
            case "float8" -> Math.ulp(1.0);
            default -> 0;
        };
    }

    private String stored() {
        return switch (column.type()) {
            // Widened directly, a real's 0.1 would become 0.10000000149.
            case "float4" -> column.sql() + "::text::float8";
            case "float8" -> column.sql();
            default -> column.sql() + "::numeric";
        };
    }

    private String addend() {
        String signed = negative.map(rows -> "CASE WHEN " + rows + " THEN -" + stored() + " ELSE " + stored() + " END")
                .orElse(stored());
        String addend = column.isFloat()
                ? "round(" + signed + " * " + unit.movePointRight(FLOAT_PLACES).toPlainString() + ")"
                : signed;
        return "CASE WHEN abs(" + stored() + ") < " + NOT_A_NUMBER + " THEN " + addend + " END";
    }

    private String exact(String total) {
        // A float holds every whole number up to 9e15. Beyond it, the cast keeps the 15 digits that mean something.
        String whole = column.isFloat()
                ? "CASE WHEN abs(%1$s) < 9e15 THEN (%1$s)::bigint::numeric ELSE (%1$s)::numeric END".formatted(total)
                : total;
        BigDecimal each = column.isFloat() ? BigDecimal.ONE.movePointLeft(FLOAT_PLACES) : unit;
        return "coalesce(" + whole + ", 0) * " + each.toPlainString();
    }
}
