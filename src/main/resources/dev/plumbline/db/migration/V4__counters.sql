-- Producers share no row: a budget counter is the sum of its parts, and one transaction at a time writes to a slot.

ALTER TABLE budget_counter RENAME TO budget_counter_part;
ALTER TABLE budget_counter_part
    ADD slot bigint NOT NULL DEFAULT 0,
    DROP CONSTRAINT budget_counter_pkey,
    ADD PRIMARY KEY (account_id, month, slot);

-- Under the table's former name, so that a service which is still on release 1.0.0 checks its caps exactly.
CREATE VIEW budget_counter AS
SELECT account_id, month, sum(spent) AS spent FROM budget_counter_part GROUP BY account_id, month;
GRANT SELECT ON budget_counter TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;

-- The messages that an open transaction has claimed for a summary, and not yet added to it.
CREATE UNLOGGED TABLE summary_claim (
    claimed_in     xid8 NOT NULL,
    consumer_group text COLLATE "C" NOT NULL,
    message_keys   text[] COLLATE "C" NOT NULL
);
ALTER TABLE summary_claim ALTER message_keys SET STORAGE EXTERNAL;
CREATE INDEX summary_claim_by_transaction ON summary_claim (claimed_in);

-- The part of each summary cell that was loaded before the ledger covered its day. It may be the only
-- record of that usage, so it is left out of comparisons and rebuilds. The test is that of ledger_covers().
CREATE TABLE loaded_summary (LIKE daily_summary, PRIMARY KEY (day, account_id, dimension, projection));
GRANT SELECT ON loaded_summary TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
INSERT INTO loaded_summary
SELECT * FROM daily_summary
WHERE day < (SELECT coalesce(min(day), 'infinity') FROM ledger_entry WHERE kind = 'usage')
  AND (amount, entries, tokens) <> (0, 0, 0);

ALTER TABLE rebuild
    -- All of its rows in rebuild_cell. cells_corrected counts those that held an unexplained difference.
    ADD cells_changed     bigint NOT NULL DEFAULT 0,
    -- Such a rebuild removes what is in loaded_summary, and nothing else.
    ADD removes_uncovered boolean NOT NULL DEFAULT false;
UPDATE rebuild r SET cells_changed = (SELECT count(*) FROM rebuild_cell WHERE rebuild_id = r.id);

-- The part of the change that would not have arrived by itself. NULL where the cell was only behind, or not covered.
ALTER TABLE rebuild_cell ADD repair_amount numeric;
UPDATE rebuild_cell SET repair_amount = amount_after - amount_before
WHERE corrected AND day >= (SELECT min(day) FROM ledger_entry WHERE kind = 'usage');

DROP FUNCTION IF EXISTS rebuild_open(date, date, text, text, boolean, daily_summary[]);
DROP FUNCTION IF EXISTS rebuild_apply(bigint, daily_summary[], boolean);
DROP FUNCTION IF EXISTS rebuild_stepped(bigint, bigint, bigint, text[]);
