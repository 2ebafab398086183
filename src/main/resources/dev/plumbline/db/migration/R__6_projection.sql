-- The four daily summaries, and how they compare with the ledger.

CREATE OR REPLACE FUNCTION dimension_of(p_projection projection, p_model text, p_feature text, p_api_key text)
RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE p_projection
        WHEN 'account' THEN '' WHEN 'model' THEN p_model WHEN 'feature' THEN p_feature WHEN 'api_key' THEN p_api_key END
$$;

CREATE OR REPLACE FUNCTION group_of(p_projection projection) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE AS $$ SELECT 'daily_by_' || p_projection::text $$;

-- What these messages add to a projection, cell by cell. The amounts are the ledger's own, never a payload's.
CREATE OR REPLACE FUNCTION additions(p_projection projection, p_keys text[]) RETURNS daily_summary[]
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp SET enable_seqscan = off SET jit = off AS $$
DECLARE
    v_ids text[] := ARRAY(SELECT entry_of(key) FROM unnest(p_keys) key);
    v_cells daily_summary[];
    v_found bigint;
BEGIN
    SELECT array_agg((entries, tokens, day, p_projection, account_id, dimension, amount)::daily_summary), sum(entries)
    INTO v_cells, v_found
    FROM (SELECT day, account_id, dimension_of(p_projection, model, feature, api_key) AS dimension,
                 sum(amount) AS amount, count(*) AS entries, sum(input_tokens + output_tokens) AS tokens
          FROM ledger_entry WHERE id = ANY (v_ids) AND kind = 'usage' GROUP BY 1, 2, 3) cells;
    IF coalesce(v_found, 0) <> cardinality(p_keys) THEN
        RAISE 'The message names no usage entry of the ledger';
    END IF;
    RETURN v_cells;
END $$;

-- The only write to a summary: an addition, with the cells locked in sorted order. Returns the cells as they now are.
CREATE OR REPLACE FUNCTION add_to_summary(p_cells daily_summary[]) RETURNS SETOF daily_summary
LANGUAGE plpgsql SET search_path = plumbline, pg_temp AS $$
BEGIN
    RETURN QUERY
    INSERT INTO daily_summary AS s
    SELECT * FROM unnest(p_cells) ORDER BY projection, day, account_id, dimension
    ON CONFLICT (day, account_id, dimension, projection) DO UPDATE
        SET amount = s.amount + excluded.amount, entries = s.entries + excluded.entries, tokens = s.tokens + excluded.tokens
    RETURNING s.*;
END $$;

-- The consumers' handler.
CREATE OR REPLACE FUNCTION project(p_projection projection, p_keys text[]) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
BEGIN
    PERFORM add_to_summary(additions(p_projection, p_keys));
END $$;

-- The usage entries that a projection has not counted yet, and why: 'unrelayed', 'pending', 'dead' or 'discarded'.
CREATE OR REPLACE FUNCTION unsettled(p_from date, p_to date, p_account text)
RETURNS TABLE (projection projection, message_key text, standing text, day date, account_id text, dimension text,
               amount numeric, tokens bigint)
LANGUAGE sql STABLE AS $$
    SELECT p.projection, m.message_key, m.standing, e.day, e.account_id,
           plumbline.dimension_of(p.projection, e.model, e.feature, e.api_key), e.amount, e.input_tokens + e.output_tokens
    FROM (SELECT NULL AS consumer_group, message_key, 'unrelayed' AS standing FROM plumbline.outbox
          WHERE relayed_at IS NULL AND event_day BETWEEN p_from AND p_to
          UNION ALL
          SELECT consumer_group, message_key, 'pending' FROM plumbline.inbox
          WHERE state = 'pending' AND event_day BETWEEN p_from AND p_to
          UNION ALL
          SELECT consumer_group, message_key, state::text FROM plumbline.inbox
          WHERE state IN ('dead', 'discarded') AND settled_by IS NULL AND event_day BETWEEN p_from AND p_to) m
    -- OFFSET 0 keeps this a lookup per open message, whatever the statistics say of the queue.
    CROSS JOIN LATERAL (SELECT * FROM plumbline.ledger_entry WHERE id = plumbline.entry_of(m.message_key) OFFSET 0) e
    JOIN unnest('{account,model,feature,api_key}'::plumbline.projection[]) p (projection)
        ON m.consumer_group IS NULL OR m.consumer_group = plumbline.group_of(p.projection)
    WHERE e.kind = 'usage' AND (p_account IS NULL OR e.account_id = p_account)
$$;

-- The days of a window on which the ledger or a summary has anything, at one index probe per table and day.
CREATE OR REPLACE FUNCTION days_with_data(p_from date, p_to date) RETURNS date[]
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp SET enable_seqscan = off SET jit = off AS $$
    WITH RECURSIVE found (day) AS (
        SELECT p_from - 1
        UNION ALL
        SELECT least((SELECT min(e.day) FROM ledger_entry e WHERE e.day > found.day),
                     (SELECT min(s.day) FROM daily_summary s WHERE s.day > found.day))
        FROM found WHERE found.day < p_to)
    SELECT ARRAY(SELECT day FROM found WHERE day BETWEEN p_from AND p_to ORDER BY day)
$$;

-- Every term of the invariant, per cell, in the calling statement's snapshot:
--
--     summary = ledger - in flight - dead - discarded + error
--
-- p_days is ascending and leaves out no day with data. Cells that agree are returned for the account projection,
-- where totals are read from, and for the others only with p_agreeing.
CREATE OR REPLACE FUNCTION compare(p_days date[], p_account text, p_agreeing boolean)
RETURNS TABLE (
    projection projection, day date, account_id text, dimension text, differs boolean,
    ledger_amount numeric, ledger_entries bigint, ledger_tokens bigint,
    summary_amount numeric, summary_entries bigint, summary_tokens bigint,
    in_flight_amount numeric, in_flight_entries bigint, in_flight_tokens bigint,
    dead_amount numeric, dead_entries bigint, dead_tokens bigint,
    discarded_amount numeric, discarded_entries bigint, discarded_tokens bigint)
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp
SET plan_cache_mode = force_custom_plan SET work_mem = '64MB' SET enable_sort = off SET jit = off AS $$
#variable_conflict use_column
DECLARE
    v_from date := p_days[1];
    v_to date := p_days[cardinality(p_days)];
BEGIN
    RETURN QUERY
    WITH l AS (
        SELECT CASE WHEN model IS NOT NULL THEN 'model' WHEN feature IS NOT NULL THEN 'feature'
                    WHEN api_key IS NOT NULL THEN 'api_key' ELSE 'account'::projection END AS projection,
               day, account_id, coalesce(model, feature, api_key, '') AS dimension,
               sum(amount) AS amount, count(*) AS entries, sum(input_tokens + output_tokens)::bigint AS tokens
        FROM ledger_entry
        WHERE kind = 'usage'
          AND CASE WHEN p_account IS NULL THEN day BETWEEN v_from AND v_to
                   ELSE account_id = p_account AND used_at >= start_of(v_from) AND used_at < start_of(v_to + 1) END
        GROUP BY day, account_id, GROUPING SETS ((), (model), (feature), (api_key))),
    s AS (
        SELECT * FROM daily_summary WHERE day = ANY (p_days) AND (p_account IS NULL OR account_id = p_account)),
    u AS (
        SELECT projection, day, account_id, dimension,
               sum(amount) FILTER (WHERE standing IN ('unrelayed', 'pending')) AS in_flight_amount,
               count(*) FILTER (WHERE standing IN ('unrelayed', 'pending')) AS in_flight_entries,
               sum(tokens) FILTER (WHERE standing IN ('unrelayed', 'pending'))::bigint AS in_flight_tokens,
               sum(amount) FILTER (WHERE standing = 'dead') AS dead_amount,
               count(*) FILTER (WHERE standing = 'dead') AS dead_entries,
               sum(tokens) FILTER (WHERE standing = 'dead')::bigint AS dead_tokens,
               sum(amount) FILTER (WHERE standing = 'discarded') AS discarded_amount,
               count(*) FILTER (WHERE standing = 'discarded') AS discarded_entries,
               sum(tokens) FILTER (WHERE standing = 'discarded')::bigint AS discarded_tokens
        FROM unsettled(v_from, v_to, p_account) GROUP BY 1, 2, 3, 4),
    cells AS (
        SELECT projection, day, account_id, dimension,
               coalesce(l.entries, 0) <> coalesce(s.entries, 0) OR coalesce(l.tokens, 0) <> coalesce(s.tokens, 0)
                   OR coalesce(l.amount, 0) <> coalesce(s.amount, 0) OR u.day IS NOT NULL AS differs,
               coalesce(l.amount, 0), coalesce(l.entries, 0), coalesce(l.tokens, 0),
               coalesce(s.amount, 0), coalesce(s.entries, 0), coalesce(s.tokens, 0),
               coalesce(u.in_flight_amount, 0), coalesce(u.in_flight_entries, 0), coalesce(u.in_flight_tokens, 0),
               coalesce(u.dead_amount, 0), coalesce(u.dead_entries, 0), coalesce(u.dead_tokens, 0),
               coalesce(u.discarded_amount, 0), coalesce(u.discarded_entries, 0), coalesce(u.discarded_tokens, 0)
        FROM l FULL JOIN s USING (projection, day, account_id, dimension)
               FULL JOIN u USING (projection, day, account_id, dimension))
    SELECT * FROM cells WHERE differs OR p_agreeing OR projection = 'account';
END $$;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT EXECUTE ON FUNCTION dimension_of, group_of, unsettled, days_with_data, compare
    TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
GRANT EXECUTE ON FUNCTION project TO plumbline_service;
