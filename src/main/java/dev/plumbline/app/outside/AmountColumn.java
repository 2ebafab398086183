package dev.plumbline.app.outside;

import java.math.BigDecimal;

/**
 * A column of money, read as exact decimals. A float is taken to 12 decimal places and added as a whole number of
 * those, which is as quick as adding floats, and gives the same sum in any order.
 *
 * @param decimals how many of the column's digits lie after the point: 2 for cents
 */
record AmountColumn(SourceColumn column, int decimals) {
    /** NaN and the infinities compare as larger than this, and arithmetic below it cannot overflow. */
    static final String NOT_A_NUMBER = "1e100";

    private static final int FLOAT_PLACES = 12;

    static AmountColumn of(SourceTable table) {
        String decimals = table.section().optional("amount_decimals").orElse("0");
        if (!decimals.matches("1?[0-9]")) {
            throw table.section()
                    .mistake("amount_decimals", "“amount_decimals” must be from 0 to 19: 2 for cents, 6 for micros.");
        }
        return new AmountColumn(table.number("amount"), Integer.parseInt(decimals));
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
        return "sum(least(abs(coalesce(" + stored() + ", 0)), 1e120))::float8 * 1e-" + decimals;
    }

    /** The relative error of one addition in the column's type, with a factor of two to spare. */
    double precision() {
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
        String addend = column.isFloat() ? "round(" + stored() + " * 1e" + (FLOAT_PLACES - decimals) + ")" : stored();
        return "CASE WHEN abs(" + stored() + ") < " + NOT_A_NUMBER + " THEN " + addend + " END";
    }

    private String exact(String total) {
        // A float holds every whole number up to 9e15. Beyond it, the cast keeps the 15 digits that mean something.
        String whole = column.isFloat()
                ? "CASE WHEN abs(%1$s) < 9e15 THEN (%1$s)::bigint::numeric ELSE (%1$s)::numeric END".formatted(total)
                : total;
        BigDecimal unit = BigDecimal.ONE.movePointLeft(column.isFloat() ? FLOAT_PLACES : decimals);
        return "coalesce(" + whole + ", 0) * " + unit.toPlainString();
    }
}
