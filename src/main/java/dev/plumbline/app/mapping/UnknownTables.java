package dev.plumbline.app.mapping;

import dev.plumbline.db.Endpoint;
import dev.plumbline.db.Problem;
import dev.plumbline.ledger.Kind;

/** A database has tables, and they are neither Plumbline's nor those of a built-in mapping. */
public final class UnknownTables extends Problem {
    private final transient Endpoint endpoint;

    public UnknownTables(Endpoint endpoint) {
        super(
                Kind.SCHEMA,
                "This database has no Plumbline schema. To read the tables that it has, give --source: a built-in mapping such as pg-boss, or a file, which `plumbline mapping` proposes. To keep a ledger here instead, run `plumbline migrate`.");
        this.endpoint = endpoint;
    }

    public Endpoint endpoint() {
        return endpoint;
    }
}
