-- What a service calls, in any language. The library calls add_entries(), store_account() and budget(). The first two
-- return a refusal instead of raising it, because the library's Problem leaves the caller's transaction usable.
--
-- PL002: an id with other content. PL003: malformed. PL004: wrong currency. PL005: no such account.

-- Why the first of these entries that differs from the stored one is refused, or NULL. A correction is an entry of its
-- own, so it changes nothing that is compared here.
CREATE OR REPLACE FUNCTION conflict_among(p_entries new_entry[]) RETURNS text
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET jit = off AS $$
BEGIN
    RETURN (
        SELECT format('Entry %s is already in the ledger with other content (%s %s for %s at %s). Append a correction under a new id instead.',
                      e.id, trim_scale(e.amount), e.currency, e.account_id, (to_json(e.used_at AT TIME ZONE 'UTC') #>> '{}') || 'Z')
        FROM unnest(p_entries) g, LATERAL (SELECT * FROM plumbline.ledger_entry WHERE id = g.id OFFSET 0) e
        WHERE g.used_at <> e.used_at
           OR (g.account_id, g.kind, g.amount, g.currency, g.model, g.feature, g.api_key, g.corrects, g.input_tokens,
               g.input_price, g.cached_tokens, g.cached_price, g.cache_write_tokens, g.cache_write_price, g.output_tokens,
               g.output_price, g.reasoning_tokens, g.reasoning_price)
              IS DISTINCT FROM
              (e.account_id, e.kind, e.amount, e.currency, e.model, e.feature, e.api_key, e.corrects, e.input_tokens,
               e.input_price, e.cached_tokens, e.cached_price, e.cache_write_tokens, e.cache_write_price, e.output_tokens,
               e.output_price, e.reasoning_tokens, e.reasoning_price)
           -- The library stores the price of a unit that was not used, and JSON does not.
           OR (g.units, g.unit_counts, g.unit_prices) IS DISTINCT FROM (e.units, e.unit_counts, e.unit_prices)
              AND plumbline.used_units(g.units, g.unit_counts, g.unit_prices)
                  IS DISTINCT FROM plumbline.used_units(e.units, e.unit_counts, e.unit_prices)
        LIMIT 1);
END $$;

-- Inserts in the order of the ids, so overlapping arrays cannot deadlock. The ledger is read only after a repeat: that
-- read sees what a concurrent transaction has committed meanwhile, and new entries never conflict at SERIALIZABLE.
CREATE OR REPLACE FUNCTION add_entries(p_entries new_entry[], OUT added int, OUT conflict text)
LANGUAGE plpgsql AS $$
DECLARE
    e plumbline.new_entry := p_entries[1];
BEGIN
    -- The usual case. Unpacking and sorting would add a tenth to its time.
    IF cardinality(p_entries) = 1 THEN
        INSERT INTO plumbline.ledger_entry (
            id, account_id, kind, amount, currency, used_at, model, feature, api_key, corrects, units, unit_counts, unit_prices,
            input_tokens, input_price, cached_tokens, cached_price, cache_write_tokens, cache_write_price, output_tokens,
            output_price, reasoning_tokens, reasoning_price)
        VALUES (e.id, e.account_id, e.kind, e.amount, e.currency, coalesce(e.used_at, now()), e.model, e.feature, e.api_key,
                e.corrects, e.units, e.unit_counts, e.unit_prices, e.input_tokens, e.input_price, e.cached_tokens, e.cached_price,
                e.cache_write_tokens, e.cache_write_price, e.output_tokens, e.output_price, e.reasoning_tokens, e.reasoning_price)
        ON CONFLICT (id) DO NOTHING;
    ELSE
        INSERT INTO plumbline.ledger_entry (
            id, account_id, kind, amount, currency, used_at, model, feature, api_key, corrects, units, unit_counts, unit_prices,
            input_tokens, input_price, cached_tokens, cached_price, cache_write_tokens, cache_write_price, output_tokens,
            output_price, reasoning_tokens, reasoning_price)
        SELECT id, account_id, kind, amount, currency, coalesce(used_at, now()), model, feature, api_key, corrects, units,
               unit_counts, unit_prices, input_tokens, input_price, cached_tokens, cached_price, cache_write_tokens,
               cache_write_price, output_tokens, output_price, reasoning_tokens, reasoning_price
        FROM unnest(p_entries) ORDER BY id, used_at
        ON CONFLICT (id) DO NOTHING;
    END IF;
    GET DIAGNOSTICS added = ROW_COUNT;
    IF added < cardinality(p_entries) THEN
        conflict := plumbline.conflict_among(p_entries);
    END IF;
END $$;

CREATE OR REPLACE FUNCTION is_iso_currency(p_code text) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT p_code = ANY ('{
        AED,AFN,ALL,AMD,ANG,AOA,ARS,AUD,AWG,AZN,BAM,BBD,BDT,BGN,BHD,BIF,BMD,BND,BOB,BRL,BSD,BTN,BWP,BYN,BZD,CAD,CDF,CHF,CLP,
        CNY,COP,CRC,CUP,CVE,CZK,DJF,DKK,DOP,DZD,EGP,ERN,ETB,EUR,FJD,FKP,GBP,GEL,GHS,GIP,GMD,GNF,GTQ,GYD,HKD,HNL,HRK,HTG,HUF,
        IDR,ILS,INR,IQD,IRR,ISK,JMD,JOD,JPY,KES,KGS,KHR,KMF,KPW,KRW,KWD,KYD,KZT,LAK,LBP,LKR,LRD,LSL,LYD,MAD,MDL,MGA,MKD,MMK,
        MNT,MOP,MRU,MUR,MVR,MWK,MXN,MYR,MZN,NAD,NGN,NIO,NOK,NPR,NZD,OMR,PAB,PEN,PGK,PHP,PKR,PLN,PYG,QAR,RON,RSD,RUB,RWF,SAR,
        SBD,SCR,SDG,SEK,SGD,SHP,SLE,SLL,SOS,SRD,SSP,STN,SVC,SYP,SZL,THB,TJS,TMT,TND,TOP,TRY,TTD,TWD,TZS,UAH,UGX,USD,UYU,UZS,
        VED,VES,VND,VUV,WST,XAF,XCD,XCG,XOF,XPF,YER,ZAR,ZMW,ZWG,ZWL}'::text[])
$$;

-- Creates the missing accounts of well-formed entries, in the order of their ids. Each takes its first entry's currency.
CREATE OR REPLACE FUNCTION open_accounts(p_array jsonb, p_missing text[]) RETURNS void
LANGUAGE plpgsql SET search_path = plumbline, pg_temp AS $$
DECLARE
    v_accounts account[];
    v_odd account;
BEGIN
    SELECT array_agg((id, name, email, tenant, currency, NULL, false)::account) INTO v_accounts
    FROM (SELECT id, (array_agg(upper((e ->> 'currency') COLLATE "C") ORDER BY n))[1] AS currency,
                 coalesce(min(nullif(e ->> 'account_name', '')), id) AS name, min(nullif(e ->> 'email', '')) AS email,
                 min(nullif(e ->> 'tenant', '')) AS tenant
          FROM (SELECT json_label(e -> 'account', e ->> 'account') COLLATE "C" AS id, e, n
                FROM jsonb_array_elements(p_array) WITH ORDINALITY given (e, n)) named
          WHERE id IN (SELECT unnest(p_missing)) GROUP BY id) missing;

    -- An account's currency never changes, so a slip such as UDS would stay for good.
    SELECT * INTO v_odd FROM unnest(v_accounts) a
    WHERE CASE WHEN NOT is_iso_currency(a.currency) THEN NOT EXISTS (SELECT FROM account WHERE currency = a.currency) END LIMIT 1;
    IF FOUND THEN
        RAISE 'Account % is new, and % is neither a country''s currency nor that of another account. If it is meant, create the account with save_account.',
            v_odd.id, v_odd.currency USING ERRCODE = 'PL004', COLUMN = 'currency';
    END IF;
    INSERT INTO account SELECT * FROM unnest(v_accounts) ORDER BY id ON CONFLICT (id) DO NOTHING;
END $$;

-- A plan made for one array would copy it, and take longer to make than a small array takes to append.
CREATE OR REPLACE FUNCTION append_entries(entries jsonb) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER
SET search_path = plumbline, pg_temp SET jit = off SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
SET work_mem = '32MB' AS $$
DECLARE
    v_array jsonb := CASE WHEN jsonb_typeof(entries) = 'array' THEN entries ELSE jsonb_build_array(entries) END;
    v_entries new_entry[];
    v_faulty bigint;
    v_fault text[];
    v_missing text[];
    v_result record;
BEGIN
    SELECT array_agg(entry), min(n) FILTER (WHERE fault IS NOT NULL), array_agg((entry).account_id)
    INTO v_entries, v_faulty, v_missing FROM read_entries(v_array);
    IF v_faulty IS NOT NULL THEN
        v_array := jsonb_build_array(flat_fields(v_array -> (v_faulty::int - 1)));
        SELECT fault INTO v_fault FROM read_entries(v_array);
        PERFORM refuse_field(
            CASE WHEN v_array -> 0 ->> 'id' <> '' AND v_fault[1] <> 'id' THEN 'Entry ' || left(v_array -> 0 ->> 'id', 200)
                 WHEN jsonb_typeof(entries) = 'array' THEN 'The entry at index ' || v_faulty - 1 ELSE 'The entry' END,
            v_fault[1], v_fault[2], 'Index ' || v_faulty - 1);
    ELSIF v_entries IS NULL THEN
        RETURN 0;
    END IF;

    v_missing := ARRAY(SELECT named FROM (SELECT DISTINCT unnest(v_missing) COLLATE "C" AS named) ids
                       WHERE (SELECT true FROM account WHERE id = named) IS NULL);
    IF cardinality(v_missing) > 0 THEN
        PERFORM open_accounts(v_array, v_missing);
    END IF;

    v_result := add_entries(v_entries);
    IF v_result.conflict IS NOT NULL THEN
        RAISE '%', v_result.conflict USING ERRCODE = 'PL002';
    END IF;
    RETURN v_result.added;
END $$;

-- The keys of p_fields are columns of account. Nothing is written if either result is set: kept_in is the account's
-- currency where another was given, and removed names what would be lost without p_may_remove.
CREATE OR REPLACE FUNCTION store_account(p_fields jsonb, p_may_remove boolean, OUT kept_in text, OUT removed text)
LANGUAGE plpgsql SET search_path = plumbline, pg_temp AS $$
DECLARE
    v_id text := p_fields ->> 'id';
    v_old account;
    v_new account;
BEGIN
    SELECT * INTO v_old FROM account WHERE id = v_id;
    IF NOT FOUND THEN
        v_new := jsonb_populate_record(NULL::account, jsonb_build_object('name', v_id, 'internal', false) || p_fields);
        INSERT INTO account VALUES (v_new.*) ON CONFLICT (id) DO NOTHING;
        IF FOUND THEN
            RETURN;
        END IF;
    ELSIF jsonb_populate_record(v_old, p_fields) IS NOT DISTINCT FROM v_old THEN
        -- An unchanged account is not locked, so a service may save it before every call.
        RETURN;
    END IF;

    SELECT * INTO STRICT v_old FROM account WHERE id = v_id FOR NO KEY UPDATE;
    v_new := jsonb_populate_record(v_old, p_fields);
    kept_in := nullif(v_old.currency, v_new.currency);
    IF NOT p_may_remove THEN
        removed := nullif(concat_ws(', ',
            CASE WHEN v_old.monthly_cap < 'Infinity' AND v_new.monthly_cap IS NULL THEN 'monthly cap' END,
            CASE WHEN v_old.email IS NOT NULL AND v_new.email IS NULL THEN 'email' END,
            CASE WHEN v_old.tenant IS NOT NULL AND v_new.tenant IS NULL THEN 'tenant' END,
            CASE WHEN v_old.internal AND NOT v_new.internal THEN 'internal mark' END), '');
    END IF;
    IF kept_in IS NULL AND removed IS NULL THEN
        UPDATE account SET name = v_new.name, email = v_new.email, tenant = v_new.tenant, monthly_cap = v_new.monthly_cap,
                           internal = v_new.internal
        WHERE id = v_id;
    END IF;
END $$;

CREATE OR REPLACE FUNCTION save_account(fields jsonb) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
DECLARE
    v_id text := json_label(fields -> 'id', fields ->> 'id');
    v_subject text := coalesce('Account ' || left(v_id, 200), 'The account');
    v_fields jsonb := '{}';
    v_key text;
    v_value jsonb;
    v_text text;
    v_rule text;
    v_kept_in text;
BEGIN
    IF jsonb_typeof(fields) IS DISTINCT FROM 'object' THEN
        PERFORM refuse_field(v_subject, NULL, 'object');
    END IF;
    FOR v_key, v_value, v_text IN SELECT key, value, value #>> '{}' FROM jsonb_each('{"id": null}' || fields) LOOP
        v_rule := CASE
            WHEN v_key NOT IN ('id', 'name', 'email', 'tenant', 'currency', 'monthly_cap', 'internal') THEN 'unknown'
            WHEN v_key = 'internal' THEN CASE WHEN jsonb_typeof(v_value) <> 'boolean' THEN 'flag' END
            -- An empty text is more likely a lost value than a wish for no cap.
            WHEN v_key = 'monthly_cap' THEN CASE WHEN v_text = '' OR is_no_measure(json_number(v_value, v_text)) THEN 'measure' END
            WHEN is_no_label(v_value, v_text) THEN 'label'
            WHEN v_key IN ('id', 'name', 'currency') AND coalesce(btrim(v_text), '') = '' THEN 'missing'
            WHEN v_key = 'currency' AND v_text COLLATE "C" !~ '^[A-Za-z]{3}$' THEN 'currency' END;
        IF v_rule IS NOT NULL THEN
            PERFORM refuse_field(v_subject, left(v_key, 60), v_rule);
        END IF;
        v_fields := v_fields || jsonb_build_object(v_key, CASE v_key
            WHEN 'internal' THEN v_value
            WHEN 'monthly_cap' THEN to_jsonb(json_number(v_value, v_text))
            WHEN 'currency' THEN to_jsonb(upper(v_text COLLATE "C"))
            ELSE to_jsonb(json_label(v_value, v_text)) END);
    END LOOP;
    IF NOT fields ? 'currency' AND NOT EXISTS (SELECT FROM account WHERE id = v_id) THEN
        PERFORM refuse_field('The new account ' || v_id, 'currency', 'missing');
    END IF;

    v_kept_in := (store_account(v_fields, true)).kept_in;
    IF v_kept_in IS NOT NULL THEN
        PERFORM refuse_currency(v_id, v_kept_in, v_fields ->> 'currency');
    END IF;
END $$;

-- Release 1.0.0 could store NaN and Infinity as a cap, which count as none.
CREATE OR REPLACE FUNCTION budget(account text, OUT cap numeric, OUT spent numeric, OUT remaining numeric)
LANGUAGE plpgsql STABLE AS $$
BEGIN
    SELECT CASE WHEN a.monthly_cap < 'Infinity' THEN trim_scale(a.monthly_cap) END,
           trim_scale(coalesce((SELECT c.spent FROM plumbline.budget_counter c
                                WHERE c.account_id = a.id AND c.month = plumbline.month_of((now() AT TIME ZONE 'UTC')::date)), 0))
    INTO cap, spent FROM plumbline.account a WHERE a.id = budget.account;
    IF NOT FOUND THEN
        PERFORM plumbline.refuse_unknown_account(account);
    END IF;
    remaining := trim_scale(cap - spent);
END $$;

-- The cap counters hold the sum of the usage, so this takes no longer for an account with millions of calls.
CREATE OR REPLACE FUNCTION wallet(account text) RETURNS numeric
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM plumbline.account a WHERE a.id = wallet.account) THEN
        PERFORM plumbline.refuse_unknown_account(account);
    END IF;
    RETURN trim_scale(
        - (SELECT coalesce(sum(spent), 0) FROM plumbline.budget_counter WHERE account_id = wallet.account)
        - (SELECT coalesce(sum(amount), 0) FROM plumbline.ledger_entry WHERE account_id = wallet.account AND kind <> 'usage'));
END $$;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT EXECUTE ON FUNCTION append_entries, save_account, add_entries, conflict_among, used_units, store_account
    TO plumbline_service;
GRANT EXECUTE ON FUNCTION budget, wallet, refuse_unknown_account
    TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
