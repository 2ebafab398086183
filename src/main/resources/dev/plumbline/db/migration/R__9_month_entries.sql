-- Which entries have been reported, and which are late. These functions only read.
--
-- Months close in order, so all months before the first open one count as closed, also an empty one that was skipped.

-- NULL until a month has been closed.
CREATE OR REPLACE FUNCTION first_open_month() RETURNS date
LANGUAGE sql STABLE AS $$ SELECT (max(month) + interval '1 month')::date FROM plumbline.month_close WHERE status = 'closed' $$;

CREATE OR REPLACE FUNCTION latest_close() RETURNS bigint
LANGUAGE sql STABLE AS $$ SELECT id FROM plumbline.month_close WHERE status = 'closed' ORDER BY month DESC LIMIT 1 $$;

CREATE OR REPLACE FUNCTION month_after(p_month date) RETURNS date
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$ SELECT (p_month + interval '1 month')::date $$;

CREATE OR REPLACE FUNCTION month_name(p_month date) RETURNS text
LANGUAGE sql STABLE AS $$ SELECT to_char(p_month::timestamp, 'FMMonth YYYY') $$;

-- Work on many days goes to two processes, which take every other day each.
CREATE OR REPLACE FUNCTION every_other_day(p_days date[], p_turn int) RETURNS date[]
LANGUAGE sql IMMUTABLE AS $$ SELECT ARRAY(SELECT d FROM unnest(p_days) WITH ORDINALITY given (d, n) WHERE n % 2 = p_turn) $$;

CREATE OR REPLACE FUNCTION count_days(p_days date[]) RETURNS TABLE (day date, entries bigint)
LANGUAGE sql STABLE PARALLEL SAFE COST 1000000 SET search_path = plumbline, pg_temp SET jit = off
    SET enable_seqscan = off SET enable_bitmapscan = off SET enable_indexscan = on SET max_parallel_workers_per_gather = 0 AS $$
    SELECT d, (SELECT count(*) FROM ledger_entry WHERE day = d) FROM unnest(p_days) d
$$;

-- How many entries each day has, from the index alone. p_before is the first day that is left out. Grouping the index
-- by day would take twice as long. PL/pgSQL lets the query run in parallel.
CREATE OR REPLACE FUNCTION entries_by_day(p_from date, p_before date) RETURNS TABLE (day date, entries bigint)
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp SET jit = off SET parallel_setup_cost = 0 SET parallel_tuple_cost = 0 AS $$
DECLARE
    v_days date[] := days_with_data(p_from, p_before - 1);
    v_even date[] := every_other_day(v_days, 0);
    v_odd date[] := every_other_day(v_days, 1);
BEGIN
    RETURN QUERY SELECT * FROM (SELECT * FROM count_days(v_even) UNION ALL SELECT * FROM count_days(v_odd)) c WHERE c.entries > 0;
END $$;

-- What makes a period's totals out of its usage: the move of internal accounts' usage to their side, and the other kinds.
CREATE OR REPLACE FUNCTION beside_usage(p_from date, p_to date)
RETURNS TABLE (month date, currency text, kind entry_kind, entries bigint, customers numeric, internal numeric)
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp SET enable_seqscan = off SET jit = off AS $$
    SELECT e.month, a.currency, 'usage'::entry_kind, 0, -e.amount, e.amount FROM account a, LATERAL (
        SELECT month_of(day) AS month, sum(amount) AS amount FROM ledger_entry
        WHERE account_id = a.id AND kind = 'usage' AND used_at >= start_of(p_from) AND used_at < start_of(p_to + 1) GROUP BY 1) e
    WHERE a.internal
    UNION ALL
    SELECT month_of(day), e.currency, kind, count(*), coalesce(sum(amount) FILTER (WHERE NOT internal), 0),
           coalesce(sum(amount) FILTER (WHERE internal), 0)
    FROM ledger_entry e JOIN account a ON a.id = e.account_id
    WHERE kind <> 'usage' AND day BETWEEN p_from AND p_to GROUP BY 1, 2, 3
$$;

-- Rows that add up to the totals of open months. A day's usage is the remembered one while its count of entries is.
CREATE OR REPLACE FUNCTION totals_so_far(p_from date, p_to date)
RETURNS TABLE (month date, currency text, kind entry_kind, entries bigint, customers numeric, internal numeric)
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp SET plan_cache_mode = force_custom_plan SET jit = off AS $$
#variable_conflict use_column
DECLARE
    v_same date[];
    v_changed date[];
BEGIN
    SELECT array_agg(day) FILTER (WHERE c.entries = r.entries), array_agg(day) FILTER (WHERE c.entries IS DISTINCT FROM r.entries)
    INTO v_same, v_changed FROM entries_by_day(p_from, p_to + 1) c LEFT JOIN ledger_day r USING (day);
    RETURN QUERY SELECT month_of(day), u.currency, 'usage'::entry_kind, u.entries, u.amount, 0::numeric
                 FROM ledger_day, unnest(usage) u WHERE day = ANY (v_same);
    RETURN QUERY SELECT month_of(day), currency, 'usage'::entry_kind, entries, amount, 0::numeric FROM (
        SELECT day, currency, count(*) AS entries, sum(amount) AS amount FROM ledger_entry
        WHERE day = ANY (v_changed) AND kind = 'usage' GROUP BY 1, 2) days;
    RETURN QUERY SELECT * FROM beside_usage(p_from, p_to);
END $$;

-- Each day of one closed month or all, with the entries that it has, those that any close reports, and those that its own
-- month's close reports. The ledger is append-only, so where the first two are equal, every entry has been reported.
CREATE OR REPLACE FUNCTION closed_days(p_month date DEFAULT NULL)
RETURNS TABLE (day date, entries bigint, reported bigint, on_time bigint)
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp AS $$
    SELECT day, coalesce(l.entries, 0), coalesce(r.entries, 0), coalesce(r.on_time, 0)
    FROM entries_by_day(coalesce(p_month, '-infinity'), least(month_after(p_month), coalesce(first_open_month(), '-infinity'))) l
    FULL JOIN (SELECT day, sum(entries)::bigint AS entries, sum(entries) FILTER (WHERE day >= month)::bigint AS on_time
               FROM close_part JOIN month_close c ON c.id = close_id WHERE status = 'closed'
                AND (p_month IS NULL OR month_of(day) = p_month) GROUP BY day) r USING (day)
$$;

-- The ids of a day's entries that the closes in force report.
CREATE OR REPLACE FUNCTION reported_ids(p_day date) RETURNS SETOF text
LANGUAGE sql STABLE ROWS 10 AS $$
    SELECT unnest(ids) FROM plumbline.close_part JOIN plumbline.month_close c ON c.id = close_id
    WHERE day = p_day AND status = 'closed'
$$;

-- The day's other entries. NOT IN is always hashed here; a join's plan would rest on a guess at the arrays' length.
CREATE OR REPLACE FUNCTION unreported_on(p_day date) RETURNS SETOF ledger_entry
LANGUAGE sql STABLE AS $$
    SELECT * FROM plumbline.ledger_entry WHERE day = p_day AND id NOT IN (SELECT * FROM plumbline.reported_ids(p_day))
$$;

-- The entries of one closed month or all that the next close will report as prior-period adjustments.
CREATE OR REPLACE FUNCTION unreported_late(p_month date DEFAULT NULL) RETURNS SETOF ledger_entry
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp SET work_mem = '128MB' SET jit = off AS $$
DECLARE
    v_day date;
BEGIN
    FOR v_day IN SELECT day FROM closed_days(p_month) WHERE entries <> reported LOOP
        RETURN QUERY SELECT * FROM unreported_on(v_day);
    END LOOP;
END $$;

-- The entries of one day that a close reports, as the ledger has them now.
CREATE OR REPLACE FUNCTION reported_on(p_close bigint, p_day date) RETURNS SETOF ledger_entry
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp SET work_mem = '128MB' SET enable_nestloop = off SET jit = off AS $$
    SELECT * FROM ledger_entry
    WHERE day = p_day AND id IN (SELECT unnest(ids) FROM close_part WHERE day = p_day AND close_id = p_close)
$$;

-- What a digest covers of an entry: all that it bills, and nothing of how or when it was recorded. The digests of
-- existing closes depend on this very text. Most entries leave the last columns empty, and skipping those saves time.
CREATE OR REPLACE FUNCTION digested(e ledger_entry) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT concat_ws(chr(31), e.id, e.account_id, e.model, e.feature, e.api_key, e.kind, e.currency, e.amount,
        (date_part('epoch', e.used_at) * 1e6::float8)::bigint, e.input_tokens, e.output_tokens,
        coalesce(e.input_price, 'NaN'), coalesce(e.output_price, 'NaN'),
        CASE WHEN e.cached_tokens | e.cache_write_tokens | e.reasoning_tokens <> 0
               OR num_nonnulls(e.corrects, e.cached_price, e.cache_write_price, e.reasoning_price, e.units) > 0
             THEN ROW(e.corrects, e.cached_tokens, e.cache_write_tokens, e.reasoning_tokens, e.cached_price,
                      e.cache_write_price, e.reasoning_price, e.units, e.unit_counts, e.unit_prices) END)
$$;

-- Of such texts in the order of a part's ids, with chr(30) between them.
CREATE OR REPLACE FUNCTION part_digest(p_texts text) RETURNS bytea
LANGUAGE sql STABLE PARALLEL SAFE AS $$ SELECT sha256(convert_to(p_texts, 'UTF8')) $$;

CREATE OR REPLACE FUNCTION close_digest(p_close bigint) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT encode(sha256(coalesce(string_agg(digest, '' ORDER BY day, part), '')), 'hex')
    FROM plumbline.close_part WHERE close_id = p_close
$$;

-- Summed over a close's totals by month, currency and kind, it tells whether they are still those of a preview.
CREATE OR REPLACE FUNCTION total_digest(
    p_month date, p_currency text, p_kind entry_kind, p_entries numeric, p_customers numeric, p_internal numeric) RETURNS numeric
LANGUAGE sql STABLE AS $$
    SELECT hashtextextended(concat_ws(' ', p_month - '1970-01-01', p_currency, p_kind, p_entries, trim_scale(p_customers),
                                      trim_scale(p_internal)), 0)
$$;

-- The earliest open month before this one that has anything to report, or NULL.
CREATE OR REPLACE FUNCTION month_to_close_before(p_month date) RETURNS date
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp SET enable_seqscan = off SET jit = off AS $$
    SELECT CASE WHEN first_open >= p_month THEN NULL
                WHEN EXISTS (SELECT FROM closed_days() WHERE entries > reported) THEN first_open
                ELSE (SELECT month_of(min(day)) FROM ledger_entry WHERE day >= coalesce(first_open, '-infinity') AND day < p_month) END
    FROM first_open_month() first_open
$$;

-- Why a month cannot be closed now, whatever its summaries say; NULL if it can.
CREATE OR REPLACE FUNCTION obstacle_to_close(p_month date) RETURNS text
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp AS $$
    SELECT CASE WHEN p_month < first_open_month() THEN format('%s is closed already.', month_name(p_month))
                WHEN now() < start_of(month_after(p_month)) THEN format('%s is not over yet (UTC).', month_name(p_month))
                ELSE (SELECT format('%s must be closed first.', month_name(earlier))
                      FROM month_to_close_before(p_month) earlier WHERE earlier IS NOT NULL) END
$$;

CREATE OR REPLACE FUNCTION obstacle_to_reopen(p_month date, p_close bigint) RETURNS text
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp AS $$
    SELECT CASE WHEN c.id IS NULL OR p_month > c.month THEN format('%s is not closed.', month_name(p_month))
                WHEN p_month < c.month THEN format('Only the latest closed month can be reopened, and that is %s.', month_name(c.month))
                WHEN p_close IS DISTINCT FROM c.id THEN format('%s has been reopened and closed again since.', month_name(p_month)) END
    FROM (SELECT) one LEFT JOIN month_close c ON c.id = latest_close()
$$;

-- Refuses the terms of a close or a reopening that cannot be asked for now, and puts the others in words.
CREATE OR REPLACE FUNCTION checked_month_terms(p_terms jsonb) RETURNS text
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp AS $$
DECLARE
    v_kind text := p_terms ->> 'kind';
    v_month date;
BEGIN
    IF (p_terms ->> 'month' ~ '^(19[7-9][0-9]|2[0-9]{3})-(0[1-9]|1[0-2])$') IS NOT TRUE THEN
        PERFORM refuse('Give a month from 1970 to 2999, such as 2026-09.');
    END IF;
    v_month := p_terms ->> 'month' || '-01';
    PERFORM refuse(why) FROM coalesce(
        CASE WHEN v_kind = 'close' THEN obstacle_to_close(v_month) ELSE obstacle_to_reopen(v_month, (p_terms ->> 'close')::bigint) END,
        (SELECT format('Request %s to %s %s already waits for approval.', id, kind, month_name(v_month)) FROM request
         WHERE status = 'pending' AND kind = v_kind AND terms -> 'month' = p_terms -> 'month' LIMIT 1)) why
    WHERE why IS NOT NULL;
    RETURN initcap(v_kind) || ' ' || month_name(v_month);
END $$;

-- Why a pending close or reopening can no longer be approved; NULL if it can.
CREATE OR REPLACE FUNCTION obstacle_to_month_request(r request) RETURNS text
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp AS $$
    SELECT CASE WHEN r.kind = 'reopen' THEN obstacle_to_reopen(month, (r.terms ->> 'close')::bigint)
                ELSE coalesce(obstacle_to_close(month), (
                    SELECT 'Another month has been closed or reopened since these totals were made.'
                    FROM month_close WHERE id = r.id AND follows IS DISTINCT FROM latest_close())) END
           || format(' Reject request %s, and ask again if need be.', r.id)
    FROM CAST(r.terms ->> 'month' || '-01' AS date) month
$$;

-- All staff may see who closed and reopened a month and why, though not all may read the audit log.
CREATE OR REPLACE VIEW close_record AS
SELECT c.id, c.month, c.status, c.follows, c.digest, c.codes, r.terms,
       row_number() OVER (PARTITION BY c.month ORDER BY c.id) AS number,
       (SELECT coalesce(sum(entries), 0) FROM close_part WHERE close_id = c.id) AS entries,
       r.requester AS asked_by, asked.at AS asked_at, asked.reason AS asked_reason,
       r.decider AS approved_by, approved.at AS approved_at, approved.reason AS approved_reason,
       again.requester AS reopened_by, again.decider AS reopening_approved_by, reopened.at AS reopened_at,
       why.reason AS reopened_reason
FROM month_close c JOIN request r USING (id) JOIN audit_log asked USING (id)
LEFT JOIN audit_log approved ON approved.id = r.decision
LEFT JOIN request again ON again.id = c.reopened_by
LEFT JOIN audit_log why ON why.id = again.id
LEFT JOIN audit_log reopened ON reopened.id = coalesce(again.decision, again.id);

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT SELECT ON close_record TO plumbline_support, plumbline_finance, plumbline_admin;
GRANT EXECUTE ON FUNCTION first_open_month, month_after, every_other_day, count_days, entries_by_day, closed_days
    TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
GRANT EXECUTE ON FUNCTION latest_close, month_name, beside_usage, totals_so_far,
    reported_ids, unreported_on, unreported_late, reported_on, digested,
    part_digest, close_digest, total_digest, month_to_close_before, obstacle_to_close, obstacle_to_reopen, checked_month_terms,
    obstacle_to_month_request TO plumbline_support, plumbline_finance, plumbline_admin;
