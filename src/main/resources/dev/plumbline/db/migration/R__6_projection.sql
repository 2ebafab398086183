-- The daily summaries, and how a message adds to them. The type projection lists them. A new one also needs its
-- case in dimension_of(), its grouping set in ledger_cells() and its constant in Java; SummaryListTest checks all three.

CREATE OR REPLACE FUNCTION dimension_of(p_projection projection, p_model text, p_feature text, p_api_key text)
RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE p_projection
        WHEN 'account' THEN '' WHEN 'model' THEN p_model WHEN 'feature' THEN p_feature WHEN 'api_key' THEN p_api_key END
$$;

CREATE OR REPLACE FUNCTION group_of(p_projection projection) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE AS $$ SELECT 'daily_by_' || p_projection::text $$;

CREATE OR REPLACE FUNCTION new_cell(
    p_projection projection, p_day date, p_account text, p_dimension text,
    p_amount numeric DEFAULT NULL, p_entries bigint DEFAULT NULL, p_tokens bigint DEFAULT NULL) RETURNS summary_cell
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT (p_projection, p_day, p_account, p_dimension, p_amount, p_entries, p_tokens)::plumbline.summary_cell
$$;

-- What these messages add to these summaries, cell by cell. The amounts are the ledger's own, never a payload's.
CREATE OR REPLACE FUNCTION additions_to(p_projections projection[], p_keys text[]) RETURNS summary_cell[]
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp SET enable_seqscan = off SET jit = off AS $$
DECLARE
    v_ids text[] := ARRAY(SELECT entry_of(key) FROM unnest(p_keys) key);
    v_cells summary_cell[];
    v_found bigint;
BEGIN
    WITH used AS MATERIALIZED (
        SELECT day, account_id, model, feature, api_key, amount, tokens_of(e) AS tokens
        FROM ledger_entry e WHERE id = ANY (v_ids) AND kind = 'usage')
    SELECT array_agg(new_cell(p, day, account_id, dimension, amount, entries, tokens)), sum(entries)
    INTO v_cells, v_found
    FROM (SELECT p, day, account_id, dimension_of(p, model, feature, api_key) AS dimension,
                 sum(amount) AS amount, count(*) AS entries, sum(tokens)::bigint AS tokens
          FROM used, unnest(p_projections) p GROUP BY 1, 2, 3, 4) cells;
    IF coalesce(v_found, 0) <> cardinality(p_keys) * cardinality(p_projections) THEN
        RAISE 'The message names no usage entry of the ledger';
    END IF;
    RETURN v_cells;
END $$;

CREATE OR REPLACE FUNCTION additions(p_projection projection, p_keys text[]) RETURNS summary_cell[]
LANGUAGE sql STABLE AS $$ SELECT plumbline.additions_to(ARRAY[p_projection], p_keys) $$;

-- The only write to a summary: an addition, with the cells locked in sorted order. Returns the cells as they now are.
-- The setting tells written_directly() that this is no write from outside.
CREATE OR REPLACE FUNCTION add_to_summary(p_cells summary_cell[]) RETURNS SETOF summary_cell
LANGUAGE plpgsql SET search_path = plumbline, pg_temp AS $$
BEGIN
    PERFORM set_config('plumbline.adding', 'on', true);
    RETURN QUERY
    INSERT INTO daily_summary AS s (projection, day, account_id, dimension, amount, entries, tokens)
    SELECT * FROM unnest(p_cells) ORDER BY projection, day, account_id, dimension
    ON CONFLICT (day, account_id, dimension, projection) DO UPDATE
        SET amount = s.amount + excluded.amount, entries = s.entries + excluded.entries, tokens = s.tokens + excluded.tokens
    RETURNING s.projection, s.day, s.account_id, s.dimension, s.amount, s.entries, s.tokens;
    PERFORM set_config('plumbline.adding', '', true);
END $$;

-- An acceptance is of one difference, and must not silence a later one of the same size. So it ends with whatever can
-- correct its cell: a requeue, a rebuild's repair, or a write from outside.
CREATE OR REPLACE FUNCTION end_acceptances(p_cells summary_cell[]) RETURNS void
LANGUAGE plpgsql SET search_path = plumbline, pg_temp AS $$
BEGIN
    DELETE FROM accepted_difference WHERE ctid = ANY (ARRAY(
        SELECT a.ctid FROM (SELECT * FROM unnest(p_cells) ORDER BY day, account_id, projection, dimension) cell, LATERAL (
            SELECT ctid FROM accepted_difference
            WHERE (day, account_id, projection, dimension) = (cell.day, cell.account_id, cell.projection, cell.dimension)
            FOR UPDATE) a));
END $$;

-- From its first day of usage the ledger covers every account, so a cell with no entries is a difference there.
CREATE OR REPLACE FUNCTION ledger_covers(p_day date) RETURNS boolean
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp SET enable_seqscan = off SET jit = off AS $$
    SELECT coalesce(min(day) <= p_day, false) FROM ledger_entry WHERE kind = 'usage'
$$;

-- Coverage is judged at the time of the write, so no later entry can turn loaded figures into a difference.
CREATE OR REPLACE FUNCTION written_directly() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
BEGIN
    DELETE FROM accepted_difference
    WHERE (day, account_id, projection, dimension) IN ((OLD.day, OLD.account_id, OLD.projection, OLD.dimension),
                                                       (NEW.day, NEW.account_id, NEW.projection, NEW.dimension))
      AND OLD IS DISTINCT FROM NEW;
    IF TG_OP <> 'INSERT' AND NOT ledger_covers(OLD.day) THEN
        DELETE FROM loaded_summary
        WHERE (day, account_id, dimension, projection) = (OLD.day, OLD.account_id, OLD.dimension, OLD.projection);
    END IF;
    IF TG_OP <> 'DELETE' AND (NEW.amount, NEW.entries, NEW.tokens) <> (0, 0, 0) AND NOT ledger_covers(NEW.day) THEN
        INSERT INTO loaded_summary VALUES (NEW.*)
        ON CONFLICT (day, account_id, dimension, projection) DO UPDATE
            SET amount = excluded.amount, entries = excluded.entries, tokens = excluded.tokens;
    END IF;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER written_directly AFTER INSERT OR UPDATE OR DELETE ON daily_summary
    FOR EACH ROW WHEN (current_setting('plumbline.adding', true) IS DISTINCT FROM 'on') EXECUTE FUNCTION written_directly();

-- What the summaries need to know of their claims, since the inbox knows nothing of billing: which ones a consumer has
-- just taken, and which dead letters have been requeued.
CREATE OR REPLACE FUNCTION summary_claims_changed() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp SET jit = off AS $$
DECLARE
    v_group text;
    v_projection projection;
    v_keys text[];
BEGIN
    FOR v_projection, v_group IN
        SELECT p, group_of(p) FROM unnest(enum_range(NULL::projection)) p
        WHERE group_of(p) IN (SELECT DISTINCT consumer_group FROM is_now WHERE settled_by IS NULL AND state IN ('done', 'pending'))
    LOOP
        v_keys := ARRAY(SELECT message_key FROM is_now WHERE consumer_group = v_group AND state = 'done' AND settled_by IS NULL
                        INTERSECT SELECT message_key FROM was WHERE consumer_group = v_group AND state = 'pending');
        IF v_keys <> '{}' THEN
            INSERT INTO summary_claim VALUES (pg_current_xact_id(), v_group, v_keys);
        END IF;
    END LOOP;

    IF EXISTS (SELECT FROM was WHERE state IN ('dead', 'discarded')) AND EXISTS (SELECT FROM accepted_difference) THEN
        PERFORM end_acceptances(ARRAY(
            SELECT DISTINCT new_cell(p, e.day, e.account_id, dimension_of(p, e.model, e.feature, e.api_key))
            FROM (SELECT consumer_group, message_key FROM is_now WHERE state = 'pending'
                  INTERSECT SELECT consumer_group, message_key FROM was WHERE state IN ('dead', 'discarded')) requeued
            JOIN unnest(enum_range(NULL::projection)) p ON group_of(p) = requeued.consumer_group
            JOIN ledger_entry e ON e.id = entry_of(requeued.message_key)));
    END IF;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER summary_claims_changed AFTER UPDATE ON inbox REFERENCING OLD TABLE AS was NEW TABLE AS is_now
    FOR EACH STATEMENT EXECUTE FUNCTION summary_claims_changed();

-- The consumers' handler. It adds only what this transaction has claimed, and that once. The owner can write to the
-- tables anyway, and is let through so that the demo can stage its faulty inbox.
CREATE OR REPLACE FUNCTION project(p_projection projection, p_keys text[]) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp SET enable_seqscan = off SET jit = off AS $$
DECLARE
    v_unclaimed text;
BEGIN
    WITH used AS (
        DELETE FROM summary_claim WHERE claimed_in = pg_current_xact_id() AND consumer_group = group_of(p_projection)
        RETURNING message_keys)
    SELECT min(key) INTO v_unclaimed
    FROM (SELECT unnest(p_keys) COLLATE "C" EXCEPT ALL SELECT unnest(message_keys) FROM used) others (key);
    IF v_unclaimed IS NOT NULL THEN
        IF NOT pg_has_role(session_user, current_user, 'MEMBER') THEN
            PERFORM refuse(format('This transaction holds no claim of %s on %s.', group_of(p_projection), v_unclaimed));
        END IF;
        PERFORM end_acceptances(additions(p_projection, p_keys));
    END IF;
    PERFORM add_to_summary(additions(p_projection, p_keys));
END $$;

-- The summaries' groups that the relay may deliver to: those that are not paused, are retrying no message, and are not
-- behind. A summary that refuses or delays writes is soon one of the last two, and then holds up no other group.
CREATE OR REPLACE FUNCTION healthy_summary_groups() RETURNS text[]
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off AS $$
BEGIN
    RETURN ARRAY(
        SELECT g.name FROM unnest(enum_range(NULL::projection)) p JOIN consumer_group g ON g.name = group_of(p)
        WHERE NOT g.paused AND NOT EXISTS (
            SELECT FROM (VALUES ('alone'::claim_lane, 'infinity'), ('fresh', now() - interval '1 second')) l (lane, due_by),
            LATERAL (SELECT FROM inbox i
                     WHERE i.consumer_group = g.name AND i.lane = l.lane AND i.state = 'pending' AND i.due_at <= l.due_by
                     ORDER BY i.due_at LIMIT 1) waiting));
END $$;

-- Relays a batch, and delivers it to the healthy summaries in the same transaction, so that their claims are written
-- once, as done. It counts no attempts: after any failure the caller runs relay(), and the consumers find the cause.
CREATE OR REPLACE FUNCTION relay_and_deliver(p_limit int, OUT messages int, OUT deliveries int)
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp SET lock_timeout = '500ms' SET jit = off AS $$
DECLARE
    v_rows tid[] := lock_unrelayed(p_limit);
    v_claimed record;
    v_cells summary_cell[];
BEGIN
    messages := cardinality(v_rows);
    deliveries := 0;
    IF messages = 0 THEN
        RETURN;
    END IF;
    -- Summaries that have claimed the same messages, as all usually have, share one read of the entries.
    FOR v_claimed IN
        SELECT array_agg(p) AS projections, done_keys AS keys
        FROM relay_rows(v_rows, healthy_summary_groups()) JOIN unnest(enum_range(NULL::projection)) p ON group_of(p) = done_group
        GROUP BY done_keys
    LOOP
        v_cells := v_cells || additions_to(v_claimed.projections, v_claimed.keys);
        deliveries := deliveries + cardinality(v_claimed.projections) * cardinality(v_claimed.keys);
        PERFORM count_deliveries(ARRAY(SELECT group_of(p) FROM unnest(v_claimed.projections) p), cardinality(v_claimed.keys));
    END LOOP;
    IF deliveries > 0 THEN
        PERFORM add_to_summary(v_cells);
    END IF;
END $$;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT EXECUTE ON FUNCTION dimension_of, group_of, new_cell
    TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
GRANT EXECUTE ON FUNCTION project, relay_and_deliver TO plumbline_service;
