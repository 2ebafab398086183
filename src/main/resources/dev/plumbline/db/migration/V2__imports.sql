-- Imports become records, and their entries remember the rows that they came from.

CREATE TABLE import (
    id            bigint PRIMARY KEY,
    at            timestamptz NOT NULL DEFAULT now(),
    actor         text NOT NULL DEFAULT session_user,
    -- The transaction that may append entries in this import's name.
    open_in       xid8,
    undone_by     bigint REFERENCES audit_log DEFERRABLE INITIALLY DEFERRED,
    kinds         entry_kind[] NOT NULL DEFAULT '{}',

    -- The rest is what the importer says of its files. What it did to the ledger is in import_account.
    files         text[] NOT NULL,
    rows_read     bigint NOT NULL,
    -- The preset and options. NULL for an import by release 1.0.0, which kept none.
    mapping       text,
    -- What was said of rows that conflict with the ledger.
    choice        text NOT NULL DEFAULT '',
    -- The exports of two different providers never hold the same charge.
    provider      text,
    has_ids       boolean NOT NULL,
    -- The format says what a positive credit or refund means, so such a row is no mistake.
    signs_defined boolean NOT NULL DEFAULT false,
    -- The unit of time that each of its rows stands for, in this zone.
    time_unit     text NOT NULL
        CHECK (time_unit IN ('month', 'day', 'hour', 'minute', 'second', 'millisecond', 'microsecond')),
    zone          text NOT NULL DEFAULT 'UTC',
    -- The sum of its rows' text digests, and what was given for all rows.
    content       bigint,
    fixed_account text,
    fixed_time    text,
    -- Earlier imports that already held some of its rows.
    relies_on     bigint[] NOT NULL DEFAULT '{}'
);

CREATE TABLE import_account (
    import_id  bigint NOT NULL,
    account_id text COLLATE "C" NOT NULL,
    first_at   timestamptz NOT NULL,
    last_at    timestamptz NOT NULL,
    added      bigint NOT NULL,
    corrected  bigint NOT NULL,
    amount     numeric NOT NULL,
    kinds      entry_kind[] NOT NULL,
    PRIMARY KEY (import_id, account_id)
);

-- The same by currency, so that the list of imports reads a few rows for each.
CREATE TABLE import_total (
    import_id bigint NOT NULL REFERENCES import,
    currency  text COLLATE "C" NOT NULL,
    accounts  bigint NOT NULL,
    first_at  timestamptz NOT NULL,
    last_at   timestamptz NOT NULL,
    added     bigint NOT NULL,
    corrected bigint NOT NULL,
    amount    numeric NOT NULL,
    PRIMARY KEY (import_id, currency)
);

-- A later file's version of an entry. It is no ledger entry, because the figures may not have changed at all.
CREATE TABLE import_restatement (
    entry_id   text COLLATE "C" NOT NULL,
    import_id  bigint NOT NULL REFERENCES import,
    row_digest bigint,
    -- NULL where the file no longer has the row.
    amount     numeric CHECK (abs(amount) < 'Infinity'),
    PRIMARY KEY (entry_id, import_id)
);
CREATE INDEX import_restatement_by_import ON import_restatement (import_id);

ALTER TABLE ledger_entry
    ADD import_id   bigint,
    -- Of the row's meaning and its unused columns, and of its text alone, whatever the mapping.
    ADD row_digest  bigint,
    ADD text_digest bigint,
    -- The row's own id, where an entry that has been reversed holds that id already.
    ADD source_id   text COLLATE "C";

-- Release 1.0.0 wrote an import's audit row in the transaction of its entries, so they have the same time.
INSERT INTO import (id, at, actor, files, rows_read, has_ids, time_unit)
SELECT row_number() OVER (ORDER BY id), at, actor, ARRAY[subject], coalesce(substring(effect, '^\d+')::bigint, 0), true,
       'microsecond'
FROM audit_log WHERE action = 'import';

ALTER TABLE ledger_entry DISABLE TRIGGER USER;
UPDATE ledger_entry e SET import_id = i.id FROM import i WHERE e.recorded_at = i.at;
ALTER TABLE ledger_entry ENABLE TRIGGER USER;

-- An import's entries lie together, so an index of block ranges finds them, and costs next to nothing to write.
CREATE INDEX ledger_entry_by_import ON ledger_entry USING brin (import_id) WITH (autosummarize = on)
    WHERE import_id IS NOT NULL;
CREATE INDEX ledger_entry_by_source_id ON ledger_entry (source_id) WHERE source_id IS NOT NULL;

UPDATE import i SET has_ids = e.has_ids, kinds = e.kinds, time_unit = e.time_unit
FROM (SELECT import_id, bool_and(id !~ '^import-[0-9]+-[0-9a-f]{20}') AS has_ids, array_agg(DISTINCT kind) AS kinds,
             CASE WHEN bool_and(used_at = date_trunc('day', used_at, 'UTC')) THEN 'day'
                  WHEN bool_and(used_at = date_trunc('minute', used_at, 'UTC')) THEN 'minute'
                  WHEN bool_and(used_at = date_trunc('second', used_at, 'UTC')) THEN 'second'
                  WHEN bool_and(used_at = date_trunc('millisecond', used_at, 'UTC')) THEN 'millisecond'
                  ELSE 'microsecond' END AS time_unit
      FROM ledger_entry WHERE import_id IS NOT NULL GROUP BY 1) e
WHERE e.import_id = i.id;

INSERT INTO import_account
SELECT import_id, account_id, min(used_at), max(used_at), count(*) - count(corrects), count(corrects), sum(amount),
       array_agg(DISTINCT kind)
FROM ledger_entry WHERE import_id IS NOT NULL GROUP BY 1, 2;

INSERT INTO import_total
SELECT import_id, currency, count(*), min(first_at), max(last_at), sum(added), sum(corrected), sum(amount)
FROM import_account s JOIN account a ON a.id = s.account_id GROUP BY 1, 2;

INSERT INTO import_restatement (entry_id, import_id, amount)
SELECT * FROM (
    SELECT e.id, c.import_id, e.amount + sum(c.amount) OVER (PARTITION BY e.id ORDER BY c.recorded_at)
    FROM ledger_entry c JOIN ledger_entry e ON e.id = c.corrects) versions
WHERE import_id IS NOT NULL
ON CONFLICT DO NOTHING;

DROP FUNCTION IF EXISTS record_import;

GRANT SELECT ON import, import_account, import_total, import_restatement
    TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
GRANT INSERT ON import_restatement TO plumbline_service;
GRANT INSERT (import_id, row_digest, text_digest, source_id) ON ledger_entry TO plumbline_service;
