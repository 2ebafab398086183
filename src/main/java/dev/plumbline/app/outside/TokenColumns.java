package dev.plumbline.app.outside;

import java.util.Optional;

/** A table's token columns: input and output, one of them, their total, or none. */
record TokenColumns(Optional<SourceColumn> input, Optional<SourceColumn> output, Optional<SourceColumn> total) {
    static TokenColumns of(SourceTable table) {
        var tokens = new TokenColumns(
                table.optionalNumber("input_tokens"),
                table.optionalNumber("output_tokens"),
                table.optionalNumber("tokens"));
        if (tokens.total.isPresent() && (tokens.input.isPresent() || tokens.output.isPresent())) {
            throw table.section().mistake("tokens", "give “tokens”, or “input_tokens” and “output_tokens”, not both.");
        }
        return tokens;
    }

    boolean hasAny() {
        return hasInput() || hasOutput();
    }

    boolean countTheSameAs(TokenColumns other) {
        return hasAny() && hasInput() == other.hasInput() && hasOutput() == other.hasOutput();
    }

    /** A total that is not split is listed as input. */
    String inputValue() {
        return value(input.or(() -> total));
    }

    String outputValue() {
        return value(output);
    }

    String sum() {
        return "(" + sum(input.or(() -> total)) + " + " + sum(output) + ")";
    }

    static String sum(Optional<SourceColumn> count) {
        return count.map(column -> "coalesce(sum(" + column.sql() + "), 0)::bigint")
                .orElse("0::bigint");
    }

    private static String value(Optional<SourceColumn> count) {
        return count.map(column -> "coalesce(" + column.sql() + ", 0)::bigint").orElse("0::bigint");
    }

    private boolean hasInput() {
        return input.isPresent() || total.isPresent();
    }

    private boolean hasOutput() {
        return output.isPresent() || total.isPresent();
    }
}
