package dev.plumbline.app.drift;

import dev.plumbline.ledger.Summary;
import java.util.List;
import java.util.Map;

/**
 * Some days of a period, compared.
 *
 * @param ledger the usage of those days, by currency
 * @param leftOut the part of that usage from before a summary starts. Only an outside source has any
 * @param differences the cells that differ, in every summary
 * @param progress the share of the period that is now done, from 0 to 1
 */
public record Comparison(
        Map<String, Measures> ledger,
        Map<Summary, Map<String, Measures>> leftOut,
        List<SummaryCell> differences,
        double progress) {
    Comparison at(double share) {
        return new Comparison(ledger, leftOut, differences, share);
    }
}
