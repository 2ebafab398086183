package dev.plumbline.torture;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the four summaries ought to hold, less what they do hold. Whatever is left over is a violation. */
final class Cells {

    static final List<String> TABLES =
            List.of("daily_by_account", "daily_by_model", "daily_by_feature", "daily_by_api_key");

    /** The three measures of a cell. */
    record Sum(BigDecimal amount, long entries, long tokens) {
        Sum plus(Sum other) {
            return new Sum(amount.add(other.amount), entries + other.entries, tokens + other.tokens);
        }

        Sum negated() {
            return new Sum(amount.negate(), -entries, -tokens);
        }

        boolean isZero() {
            return amount.signum() == 0 && entries == 0 && tokens == 0;
        }
    }

    private final Map<String, Sum> missing = new TreeMap<>();

    /** The labels are the model, the feature and the API key. */
    void expect(String day, String account, List<String> labels, List<String> exceptIn, Sum sum) {
        for (int i = 0; i < TABLES.size(); i++) {
            if (!exceptIn.contains(TABLES.get(i))) {
                add(TABLES.get(i), day, account, i == 0 ? "" : labels.get(i - 1), sum);
            }
        }
    }

    void find(String table, String day, String account, String dimension, Sum sum) {
        add(table, day, account, dimension, sum.negated());
    }

    private void add(String table, String day, String account, String dimension, Sum sum) {
        missing.merge(table + " " + day + " " + account + " [" + dimension + "]", sum, Sum::plus);
    }

    List<String> violations() {
        return missing.entrySet().stream()
                .filter(cell -> !cell.getValue().isZero())
                .map(cell -> cell.getKey() + " is off by " + cell.getValue().negated())
                .toList();
    }
}
