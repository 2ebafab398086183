-- What the checks on charges ask of one entry, and what they remember of an account's day. The remembered groups only
-- count entries and say where to look: whether an entry is suspect is always judged from the entry.

-- What an entry's quantities cost at its own prices. NULL if one that was used has no price.
CREATE OR REPLACE FUNCTION cost_of(e ledger_entry) RETURNS numeric
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT (CASE WHEN e.input_tokens = 0 THEN 0 ELSE e.input_tokens * e.input_price END
          + CASE WHEN e.cached_tokens = 0 THEN 0 ELSE e.cached_tokens * e.cached_price END
          + CASE WHEN e.cache_write_tokens = 0 THEN 0 ELSE e.cache_write_tokens * e.cache_write_price END
          + CASE WHEN e.output_tokens = 0 THEN 0 ELSE e.output_tokens * e.output_price END
          + CASE WHEN e.reasoning_tokens = 0 THEN 0 ELSE e.reasoning_tokens * e.reasoning_price END) * 0.000001
         + CASE WHEN e.units IS NULL THEN 0 ELSE plumbline.units_cost(e.unit_counts, e.unit_prices) END
$$;

CREATE OR REPLACE FUNCTION has_unusable_price(e ledger_entry) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT plumbline.any_unusable(e.input_price, e.cached_price, e.cache_write_price, e.output_price, e.reasoning_price)
$$;

-- Its amount less its cost. NULL unless something was counted, and all that was counted has a usable price.
CREATE OR REPLACE FUNCTION excess_of(e ledger_entry) RETURNS numeric
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN (e.input_tokens <> 0 OR e.cached_tokens <> 0 OR e.cache_write_tokens <> 0 OR e.output_tokens <> 0
                      OR e.reasoning_tokens <> 0 OR 0 <> ANY (e.unit_counts)) AND NOT plumbline.has_unusable_price(e)
                THEN e.amount - plumbline.cost_of(e) END
$$;

CREATE OR REPLACE FUNCTION exceeds_rounding(p_excess numeric, p_decimals int) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN p_excess <> 0 THEN abs(p_excess) * 2 * 10::numeric ^ p_decimals > 1 ELSE false END
$$;

-- Separate calls without tokens often cost the same, such as one image each, so their likeness shows nothing.
CREATE OR REPLACE FUNCTION is_distinctive(e ledger_entry) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$ SELECT plumbline.tokens_of(e) > 0 OR coalesce(10 < ANY (e.unit_counts), false) $$;

CREATE OR REPLACE FUNCTION longest_gap_of_twins() RETURNS interval
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$ SELECT interval '45 seconds' $$;

CREATE OR REPLACE FUNCTION distinct_hours(p_times timestamptz[]) RETURNS timestamptz[]
LANGUAGE sql STABLE STRICT AS $$ SELECT ARRAY(SELECT DISTINCT date_bin('1 hour', t, 'epoch') FROM unnest(p_times) t ORDER BY 1) $$;

-- From the entries. It also reads those just across each midnight, so that the twin that arrives last notes the pair.
CREATE OR REPLACE FUNCTION group_charges(p_day date, p_accounts text[]) RETURNS SETOF charge_group
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp
SET plan_cache_mode = force_generic_plan SET work_mem = '64MB' SET jit = off SET enable_seqscan = off SET enable_sort = off AS $$
BEGIN
    RETURN QUERY
    SELECT groups.* FROM slices(ARRAY[p_day], p_accounts) slice, LATERAL (
        SELECT min(used_at), max(used_at), p_day, count(*) FILTER (WHERE is_call)::int,
               count(excess) FILTER (WHERE is_call AND stands)::int, count(*) FILTER (WHERE charged AND NOT distinctive)::int,
               is_call AND stands AND model <> '', bool_or(unusable AND stands),
               bool_or(is_call AND stands AND exceeds_rounding(excess, min_scale(amount))),
               max(abs(excess)) FILTER (WHERE is_call AND stands AND excess <> 0), account_id, currency, model,
               input_price, cached_price, cache_write_price, output_price, reasoning_price, units, unit_prices,
               distinct_hours(array_agg(twin_at) FILTER (WHERE twin_at IS NOT NULL))
        FROM (SELECT *, CASE WHEN NOT (charged AND distinctive) THEN NULL
                             WHEN lead(used_at) OVER equal - used_at <= longest_gap_of_twins() THEN lead(used_at) OVER equal
                             WHEN used_at - lag(used_at) OVER equal <= longest_gap_of_twins() THEN used_at END AS twin_at
              FROM (SELECT day, used_at, account_id, currency, model, amount, input_tokens, output_tokens, input_price,
                           cached_price, cache_write_price, output_price, reasoning_price, units, unit_prices,
                           kind = 'usage' AND corrects IS NULL AS is_call,
                           kind = 'usage' AND corrects IS NULL AND amount > 0 AS charged,
                           (SELECT true FROM ledger_entry fix WHERE fix.corrects = e.id LIMIT 1) IS NULL AS stands,
                           excess_of(e) AS excess, has_unusable_price(e) AS unusable, is_distinctive(e) AS distinctive
                    FROM ledger_entry e
                    WHERE account_id = ANY (slice.accounts) AND used_at >= start_of(p_day) - longest_gap_of_twins()
                      AND used_at < start_of(p_day + 1) + longest_gap_of_twins()
                    OFFSET 0) e
              WINDOW equal AS (PARTITION BY input_tokens, output_tokens, account_id, amount, charged, distinctive ORDER BY used_at)) e
        WHERE day = p_day
        GROUP BY account_id, currency, model, is_call AND stands AND model <> '', input_price, cached_price, cache_write_price,
                 output_price, reasoning_price, units, unit_prices) groups;
END $$;

-- The accounts and days whose remembered groups do not hold. A correction changes the count of its own day only.
CREATE OR REPLACE FUNCTION ungrouped(p_days date[], p_accounts text[]) RETURNS TABLE (day date, account_id text)
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp
SET plan_cache_mode = force_generic_plan SET jit = off SET enable_seqscan = off AS $$
#variable_conflict use_column
BEGIN
    RETURN QUERY
    SELECT * FROM recounted(p_days, p_accounts)
    UNION SELECT day, account_id COLLATE "default" FROM (
        SELECT day, unnest(ungrouped) AS account_id FROM ledger_day WHERE day = ANY (p_days)
        UNION ALL
        SELECT e.day, e.account_id
        FROM (SELECT corrects, day FROM ledger_entry WHERE p_accounts IS NULL AND corrects IS NOT NULL
              UNION ALL SELECT corrects, day FROM ledger_entry WHERE account_id = ANY (p_accounts) AND num_nonnulls(corrects) = 1) fix,
        LATERAL (SELECT day, account_id FROM ledger_entry WHERE id = fix.corrects OFFSET 0) e
        WHERE e.day <> fix.day AND e.day BETWEEN p_days[1] AND p_days[cardinality(p_days)]) others
    WHERE p_accounts IS NULL OR account_id IN (SELECT unnest(p_accounts));
END $$;

-- The groups as they are now, for these accounts or, given NULL, for all.
CREATE OR REPLACE FUNCTION charge_groups(p_from date, p_to date, p_accounts text[]) RETURNS SETOF charge_group
LANGUAGE sql STABLE AS $$
    WITH period AS MATERIALIZED (SELECT plumbline.days_to_sum(p_from, p_to, p_accounts) AS days),
    changed AS MATERIALIZED (SELECT u.* FROM period, plumbline.ungrouped(days, p_accounts) u)
    SELECT * FROM (
        SELECT * FROM plumbline.charge_group WHERE p_accounts IS NULL AND day BETWEEN p_from AND p_to
        UNION ALL
        SELECT g.* FROM period, plumbline.account_days(days, p_accounts) pair (d, a), LATERAL (
            SELECT * FROM plumbline.charge_group WHERE day = d AND account_id = a OFFSET 0) g
        WHERE p_accounts IS NOT NULL) remembered
    WHERE (day, account_id) NOT IN (TABLE changed)
    UNION ALL
    SELECT anew.* FROM (SELECT day, array_agg(account_id) AS accounts FROM changed GROUP BY 1) c,
                       plumbline.group_charges(c.day, c.accounts) anew
$$;

-- As remember_sums(), and the groups too. An entry that arrives between the two is in its groups and not in its sums;
-- its count then differs, so neither is used until both have been made again.
CREATE OR REPLACE FUNCTION remember_day(p_day date, p_all boolean DEFAULT false) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp
SET plan_cache_mode = force_generic_plan SET work_mem = '64MB' SET jit = off SET enable_seqscan = off AS $$
DECLARE
    v_accounts text[];
BEGIN
    PERFORM remember_sums(p_day, p_all);
    IF NOT can_remember() OR NOT EXISTS (SELECT FROM ledger_day WHERE day = p_day AND (p_all OR ungrouped <> '{}')) THEN
        RETURN;
    END IF;
    PERFORM lock_remembered(p_day);
    v_accounts := ARRAY(
        SELECT unnest(ungrouped) FROM ledger_day WHERE day = p_day
        UNION SELECT account_id FROM (
            SELECT * FROM group_charges(p_day, ARRAY(SELECT account_id FROM account_day WHERE day = p_day AND p_all))
            EXCEPT SELECT * FROM charge_group WHERE day = p_day AND p_all) changed);
    DELETE FROM charge_group WHERE day = p_day AND (account_id IN (SELECT unnest(v_accounts))) IS TRUE;
    INSERT INTO charge_group SELECT * FROM group_charges(p_day, v_accounts) ORDER BY account_id;
    UPDATE ledger_day SET ungrouped = '{}' WHERE day = p_day;
END $$;

-- This file runs again when a rule in it has changed.
UPDATE ledger_day d SET ungrouped = ARRAY(SELECT account_id FROM account_day WHERE day = d.day);

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT EXECUTE ON FUNCTION cost_of, has_unusable_price, excess_of, exceeds_rounding, is_distinctive, longest_gap_of_twins,
    distinct_hours, group_charges, ungrouped, charge_groups, remember_day
    TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
