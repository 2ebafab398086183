package dev.plumbline.app.outside;

import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import dev.plumbline.ledger.Dimension;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** A mapping that has been checked against a database. */
record CheckedMapping(
        String currency, Side ledger, SourceColumn entryId, List<SummaryTable> summaries, Optional<Names> names) {
    /** A table that gives accounts their names. */
    record Names(SourceTable table, SourceColumn id, Optional<SourceColumn> name, Optional<SourceColumn> email) {}

    static CheckedMapping of(Handle handle, SourceMapping mapping) {
        MappingSection top = mapping.top();
        String currency = top.text("currency");
        if (!currency.matches("[A-Z]{3}")) {
            throw top.mistake("currency", "“currency” must be a code of three capitals, such as USD.");
        }
        SourceTable table = SourceTable.of(handle, mapping.ledger());
        Side ledger = Side.of(
                table,
                TimeColumn.ofLedger(table, TimeColumn.zone(top, "day_zone")),
                top.oneOf("no_account", "compare", "skip").equals("skip"));
        SourceColumn entryId = table.column("id");
        checkTimes(handle, ledger);
        Optional<Names> names = mapping.accounts()
                .flatMap(section -> SourceTable.find(handle, section))
                .map(found -> new Names(found, found.column("id"), found.optional("name"), found.optional("email")));
        return new CheckedMapping(currency, ledger, entryId, summaries(handle, mapping, ledger), names);
    }

    private static List<SummaryTable> summaries(Handle handle, SourceMapping mapping, Side ledger) {
        var summaries = new ArrayList<SummaryTable>();
        var taken = new HashSet<String>();
        for (MappingSection section : mapping.summaries()) {
            SummaryTable summary = SummaryTable.of(SourceTable.of(handle, section), ledger);
            Dimension dimension = summary.definition().dimension();
            if (summaries.isEmpty() && dimension != Dimension.NONE) {
                throw section.mistake(
                        Side.setting(dimension),
                        "the first summary must be by account alone. List this table once more before it, without “"
                                + Side.setting(dimension) + "”.");
            }
            if (!taken.add(summary.definition().name())) {
                throw section.mistake(
                        "name",
                        "another summary is called “" + summary.definition().name() + "”. Give this one a “name”.");
            }
            checkDays(handle, summary.side());
            summaries.add(summary);
        }
        return List.copyOf(summaries);
    }

    /** Milliseconds taken for seconds would put the whole ledger outside every period, and so show no drift. */
    private static void checkTimes(Handle handle, Side ledger) {
        TimeColumn times = ledger.times();
        String beyond = times.column().sql() + " >= " + times.startOf(DayRange.ALL_TIME.to());
        sample(handle, ledger, beyond)
                .filter(found -> found.equals("true") && ledger.days(handle).isEmpty())
                .ifPresent(found -> {
                    throw ledger.table()
                            .section()
                            .mistake(
                                    "time",
                                    times.column().sql()
                                            + " holds times after the year 2999. If it counts milliseconds, add"
                                            + " “time_unit: milliseconds”.");
                });
    }

    /** Days in another notation would fall outside every period, and the summary would seem empty. */
    private static void checkDays(Handle handle, Side summary) {
        SourceColumn day = summary.times().column();
        if (day.isText()) {
            sample(handle, summary, day.sql())
                    .filter(text -> !text.matches("\\d{4}-\\d\\d-\\d\\d.*")
                            && summary.days(handle).isEmpty())
                    .ifPresent(text -> {
                        throw summary.table()
                                .section()
                                .mistake("day", day.sql() + " holds “" + text + "”, and days must be YYYY-MM-DD.");
                    });
        }
    }

    private static Optional<String> sample(Handle handle, Side side, String expression) {
        return Sql.of("SELECT (" + expression + ")::text FROM " + side.table().sql() + " WHERE "
                        + side.times().column().key() + " <> '' LIMIT 1")
                .texts(handle)
                .stream()
                .findFirst();
    }

    /** The summary by account alone. */
    SummaryTable accountSummary() {
        return summaries.get(0);
    }

    /** Whether a day can be read without reading the others. */
    boolean indexedByTime() {
        return ledger.times().column().indexed()
                && summaries.stream()
                        .allMatch(summary -> summary.side().times().column().indexed());
    }
}
