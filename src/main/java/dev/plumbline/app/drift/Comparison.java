package dev.plumbline.app.drift;

import java.util.List;
import java.util.Map;

/**
 * Some days of a period, compared.
 *
 * @param ledger the usage of those days, by currency
 * @param differences the cells that differ, in every projection
 * @param progress the share of the period that is now done, from 0 to 1
 */
public record Comparison(Map<String, Measures> ledger, List<SummaryCell> differences, double progress) {}
