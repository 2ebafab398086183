package dev.plumbline.app.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.app.Session;
import dev.plumbline.app.Sessions;
import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.drift.DriftReport;
import dev.plumbline.app.drift.DriftTotal;
import dev.plumbline.app.health.SourceHealth;
import dev.plumbline.app.health.SourceReport;
import dev.plumbline.app.outside.SourceMapping;
import dev.plumbline.app.tables.WholeFile;
import dev.plumbline.app.workspace.Home;
import dev.plumbline.db.Database;
import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.DayRange;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Helps to write the first mapping of a database. It only reads there, and keeps no connection open. */
public record Mappings(Endpoint endpoint, Supplier<Home> home) implements UseCase {
    private static final int DAYS = 30;

    public record Proposal(Catalog catalog, Draft draft) {}

    public static Mappings of(Endpoint endpoint, Supplier<Home> home) {
        return new Mappings(endpoint, home);
    }

    public Proposal propose() {
        try (Database database = Database.open(endpoint.withDefault("targetServerType", "any"), Database.Use.CONSOLE)) {
            Catalog catalog = database.read(Catalog::read);
            var rows = new RowGuesses(database);
            List<Draft> drafts = rows.ledgerFilters(rows.complete(NameGuesses.of(catalog)));
            return new Proposal(catalog, drafts.size() == 1 ? drafts.get(0) : bestFit(drafts));
        }
    }

    /** The table in that role, with the columns whose names fit. It asks the database nothing. */
    public static Draft.Part guess(Role role, Catalog.Table table) {
        return NameGuesses.part(role, table);
    }

    /** The first of those that compare the most days, with the fewest differences. A filter that leaves no rows has none. */
    private Draft bestFit(List<Draft> drafts) {
        record Fit(Draft draft, long days, long differences) {}
        var fits = new ArrayList<Fit>();
        for (Draft draft : drafts) {
            try {
                DriftReport report =
                        tried(draft, session -> session.drift().scan(session.recent(DAYS, null), null, cell -> {}));
                fits.add(new Fit(
                        draft,
                        report.compared().map(DayRange::length).orElse(0L),
                        report.totals().stream()
                                .mapToLong(DriftTotal::alarmingCells)
                                .sum()));
            } catch (Problem unfit) {
                if (unfit.kind() != Problem.Kind.BAD_INPUT) {
                    throw unfit;
                }
                return drafts.get(0); // Its preview will say what is wrong with it.
            }
        }
        return Collections.min(
                        fits, Comparator.comparingLong((Fit fit) -> -fit.days()).thenComparingLong(Fit::differences))
                .draft();
    }

    /** What it finds in the latest 30 days. Fails with the reason if the draft is incomplete, or does not fit. */
    public SourceReport preview(Draft draft) {
        return tried(draft, session -> session.get(SourceHealth.class).all(session.recent(DAYS, null), soFar -> {}));
    }

    private <T> T tried(Draft draft, Function<Session, T> work) {
        draft.lack().ifPresent(what -> {
            throw Problem.badInput(what);
        });
        try (Session session = Sessions.trial(endpoint, SourceMapping.ofText(draft.text()), home)) {
            return work.apply(session);
        }
    }

    public static void save(Draft draft, Path file) {
        WholeFile.write(file, out -> out.write(draft.text().getBytes(UTF_8)));
    }
}
