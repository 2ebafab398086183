-- The quick check. The ledger is append-only, so what an account's day adds up to changes only with its number of
-- entries. Remembered sums and digests thus show which accounts cannot differ, and compare() looks at the others.
-- Every reader counts the entries and digests the summaries anew, in its own snapshot: no trigger or worker is trusted.
-- The settings leave each query one plan. A day is too small to gain from parallel workers; callers take two at once.

-- Each hash seeds the next. hash_numeric ignores the sign. Another server may hash differently, which costs only time.
CREATE OR REPLACE FUNCTION cell_digest(
    p_projection projection, p_account text, p_dimension text, p_amount numeric, p_entries bigint, p_tokens bigint)
RETURNS bigint
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT hashtextextended(p_account COLLATE "C", p_entries # hashtextextended(p_dimension COLLATE "C", hashenumextended(
        p_projection, hash_numeric_extended(p_amount, p_tokens) # CASE WHEN p_amount < 0 THEN 6620516959819538809 ELSE 0 END)))
$$;

CREATE OR REPLACE FUNCTION digest_of_cell(s daily_summary) RETURNS bigint
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT plumbline.cell_digest(s.projection, s.account_id, s.dimension, s.amount, s.entries, s.tokens)
$$;

CREATE OR REPLACE FUNCTION sample_digest() RETURNS bigint
LANGUAGE sql STABLE AS $$
    SELECT bit_xor(plumbline.cell_digest(p, 'account', 'dimension', -1234.56789, 1, 2))
    FROM unnest(enum_range(NULL::plumbline.projection)) p
$$;

-- The days on which these accounts have entries, at one probe each.
CREATE OR REPLACE FUNCTION entry_days(p_from date, p_to date, p_accounts text[]) RETURNS TABLE (day date, account_id text)
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp
SET plan_cache_mode = force_generic_plan SET jit = off SET enable_seqscan = off SET enable_indexscan = on AS $$
#variable_conflict use_column
BEGIN
    RETURN QUERY WITH RECURSIVE found (d, a) AS (
        SELECT p_from - 1, a FROM unnest(p_accounts) a
        UNION ALL
        SELECT (SELECT (min(used_at) AT TIME ZONE 'UTC')::date FROM ledger_entry WHERE account_id = a AND used_at >= start_of(d + 1)), a
        FROM found WHERE d < p_to)
    SELECT * FROM found WHERE d BETWEEN p_from AND p_to;
END $$;

-- The days that can have entries of these accounts, in order. One account often has few of the ledger's days.
CREATE OR REPLACE FUNCTION days_to_sum(p_from date, p_to date, p_accounts text[]) RETURNS date[]
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp AS $$
    SELECT CASE WHEN cardinality(p_accounts) = 1 THEN ARRAY(SELECT day FROM entry_days(p_from, p_to, p_accounts) ORDER BY 1)
                ELSE days_with_data(p_from, p_to) END
$$;

-- The days of these accounts that can hold anything: all of them for one account or one day, and otherwise those with
-- entries. Looking up such pairs costs the same whatever the statistics say.
CREATE OR REPLACE FUNCTION account_days(p_days date[], p_accounts text[]) RETURNS TABLE (day date, account_id text)
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp SET plan_cache_mode = force_generic_plan SET jit = off AS $$
BEGIN
    IF least(cardinality(p_days), coalesce(cardinality(p_accounts), 0)) <= 1 THEN
        RETURN QUERY SELECT d, a FROM unnest(p_days) d, unnest(p_accounts) a;
    ELSE
        RETURN QUERY SELECT * FROM entry_days(p_days[1], p_days[cardinality(p_days)], p_accounts);
    END IF;
END $$;

-- The accounts and days whose number of entries is not the remembered one. It reads the ledger's index alone.
CREATE OR REPLACE FUNCTION recounted(p_days date[], p_accounts text[]) RETURNS TABLE (day date, account_id text)
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp
SET plan_cache_mode = force_generic_plan SET jit = off SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_indexscan = on SET enable_sort = on SET max_parallel_workers_per_gather = 0 AS $$
#variable_conflict use_column
DECLARE
    v_day date;
BEGIN
    IF p_accounts IS NOT NULL THEN
        RETURN QUERY SELECT d, a FROM account_days(p_days, p_accounts) pair (d, a)
        WHERE (SELECT count(*) FROM ledger_entry WHERE day = d AND account_id = a)
           <> coalesce((SELECT entries FROM account_day WHERE day = d AND account_id = a), 0);
        RETURN;
    END IF;
    FOREACH v_day IN ARRAY p_days LOOP
        CONTINUE WHEN (SELECT entries = (SELECT count(*) FROM ledger_entry WHERE day = v_day) FROM ledger_day WHERE day = v_day);
        RETURN QUERY SELECT v_day, account_id
        FROM (SELECT account_id, count(*) AS entries FROM ledger_entry WHERE day = v_day GROUP BY 1) l
        FULL JOIN (SELECT account_id, entries FROM account_day WHERE day = v_day) r USING (account_id)
        WHERE l.entries IS DISTINCT FROM r.entries;
    END LOOP;
END $$;

-- The accounts and days whose summary rows do not have the remembered digest. p_expected says that some will not.
CREATE OR REPLACE FUNCTION redigested(p_days date[], p_accounts text[], p_expected boolean)
RETURNS TABLE (day date, account_id text)
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp
SET plan_cache_mode = force_generic_plan SET work_mem = '64MB' SET jit = off
SET enable_seqscan = off SET enable_indexscan = off SET enable_sort = off SET max_parallel_workers_per_gather = 0 AS $$
#variable_conflict use_column
DECLARE
    v_day date;
BEGIN
    IF p_accounts IS NOT NULL THEN
        RETURN QUERY SELECT d, a FROM unnest(p_days) d, unnest(p_accounts) a
        WHERE (SELECT coalesce(bit_xor(digest_of_cell(s)), 0) FROM daily_summary s WHERE day = d AND account_id = a)
           <> coalesce((SELECT digest FROM account_day WHERE day = d AND account_id = a), 0);
        RETURN;
    END IF;
    FOREACH v_day IN ARRAY p_days LOOP
        -- One digest for the day is cheaper than one for each account. The smallest summary goes first, to fail early.
        CONTINUE WHEN NOT p_expected AND (
            SELECT totals_digest = (SELECT coalesce(bit_xor(digest_of_cell(s)), 0) FROM daily_summary s
                                    WHERE day = v_day AND projection = 'account')
               AND digest # totals_digest = (SELECT coalesce(bit_xor(digest_of_cell(s)), 0) FROM daily_summary s
                                             WHERE day = v_day AND projection <> 'account')
            FROM ledger_day WHERE day = v_day);
        RETURN QUERY SELECT v_day, account_id FROM (
            SELECT account_id, digest_of_cell(s) AS digest FROM daily_summary s WHERE day = v_day
            UNION ALL SELECT account_id, digest FROM account_day WHERE day = v_day) sides
        GROUP BY account_id HAVING bit_xor(digest) <> 0;
    END LOOP;
END $$;

-- Finding the accounts of so many messages would cost more than comparing their days in full.
CREATE OR REPLACE FUNCTION has_backlog(p_from date, p_to date) RETURNS boolean
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp SET jit = off SET enable_seqscan = off AS $$
BEGIN
    RETURN EXISTS (SELECT FROM unhandled(p_from, p_to) OFFSET 20000);
END $$;

-- The accounts and days whose summaries have changed, wait for a message, or have a loaded part. p_days is ascending.
CREATE OR REPLACE FUNCTION summaries_to_compare(p_days date[], p_accounts text[], p_expected boolean DEFAULT false)
RETURNS TABLE (day date, account_id text)
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp
SET plan_cache_mode = force_generic_plan SET jit = off SET enable_seqscan = off SET enable_indexscan = off
SET enable_bitmapscan = on AS $$
#variable_conflict use_column
DECLARE
    v_last date := p_days[cardinality(p_days)];
    v_whole_days boolean := p_accounts IS NOT NULL AND has_backlog(p_days[1], v_last);
BEGIN
    RETURN QUERY
    SELECT * FROM redigested(p_days, p_accounts, p_expected)
    UNION SELECT * FROM (
        SELECT day, account_id COLLATE "default" FROM uncounted(p_days[1], v_last, NULL) WHERE NOT v_whole_days
        UNION ALL SELECT * FROM (SELECT DISTINCT event_day FROM unhandled(p_days[1], v_last)) d, unnest(p_accounts) WHERE v_whole_days
        UNION ALL SELECT day, account_id COLLATE "default" FROM loaded_summary WHERE day = ANY (p_days)) special
    WHERE day = ANY (p_days) AND (p_accounts IS NULL OR account_id IN (SELECT unnest(p_accounts)));
END $$;

-- For every other account and day, compare() would find no difference.
CREATE OR REPLACE FUNCTION may_differ(p_days date[], p_accounts text[]) RETURNS TABLE (day date, account_id text)
LANGUAGE sql STABLE AS $$
    SELECT * FROM plumbline.recounted(p_days, p_accounts) UNION SELECT * FROM plumbline.summaries_to_compare(p_days, p_accounts)
$$;

-- The same accounts for one day, for compare() in the same statement. NULL, which is all accounts, for a day that is not
-- remembered or has a backlog. A new entry nearly always shows in a summary or as an open message. Once the accounts that
-- are found that way hold all of the day's new entries, the others need no count of their own.
CREATE OR REPLACE FUNCTION accounts_to_compare(p_day date) RETURNS text[]
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp
SET plan_cache_mode = force_generic_plan SET jit = off SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_indexscan = on SET max_parallel_workers_per_gather = 0 AS $$
DECLARE
    v_new bigint := (SELECT (SELECT count(*) FROM ledger_entry WHERE day = p_day) - entries
                     FROM ledger_day WHERE day = p_day AND NOT has_backlog(p_day, p_day));
    v_found text[];
BEGIN
    IF v_new IS NULL THEN
        RETURN NULL;
    END IF;
    v_found := ARRAY(SELECT account_id FROM summaries_to_compare(ARRAY[p_day], NULL, v_new <> 0) ORDER BY account_id COLLATE "C");
    IF v_new = 0 THEN
        RETURN v_found;
    ELSIF v_new = (SELECT sum((SELECT count(*) FROM ledger_entry WHERE day = p_day AND account_id = a)
                              - coalesce((SELECT entries FROM account_day WHERE day = p_day AND account_id = a), 0))
                   FROM unnest(v_found) a) THEN
        RETURN v_found;
    END IF;
    RETURN ARRAY(SELECT unnest(v_found) UNION SELECT account_id FROM recounted(ARRAY[p_day], NULL));
END $$;

-- What is to be remembered of these accounts, from their entries. One without entries that day has no row.
CREATE OR REPLACE FUNCTION sum_accounts(p_day date, p_accounts text[]) RETURNS SETOF account_day
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp
SET plan_cache_mode = force_generic_plan SET work_mem = '64MB' SET jit = off
SET enable_seqscan = off SET enable_indexscan = on SET enable_bitmapscan = off SET enable_sort = off SET enable_mergejoin = off
SET enable_memoize = off AS $$
BEGIN
    RETURN QUERY
    SELECT coalesce(usage.entries, 0) + coalesce(other.entries, 0), coalesce(usage.entries, 0), coalesce(usage.tokens, 0),
           coalesce(usage.digest, 0), p_day, account_id,
           coalesce((SELECT currency FROM account WHERE id = account_id), 'XXX'),
           coalesce(usage.amount, 0), coalesce(other.amount, 0)
    FROM (SELECT sums.* FROM slices(ARRAY[p_day], p_accounts) slice, LATERAL (
              SELECT account_id, bit_xor(cell_digest(projection, account_id, dimension, amount, entries, tokens)) AS digest,
                     max(amount) FILTER (WHERE projection = 'account') AS amount,
                     max(entries) FILTER (WHERE projection = 'account') AS entries,
                     max(tokens) FILTER (WHERE projection = 'account') AS tokens
              FROM ledger_cells(p_day, slice.low, slice.high, slice.accounts) GROUP BY 1) sums) usage
    FULL JOIN (SELECT a AS account_id, sums.* FROM unnest(p_accounts) a, LATERAL (
                   SELECT count(*) AS entries, sum(amount) AS amount FROM ledger_entry
                   WHERE account_id = a AND used_at >= start_of(p_day) AND used_at < start_of(p_day + 1) AND kind <> 'usage') sums
               WHERE entries > 0) other USING (account_id);
END $$;

-- The ledger's sums as they are now, for these accounts or, given NULL, for all. Wallets and statements start here.
CREATE OR REPLACE FUNCTION ledger_sums(p_from date, p_to date, p_accounts text[]) RETURNS SETOF account_day
LANGUAGE sql STABLE AS $$
    WITH period AS MATERIALIZED (SELECT plumbline.days_to_sum(p_from, p_to, p_accounts) AS days),
    changed AS MATERIALIZED (SELECT r.* FROM period, plumbline.recounted(days, p_accounts) r)
    SELECT * FROM (
        SELECT * FROM plumbline.account_day WHERE p_accounts IS NULL AND day BETWEEN p_from AND p_to
        UNION ALL
        SELECT r.* FROM period, plumbline.account_days(days, p_accounts) pair (d, a), LATERAL (
            SELECT * FROM plumbline.account_day WHERE day = d AND account_id = a OFFSET 0) r
        WHERE p_accounts IS NOT NULL) remembered
    WHERE (day, account_id) NOT IN (TABLE changed)
    UNION ALL
    SELECT anew.* FROM (SELECT day, array_agg(account_id) AS accounts FROM changed GROUP BY 1) c,
                       plumbline.sum_accounts(c.day, c.accounts) anew
$$;

CREATE OR REPLACE FUNCTION wallet_of(p_account text, p_before date DEFAULT '3000-01-01') RETURNS numeric
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp SET jit = off AS $$
    SELECT -coalesce(sum(usage_amount + other_amount), 0) FROM ledger_sums('1970-01-01', p_before - 1, ARRAY[p_account])
$$;

-- On a standby, and for a read-only login, nothing is remembered and the checks are as exact, only slower.
CREATE OR REPLACE FUNCTION can_remember() RETURNS boolean
LANGUAGE sql STABLE AS $$ SELECT current_setting('transaction_read_only') = 'off' $$;

CREATE OR REPLACE FUNCTION lock_remembered(p_day date) RETURNS void
LANGUAGE sql AS $$ SELECT plumbline.lock_at_read_committed(7020, p_day - date '1970-01-01') $$;

-- Brings a day's sums up to date: those whose count has changed or, with p_all, every one. Sums that have changed
-- in a way that no append can cause are reported.
CREATE OR REPLACE FUNCTION remember_sums(p_day date, p_all boolean DEFAULT false) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp
SET plan_cache_mode = force_generic_plan SET work_mem = '64MB' SET jit = off SET enable_seqscan = off AS $$
DECLARE
    v_same_digests boolean := (SELECT sample_digest = sample_digest() FROM ledger_day WHERE day = p_day);
    v_accounts text[];
    v_sums account_day[];
    v_outdated account_day[];
    v_edited ledger_change[];
    v_id bigint;
BEGIN
    IF NOT can_remember() OR (CASE WHEN v_same_digests IS NULL THEN days_with_data(p_day, p_day) = '{}'
                                   ELSE v_same_digests AND NOT p_all AND NOT EXISTS (SELECT FROM recounted(ARRAY[p_day], NULL)) END) THEN
        RETURN;
    END IF;
    PERFORM lock_remembered(p_day);
    v_same_digests := (SELECT sample_digest = sample_digest() FROM ledger_day WHERE day = p_day);
    p_all := p_all OR v_same_digests IS NOT TRUE;
    v_accounts := ARRAY(SELECT account_id COLLATE "C" FROM recounted(ARRAY[p_day], NULL)
                        UNION SELECT account_id FROM account_day WHERE day = p_day AND p_all);
    v_sums := ARRAY(SELECT s FROM sum_accounts(p_day, v_accounts) s);

    -- IS TRUE makes the server hash a list, where it might otherwise go through it for each row.
    v_outdated := ARRAY(SELECT ROW(o.*)::account_day FROM (
        SELECT * FROM account_day WHERE day = p_day AND (account_id IN (SELECT unnest(v_accounts))) IS TRUE
        EXCEPT SELECT * FROM unnest(v_sums)) o);
    -- A full join is never a nested loop, whatever the planner expects of the arrays.
    v_edited := ARRAY(
        SELECT (p_day, (was).account_id, now(), (was).entries, coalesce((s).entries, 0), (was).usage_amount + (was).other_amount,
                coalesce((s).usage_amount + (s).other_amount, 0))::ledger_change
        FROM (SELECT was, s FROM unnest(v_outdated) was FULL JOIN unnest(v_sums) s USING (account_id) OFFSET 0) pairs
        WHERE coalesce((s).entries, 0) < (was).entries OR (s).entries = (was).entries AND (
            v_same_digests OR ((s).usage_amount, (s).other_amount, (s).usage_tokens)
                           <> ((was).usage_amount, (was).other_amount, (was).usage_tokens)));
    IF cardinality(v_edited) > 0 THEN
        INSERT INTO ledger_change SELECT * FROM unnest(v_edited);
        v_id := audit('ledger_changed', to_char(p_day, 'YYYY-MM-DD'), 'Noticed by a check that this login ran',
                      'Entries of ' || counted(cardinality(v_edited), 'account') || ' were edited or removed');
        INSERT INTO audit_account SELECT account_id, v_id, 1 FROM unnest(v_edited);
    END IF;

    DELETE FROM account_day WHERE day = p_day AND (account_id IN (SELECT account_id FROM unnest(v_outdated))) IS TRUE;
    v_sums := ARRAY(SELECT s FROM unnest(v_sums) s WHERE account_id NOT IN (SELECT account_id FROM account_day WHERE day = p_day));
    INSERT INTO account_day SELECT * FROM unnest(v_sums) ORDER BY account_id;

    INSERT INTO ledger_day AS d
    SELECT p_day, coalesce(sum(entries), 0), coalesce(bit_xor(digest), 0),
           coalesce(bit_xor(cell_digest('account', account_id, '', usage_amount, usage_entries, usage_tokens))
                    FILTER (WHERE usage_entries > 0), 0),
           sample_digest(), ARRAY(SELECT account_id FROM unnest(v_outdated || v_sums) GROUP BY 1), now(),
           ARRAY(SELECT (currency, sum(usage_amount), sum(usage_entries), sum(usage_tokens))::usage_total
                 FROM account_day WHERE day = p_day AND usage_entries > 0 GROUP BY currency ORDER BY currency)
    FROM account_day WHERE day = p_day
    ON CONFLICT (day) DO UPDATE
        SET entries = excluded.entries, digest = excluded.digest, totals_digest = excluded.totals_digest, usage = excluded.usage,
            sample_digest = excluded.sample_digest, ungrouped = ARRAY(SELECT DISTINCT unnest(d.ungrouped || excluded.ungrouped)),
            recomputed_at = CASE WHEN p_all THEN now() ELSE d.recomputed_at END;
END $$;

-- After a full comparison has found differences in these accounts. If the quick check would pass one of them over,
-- what it remembers is wrong, and a rebuild would miss the difference too.
CREATE OR REPLACE FUNCTION forget_if_disproved(p_day date, p_accounts text[]) RETURNS void
LANGUAGE sql SET search_path = plumbline, pg_temp AS $$
    SELECT remember_sums(p_day, true) FROM ledger_day
    WHERE day = p_day AND EXISTS (SELECT unnest(p_accounts) EXCEPT SELECT account_id FROM may_differ(ARRAY[p_day], p_accounts))
$$;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT EXECUTE ON FUNCTION cell_digest, digest_of_cell, entry_days, days_to_sum, account_days, recounted, redigested,
    has_backlog, summaries_to_compare, may_differ, accounts_to_compare, sum_accounts, ledger_sums, wallet_of, can_remember, remember_sums, forget_if_disproved
    TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
