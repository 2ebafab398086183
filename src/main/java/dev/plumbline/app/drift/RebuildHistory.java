package dev.plumbline.app.drift;

import dev.plumbline.app.audit.UseCase;
import dev.plumbline.app.tables.Keyset;
import dev.plumbline.app.tables.Rows;
import dev.plumbline.db.Database;
import dev.plumbline.db.Problem;
import dev.plumbline.internal.Sql;
import dev.plumbline.ledger.DayRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Past rebuilds, manual and scheduled, down to each cell. */
public record RebuildHistory(Database database) implements UseCase {

    private static final Sql RUNS = Sql.file(RebuildHistory.class, "runs");
    private static final Sql CELLS = Sql.file(RebuildHistory.class, "cells");

    public Rebuild get(long id) {
        return database.read(handle -> RUNS.and("id = :id", "id", id)
                .map(handle, Rebuild.class)
                .findOne()
                .orElseThrow(() -> Problem.badInput("There is no rebuild " + id + ".")));
    }

    /**
     * The rebuilds whose window meets the period, newest first.
     *
     * @param routineToo whether to list scheduled runs that finished with nothing to repair
     */
    public Rows<Rebuild> list(DayRange period, boolean routineToo) {
        return new Keyset<>(
                        database,
                        RUNS.and("to_day >= :from", "from", period.from())
                                .and("from_day <= :to", "to", period.to())
                                .and("""
 (:routine OR NOT scheduled OR cells_corrected > 0 OR status <> 'finished'
  OR EXISTS (SELECT FROM plumbline.rebuild_cell WHERE rebuild_id = r.id AND repair_amount IS NOT NULL))""", "routine", routineToo),
                        List.of(new Keyset.Key("id", "bigint")),
                        true,
                        Rebuild.class)
                .sortable("startedAt", "started_at", "timestamptz")
                .sortable("actor", "actor", "text")
                .sortable("cellsCorrected", "cells_changed", "bigint");
    }

    public Rows<RebuiltCell> cells(long rebuildId) {
        return cells(CELLS.and("rebuild_id = :id", "id", rebuildId));
    }

    /** What one rebuild did to one account. */
    public Rows<RebuiltCell> cells(long rebuildId, String accountId) {
        return cells(CELLS.and("rebuild_id = :id", "id", rebuildId).and("account_id = :account", "account", accountId));
    }

    /** Every cell of the period that a rebuild repaired. A scheduled run's routine deliveries are left out. */
    Rows<RebuiltCell> repairs(DayRange period, @Nullable String accountId) {
        return cells(
                CELLS.and("account_id = :account", "account", accountId)
                        .and("day >= :from", "from", period.from())
                        .and("day <= :to", "to", period.to())
                        .then(
                                "AND (corrected OR repair_amount IS NOT NULL OR rebuild_id IN (SELECT id FROM plumbline.rebuild WHERE NOT scheduled))"));
    }

    /** Cells corrected by all rebuilds, scheduled or manual, since the beginning. */
    public long cellsCorrected(boolean scheduled) {
        return database.read(
                Sql.of("SELECT coalesce(sum(cells_corrected), 0) FROM plumbline.rebuild WHERE scheduled = :scheduled")
                        .with("scheduled", scheduled)::number);
    }

    private Rows<RebuiltCell> cells(Sql query) {
        return new Keyset<>(
                        database,
                        query,
                        List.of(
                                new Keyset.Key("rebuild_id", "bigint"),
                                new Keyset.Key("day", "date"),
                                new Keyset.Key("account_id", "text"),
                                new Keyset.Key("projection", "plumbline.projection"),
                                new Keyset.Key("dimension", "text")),
                        false,
                        RebuiltCell.class)
                .sortable("accountName", "lower(account_name)", "text")
                .sortable("day", "day", "date")
                .sortable("before", "before_amount", "numeric")
                .sortable("after", "after_amount", "numeric")
                .sortable("change", "after_amount - before_amount", "numeric");
    }
}
