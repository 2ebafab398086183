-- How the summaries compare with the ledger.

-- The messages of these days that a group has not handled, and why: 'unrelayed', 'pending', 'dead' or 'discarded'.
CREATE OR REPLACE FUNCTION unhandled(p_from date, p_to date)
RETURNS TABLE (consumer_group text, message_key text, state text, event_day date)
LANGUAGE sql STABLE AS $$
    SELECT NULL, message_key, 'unrelayed', event_day FROM plumbline.outbox
    WHERE relayed_at IS NULL AND event_day BETWEEN p_from AND p_to
    UNION ALL
    SELECT consumer_group, message_key, 'pending', event_day FROM plumbline.inbox
    WHERE state = 'pending' AND event_day BETWEEN p_from AND p_to
    UNION ALL
    SELECT consumer_group, message_key, state::text, event_day FROM plumbline.inbox
    WHERE state IN ('dead', 'discarded') AND settled_by IS NULL AND event_day BETWEEN p_from AND p_to
$$;

-- The usage entries that a summary has not counted yet, and why.
CREATE OR REPLACE FUNCTION uncounted(p_from date, p_to date, p_account text)
RETURNS TABLE (projection projection, message_key text, state text, day date, account_id text, dimension text,
               amount numeric, tokens bigint)
LANGUAGE sql STABLE AS $$
    SELECT p.projection, m.message_key, m.state, e.day, e.account_id,
           plumbline.dimension_of(p.projection, e.model, e.feature, e.api_key), e.amount, e.tokens
    FROM plumbline.unhandled(p_from, p_to) m
    -- OFFSET 0 keeps this a lookup per open message, whatever the statistics say of the queue.
    CROSS JOIN LATERAL (
        SELECT l.*, plumbline.tokens_of(l) AS tokens FROM plumbline.ledger_entry l
        WHERE id = plumbline.entry_of(m.message_key) OFFSET 0) e
    JOIN unnest(enum_range(NULL::plumbline.projection)) p (projection)
        ON m.consumer_group IS NULL OR m.consumer_group = plumbline.group_of(p.projection)
    WHERE e.kind = 'usage' AND (p_account IS NULL OR e.account_id = p_account)
$$;

-- The days of a window on which the ledger or a summary has or had anything, at one index probe per table and day.
CREATE OR REPLACE FUNCTION days_with_data(p_from date, p_to date) RETURNS date[]
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp SET enable_seqscan = off SET jit = off AS $$
    WITH RECURSIVE found (day) AS (
        SELECT p_from - 1
        UNION ALL
        SELECT least((SELECT min(e.day) FROM ledger_entry e WHERE e.day > found.day),
                     (SELECT min(s.day) FROM daily_summary s WHERE s.day > found.day),
                     (SELECT min(l.day) FROM loaded_summary l WHERE l.day > found.day),
                     (SELECT min(r.day) FROM ledger_day r WHERE r.day > found.day))
        FROM found WHERE found.day < p_to)
    SELECT ARRAY(SELECT day FROM found WHERE day BETWEEN p_from AND p_to ORDER BY day)
$$;

-- Cuts each day into slices of up to 500 accounts, from low up to but not including high. Given no accounts, the ranges
-- together hold all of the day's data. A list has its range too, which bounds the work if the planner takes the day for
-- small and tests the list row by row. Nothing sorts between a text and that text with chr(1) after it.
CREATE OR REPLACE FUNCTION slices(p_days date[], p_accounts text[])
RETURNS TABLE (day date, low text, high text, accounts text[])
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp
SET enable_seqscan = off SET enable_indexscan = on SET jit = off AS $$
DECLARE
    v_day date;
    v_cuts text[];
    v_last text;
BEGIN
    IF p_accounts IS NOT NULL THEN
        RETURN QUERY SELECT d, ids[1], ids[cardinality(ids)] || chr(1), ids FROM unnest(p_days) d, (
            SELECT array_agg(id ORDER BY nth) AS ids
            FROM (SELECT id, row_number() OVER (ORDER BY id COLLATE "C") - 1 AS nth FROM unnest(p_accounts) id) numbered
            GROUP BY nth / 500) lists;
        RETURN;
    END IF;
    FOREACH v_day IN ARRAY p_days LOOP
        v_cuts := ARRAY(
            SELECT account_id FROM (
                SELECT account_id, row_number() OVER (ORDER BY account_id) AS nth
                FROM daily_by_account s WHERE s.day = v_day) numbered
            WHERE nth % 500 = 0 ORDER BY nth);
        v_last := greatest((SELECT max(account_id) FROM ledger_entry e WHERE e.day = v_day),
                           (SELECT max(account_id) FROM daily_summary s WHERE s.day = v_day));
        RETURN QUERY SELECT v_day, *, NULL::text[] FROM unnest(''::text || v_cuts, v_cuts || (v_last || chr(1)));
    END LOOP;
END $$;

-- The cells that a slice's entries add up to. Going account by account spares every row four hashes of its account.
-- It is inlined, and so planned with its caller's settings.
CREATE OR REPLACE FUNCTION ledger_cells(p_day date, p_low text, p_high text, p_accounts text[])
RETURNS TABLE (projection projection, account_id text, dimension text, amount numeric, entries bigint, tokens bigint)
LANGUAGE sql STABLE AS $$
    SELECT cells.* FROM (
        SELECT unnest(p_accounts)
        UNION ALL
        SELECT DISTINCT account_id FROM plumbline.ledger_entry
        WHERE day = p_day AND account_id >= p_low AND account_id < p_high AND p_accounts IS NULL) accounts (a),
    LATERAL (
        SELECT CASE WHEN model IS NOT NULL THEN 'model' WHEN feature IS NOT NULL THEN 'feature'
                    WHEN api_key IS NOT NULL THEN 'api_key' ELSE 'account'::plumbline.projection END,
               a, coalesce(model, feature, api_key, ''), sum(amount), count(*), sum(plumbline.tokens_of(e))::bigint
        FROM plumbline.ledger_entry e WHERE day = p_day AND account_id = a AND kind = 'usage'
        GROUP BY GROUPING SETS ((), (model), (feature), (api_key)) HAVING count(*) > 0) cells
$$;

-- Every term of the invariant, per cell, in the calling statement's snapshot:
--
--     summary = ledger - in flight - dead - discarded + error
--
-- The gap is the difference that remains once everything in flight has arrived. A rebuild subtracts the error.
-- The summary is taken without its loaded part, and a cell that holds nothing else is left out.
-- p_days is ascending. p_accounts has no account twice, or is NULL for all. Cells that agree are returned for the account
-- summary, where totals are read from, and for the others only with p_agreeing.
--
-- It goes slice by slice, because a slice's hash tables fit the processor's cache and a day's do not. The settings
-- leave one plan, whatever the statistics say: index scans and hashing.
CREATE OR REPLACE FUNCTION compare(p_days date[], p_accounts text[], p_agreeing boolean)
RETURNS TABLE (
    projection projection, day date, account_id text, dimension text, differs boolean,
    ledger_amount numeric, ledger_entries bigint, ledger_tokens bigint,
    summary_amount numeric, summary_entries bigint, summary_tokens bigint,
    in_flight_amount numeric, in_flight_entries bigint, in_flight_tokens bigint,
    dead_amount numeric, dead_entries bigint, dead_tokens bigint,
    discarded_amount numeric, discarded_entries bigint, discarded_tokens bigint,
    gap_amount numeric, gap_entries bigint, gap_tokens bigint,
    error_amount numeric, error_entries bigint, error_tokens bigint)
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp
SET plan_cache_mode = force_generic_plan SET work_mem = '64MB' SET jit = off
SET enable_seqscan = off SET enable_indexscan = on SET enable_bitmapscan = off SET enable_sort = off SET enable_mergejoin = off
SET enable_memoize = off AS $$
#variable_conflict use_column
BEGIN
    RETURN QUERY
    WITH u AS MATERIALIZED (
        SELECT projection, day, account_id, dimension,
               sum(amount) FILTER (WHERE state IN ('unrelayed', 'pending')) AS in_flight_amount,
               count(*) FILTER (WHERE state IN ('unrelayed', 'pending')) AS in_flight_entries,
               sum(tokens) FILTER (WHERE state IN ('unrelayed', 'pending'))::bigint AS in_flight_tokens,
               sum(amount) FILTER (WHERE state = 'dead') AS dead_amount,
               count(*) FILTER (WHERE state = 'dead') AS dead_entries,
               sum(tokens) FILTER (WHERE state = 'dead')::bigint AS dead_tokens,
               sum(amount) FILTER (WHERE state = 'discarded') AS discarded_amount,
               count(*) FILTER (WHERE state = 'discarded') AS discarded_entries,
               sum(tokens) FILTER (WHERE state = 'discarded')::bigint AS discarded_tokens
        FROM uncounted(p_days[1], p_days[cardinality(p_days)], NULL)
        WHERE day = ANY (p_days) AND (p_accounts IS NULL OR account_id IN (SELECT unnest(p_accounts)))
        GROUP BY 1, 2, 3, 4),
    loaded AS MATERIALIZED (
        SELECT * FROM loaded_summary WHERE p_accounts IS NULL AND day = ANY (p_days)
        UNION ALL
        SELECT l.* FROM unnest(p_days) d, unnest(p_accounts) a,
            LATERAL (SELECT * FROM loaded_summary WHERE day = d AND account_id = a OFFSET 0) l),
    paired AS (
        SELECT slice.day, pair.*
        FROM slices(p_days, p_accounts) slice, LATERAL (
            SELECT * FROM ledger_cells(slice.day, slice.low, slice.high, slice.accounts)
                AS l (projection, account_id, dimension, l_amount, l_entries, l_tokens)
            FULL JOIN (
                SELECT projection, account_id, dimension, amount AS s_amount, entries AS s_entries, tokens AS s_tokens
                FROM daily_summary
                WHERE day = slice.day AND account_id >= slice.low AND account_id < slice.high AND p_accounts IS NULL
                UNION ALL
                SELECT projection, account_id, dimension, amount, entries, tokens FROM daily_summary
                WHERE day = slice.day AND account_id >= slice.low AND account_id < slice.high
                  AND account_id = ANY (slice.accounts) AND p_accounts IS NOT NULL) s
            USING (projection, account_id, dimension)
            -- Most cells go no further than this.
            WHERE l_entries IS DISTINCT FROM s_entries OR l_tokens <> s_tokens OR l_amount <> s_amount
               OR p_agreeing OR projection = 'account'
               OR account_id IN (SELECT DISTINCT account_id FROM u UNION ALL SELECT DISTINCT account_id FROM loaded)
            OFFSET 0) pair),
    net AS (
        SELECT projection, day, account_id, dimension, l_amount, l_entries, l_tokens,
               coalesce(s_amount, 0) - coalesce(loaded.amount, 0) AS s_amount,
               coalesce(s_entries, 0) - coalesce(loaded.entries, 0) AS s_entries,
               coalesce(s_tokens, 0) - coalesce(loaded.tokens, 0) AS s_tokens
        FROM paired FULL JOIN loaded USING (projection, day, account_id, dimension)
        WHERE loaded.day IS NULL OR l_entries IS NOT NULL
           OR (s_amount, s_entries, s_tokens) IS DISTINCT FROM (loaded.amount, loaded.entries, loaded.tokens)),
    cells AS (
        SELECT projection, day, account_id, dimension,
               coalesce(l_entries, 0) <> coalesce(s_entries, 0) OR coalesce(l_tokens, 0) <> coalesce(s_tokens, 0)
                   OR coalesce(l_amount, 0) <> coalesce(s_amount, 0) OR u.day IS NOT NULL AS differs,
               coalesce(l_amount, 0) AS l_amount, coalesce(l_entries, 0) AS l_entries, coalesce(l_tokens, 0) AS l_tokens,
               coalesce(s_amount, 0) AS s_amount, coalesce(s_entries, 0) AS s_entries, coalesce(s_tokens, 0) AS s_tokens,
               coalesce(u.in_flight_amount, 0) AS in_flight_amount, coalesce(u.in_flight_entries, 0) AS in_flight_entries,
               coalesce(u.in_flight_tokens, 0) AS in_flight_tokens,
               coalesce(u.dead_amount, 0) AS dead_amount, coalesce(u.dead_entries, 0) AS dead_entries,
               coalesce(u.dead_tokens, 0) AS dead_tokens,
               coalesce(u.discarded_amount, 0) AS discarded_amount, coalesce(u.discarded_entries, 0) AS discarded_entries,
               coalesce(u.discarded_tokens, 0) AS discarded_tokens
        FROM net FULL JOIN u USING (projection, day, account_id, dimension))
    SELECT cells.*, gap.*, gap.amount + dead_amount + discarded_amount, gap.entries + dead_entries + discarded_entries,
           gap.tokens + dead_tokens + discarded_tokens
    FROM cells, LATERAL (
        SELECT s_amount - l_amount + in_flight_amount AS amount, s_entries - l_entries + in_flight_entries AS entries,
               s_tokens - l_tokens + in_flight_tokens AS tokens) gap
    WHERE differs OR p_agreeing OR projection = 'account';
END $$;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT EXECUTE ON FUNCTION unhandled, uncounted, days_with_data, slices, ledger_cells, compare
    TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
