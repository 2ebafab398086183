-- Closing and reopening a month, which requests do, and finance's other actions on months.

-- Closes and reopenings take turns among themselves. Nothing that appends an entry takes this lock.
CREATE OR REPLACE FUNCTION await_other_closes() RETURNS void
LANGUAGE sql SET search_path = plumbline, pg_temp AS $$ SELECT lock_at_read_committed(7401, 0) $$;

-- The next three functions read apart from the INSERTs that store their rows, because an INSERT never runs in parallel.

-- These days' unreported entries, in whatever order they are read. The limit keeps a part far below PostgreSQL's 1 GB
-- for one value.
CREATE OR REPLACE FUNCTION parts_of_days(p_days date[], p_limit int)
RETURNS TABLE (day date, part bigint, entries bigint, digest bytea, ids text[])
LANGUAGE plpgsql STABLE PARALLEL SAFE COST 1000000 SET search_path = plumbline, pg_temp SET work_mem = '128MB' SET jit = off
    SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_indexscan = off SET enable_sort = off
    SET max_parallel_workers_per_gather = 0 AS $$
BEGIN
    FOREACH day IN ARRAY p_days LOOP
        -- Most days fit into one part, and numbering their rows would add a third to the time.
        SELECT 0, count(*), part_digest(string_agg(digested(e), chr(30))), array_agg(id) INTO part, entries, digest, ids
        FROM (SELECT * FROM unreported_on(parts_of_days.day) LIMIT p_limit + 1) e;
        IF entries > p_limit THEN
            RETURN QUERY SELECT parts_of_days.day, before / p_limit, count(*), part_digest(string_agg(text, chr(30))), array_agg(id)
            FROM (SELECT *, row_number() OVER (ROWS CURRENT ROW) - 1 AS before
                  FROM (SELECT id, digested(e) AS text FROM unreported_on(parts_of_days.day) e OFFSET 0) texts) numbered
            GROUP BY 2;
        ELSIF entries > 0 THEN
            RETURN NEXT;
        END IF;
    END LOOP;
END $$;

-- Sharing out one day's rows instead of whole days would leave its digest to one process.
CREATE OR REPLACE FUNCTION parts_to_report(p_days date[], p_limit int DEFAULT 200000)
RETURNS TABLE (day date, part bigint, entries bigint, digest bytea, ids text[])
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp SET work_mem = '128MB' SET jit = off
    SET parallel_setup_cost = 0 SET parallel_tuple_cost = 0 AS $$
DECLARE
    v_even date[] := every_other_day(p_days, 0);
    v_odd date[] := every_other_day(p_days, 1);
BEGIN
    RETURN QUERY SELECT * FROM parts_of_days(v_even, p_limit) UNION ALL SELECT * FROM parts_of_days(v_odd, p_limit);
END $$;

-- What a close of an open month would report, by account, given the closed days that have unreported entries.
CREATE OR REPLACE FUNCTION sums_to_report(p_month date, p_late_days date[])
RETURNS TABLE (month date, account_id text, kind entry_kind, model text, entries bigint, amount numeric)
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp SET work_mem = '128MB' SET jit = off
    SET plan_cache_mode = force_custom_plan SET enable_seqscan = off SET enable_indexscan = off SET enable_sort = off
    SET parallel_tuple_cost = 0 AS $$
#variable_conflict use_column
BEGIN
    RETURN QUERY SELECT p_month, account_id, kind, model, count(*), sum(amount) FROM ledger_entry
                 WHERE day >= p_month AND day < month_after(p_month) GROUP BY 2, 3, 4;
    RETURN QUERY SELECT month_of(day), account_id, kind, model, count(*), sum(amount)
                 FROM unnest(p_late_days) late, LATERAL (SELECT * FROM unreported_on(late) OFFSET 0) e GROUP BY 1, 2, 3, 4;
END $$;

-- Stores all that a close will report, as pending, and returns the digest of its totals.
CREATE OR REPLACE FUNCTION freeze_month(p_close bigint, p_month date) RETURNS numeric
LANGUAGE plpgsql SET search_path = plumbline, pg_temp SET work_mem = '128MB' SET jit = off AS $$
DECLARE
    v_follows bigint := latest_close();
    v_late_days date[] := ARRAY(SELECT day FROM closed_days() WHERE entries <> reported);
BEGIN
    INSERT INTO close_part SELECT p_close, * FROM parts_to_report(
        v_late_days || ARRAY(SELECT p_month + n FROM generate_series(0, month_after(p_month) - p_month - 1) n));
    INSERT INTO month_close VALUES (p_close, p_month, 'pending', v_follows, close_digest(p_close));

    WITH sums AS MATERIALIZED (SELECT * FROM sums_to_report(p_month, v_late_days)),
    lines AS (
        INSERT INTO close_line
        SELECT p_close, month, currency, kind, coalesce(tenant, ''), model, sum(entries),
               coalesce(sum(amount) FILTER (WHERE NOT internal), 0), coalesce(sum(amount) FILTER (WHERE internal), 0)
        FROM sums JOIN account a ON a.id = account_id GROUP BY 2, 3, 4, 5, 6)
    INSERT INTO close_wallet
    SELECT p_close, a.id, a.currency, coalesce(a.tenant, ''), a.internal, coalesce(before.internal, a.internal),
           coalesce(before.closing, 0), coalesce(moved.usage, 0), coalesce(before.closing, 0) - coalesce(moved.amount, 0)
    FROM (SELECT account_id, sum(amount) AS amount, sum(amount) FILTER (WHERE kind = 'usage') AS usage FROM sums GROUP BY 1) moved
    FULL JOIN (SELECT * FROM close_wallet WHERE close_id = v_follows AND closing <> 0) before USING (account_id)
    JOIN account a ON a.id = account_id;

    -- The sums were read after the ids. Entries are only ever added, so if they count as many, they are of the same ones.
    IF (SELECT sum(entries) FROM close_line WHERE close_id = p_close)
            IS DISTINCT FROM (SELECT sum(entries) FROM close_part WHERE close_id = p_close) THEN
        PERFORM refuse('Entries arrived while the totals were being saved, so nothing was done. Look at them again.');
    END IF;
    RETURN (SELECT coalesce(sum(digest), 0) FROM (
        SELECT total_digest(month, currency, kind, sum(entries), sum(customers), sum(internal)) AS digest
        FROM close_line WHERE close_id = p_close GROUP BY month, currency, kind) totals);
END $$;

-- Carries out a close or a reopening, and returns its effect in words.
CREATE OR REPLACE FUNCTION apply_month_request(r request) RETURNS text
LANGUAGE plpgsql SET search_path = plumbline, pg_temp AS $$
DECLARE
    c month_close;
BEGIN
    IF r.kind = 'reopen' THEN
        UPDATE month_close SET status = 'reopened', reopened_by = r.id WHERE id = (r.terms ->> 'close')::bigint RETURNING * INTO STRICT c;
        RETURN format('Reopened. The close of request %s stays on record', c.id);
    END IF;
    UPDATE month_close SET status = 'closed', codes = (SELECT coalesce(jsonb_object_agg(purpose, code), '{}') FROM account_code)
    WHERE id = r.id RETURNING * INTO STRICT c;
    RETURN (SELECT format('Closed with %s %s, digest %s', n, CASE WHEN n = 1 THEN 'entry' ELSE 'entries' END, c.digest)
            FROM (SELECT coalesce(sum(entries), 0) AS n FROM close_part WHERE close_id = c.id) reported);
END $$;

-- For a request that was rejected.
CREATE OR REPLACE FUNCTION discard_close(p_close bigint) RETURNS void
LANGUAGE sql SET search_path = plumbline, pg_temp AS $$
    DELETE FROM close_line WHERE close_id = p_close;
    DELETE FROM close_wallet WHERE close_id = p_close;
    DELETE FROM month_close WHERE id = p_close;
$$;

-- p_entries is how many entries the month had when the person looked, so that any that came since stay unseen.
CREATE OR REPLACE FUNCTION see_late_entries(p_month date, p_entries bigint, p_reason text) RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
DECLARE
    v_entries bigint;
    v_seen bigint;
BEGIN
    PERFORM await_other_closes();
    SELECT sum(entries), greatest(sum(reported), (SELECT entries FROM late_seen WHERE month = p_month)) INTO v_entries, v_seen
    FROM closed_days(p_month);
    IF p_month <> month_of(p_month) THEN
        PERFORM refuse('Name a month by its first day.');
    ELSIF p_entries > v_entries THEN
        PERFORM refuse(format('%s has only %s entries.', month_name(p_month), v_entries));
    ELSIF (p_entries > v_seen AND v_entries > v_seen) IS NOT TRUE THEN
        PERFORM refuse(format('%s has no late entries that nobody has seen.', month_name(p_month)));
    END IF;
    INSERT INTO late_seen VALUES (p_month, p_entries) ON CONFLICT (month) DO UPDATE SET entries = excluded.entries;
    RETURN audit('see_late', month_name(p_month), p_reason,
        format('%s late %s seen', p_entries - v_seen, CASE WHEN p_entries - v_seen = 1 THEN 'entry' ELSE 'entries' END));
END $$;

-- Why an account code cannot be set; NULL if it can. An empty code removes it.
CREATE OR REPLACE FUNCTION obstacle_to_code(p_purpose text, p_code text) RETURNS text
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp AS $$
    SELECT CASE
        WHEN (p_purpose = 'rounding' OR regexp_replace(p_purpose, '^internal\.', '')
                = ANY ('wallets'::text || enum_range(NULL::entry_kind)::text[])) IS NOT TRUE
            THEN format('The journal has no line %s. Its lines are wallets, %s, each of those with internal. before it, and rounding.',
                        p_purpose, array_to_string(enum_range(NULL::entry_kind), ', '))
        WHEN p_code IS NULL OR length(p_code) > 60 OR p_code ~ '[[:cntrl:]]|^[[:space:][:punct:]]'
            THEN format('The code for %s must be one line of up to 60 characters that starts with a letter or a digit.', p_purpose) END
$$;

-- Takes an object such as {"usage": "4000"}, and leaves the other codes as they are.
CREATE OR REPLACE FUNCTION set_account_codes(p_codes jsonb, p_reason text) RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
DECLARE
    v_effect text;
BEGIN
    PERFORM await_other_closes();
    PERFORM refuse(why) FROM jsonb_each_text(p_codes), obstacle_to_code(key, value) why WHERE why IS NOT NULL;
    SELECT string_agg(format('%s: %s to %s', key, coalesce(code, 'none'), coalesce(nullif(value, ''), 'none')), '; ' ORDER BY key)
    INTO v_effect FROM jsonb_each_text(p_codes) LEFT JOIN account_code ON purpose = key WHERE value <> coalesce(code, '');
    IF v_effect IS NULL THEN
        PERFORM refuse('The journal has these codes already.');
    END IF;
    DELETE FROM account_code WHERE p_codes ? purpose;
    INSERT INTO account_code SELECT key, value FROM jsonb_each_text(p_codes) WHERE value <> '';
    RETURN audit('account_codes', 'Journal', p_reason, v_effect);
END $$;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT EXECUTE ON FUNCTION see_late_entries, obstacle_to_code, set_account_codes TO plumbline_finance, plumbline_admin;
