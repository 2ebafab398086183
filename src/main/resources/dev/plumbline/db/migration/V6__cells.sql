-- What functions pass to each other: the key of a summary cell, with the cell's measures or a change to them.
CREATE TYPE summary_cell AS (
    projection projection,
    day        date,
    account_id text COLLATE "C",
    dimension  text COLLATE "C",
    amount     numeric,
    entries    bigint,
    tokens     bigint
);

-- Functions whose name, arguments or result have changed. The repeatable migrations create their successors.
DROP FUNCTION IF EXISTS hold_death_gate, inbox_acquit, inbox_is_suspect, inbox_pick, inbox_take, inbox_fail, inbox_release,
    take_turn, additions, add_to_summary, end_acceptances, unsettled, compare, rebuild_open, cells_of, rebuild_account,
    rebuild_window, rebuild_apply, rebuild_stepped, rebuild_settle, accept_differences;
