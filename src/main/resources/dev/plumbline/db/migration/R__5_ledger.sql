-- The rules that the database enforces on the ledger, whoever writes to it.

CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_entry
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change('the ledger is append-only. Append a correction instead.');

-- With the check in entries_appended(), this does the work of a foreign key without locking an account row per call.
CREATE OR REPLACE TRIGGER keeps_its_identity BEFORE UPDATE OF id, currency OR DELETE OR TRUNCATE ON account
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change('ledger entries rely on an account''s id and currency.');

CREATE OR REPLACE FUNCTION message_key_of(p_entry text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$ SELECT 'entry:' || p_entry $$;

-- NULL for the key of any other message.
CREATE OR REPLACE FUNCTION entry_of(p_key text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$ SELECT CASE WHEN p_key ^@ 'entry:' THEN substr(p_key, 7) END $$;

CREATE OR REPLACE FUNCTION payload_of(p_entry text, p_account text, p_amount numeric, p_currency text) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT '{"entry":' || to_json(p_entry)::text || ',"account":' || to_json(p_account)::text || ',"amount":"' || p_amount::text
        || '","currency":"' || p_currency || '"}'
$$;

CREATE OR REPLACE FUNCTION month_of(p_day date) RETURNS date
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$ SELECT date_trunc('month', p_day::timestamp)::date $$;

CREATE OR REPLACE FUNCTION start_of(p_day date) RETURNS timestamptz
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$ SELECT p_day::timestamp AT TIME ZONE 'UTC' $$;

CREATE OR REPLACE FUNCTION tokens_of(e ledger_entry) RETURNS bigint
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT e.input_tokens + e.cached_tokens + e.cache_write_tokens + e.output_tokens + e.reasoning_tokens
$$;

-- What an entry's other units cost together. NULL if one that was used has no price. As a function it leaves the
-- price check free to run in parallel, which a subquery would not.
CREATE OR REPLACE FUNCTION units_cost(p_counts numeric[], p_prices numeric[]) RETURNS numeric
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN count(*) = count(price) THEN coalesce(sum(count * price), 0) END
    FROM unnest(p_counts, p_prices) u (count, price) WHERE count <> 0
$$;

-- Release 1.0.0 stored entries that break the next two rules, and those stay. So a trigger holds the rules, where a
-- constraint would refuse the old rows on a restore, and the verdict finds such entries by the same functions.

-- Of an entry's five token prices. NaN sorts above every number.
CREATE OR REPLACE FUNCTION any_unusable(numeric, numeric, numeric, numeric, numeric) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$ SELECT greatest(abs($1), abs($2), abs($3), abs($4), abs($5), 0) >= 1e20 $$;

CREATE OR REPLACE FUNCTION has_wrong_sign(e ledger_entry) RETURNS boolean
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT e.kind IN ('top_up', 'credit', 'refund') AND e.amount > 0
       AND NOT EXISTS (SELECT FROM plumbline.import WHERE id = e.import_id AND signs_defined)
       AND NOT EXISTS (SELECT FROM plumbline.ledger_entry
                       WHERE id = e.corrects AND id <> e.id AND account_id = e.account_id)
$$;

-- What is wrong with an entry's other units, or NULL.
CREATE OR REPLACE FUNCTION fault_in_units(p_units text[], p_counts numeric[], p_prices numeric[]) RETURNS text
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    IF array_dims(p_units) IS DISTINCT FROM array_dims(p_counts) OR array_dims(p_units) IS DISTINCT FROM array_dims(p_prices)
            OR array_ndims(p_units) > 1 OR array_lower(p_units, 1) <> 1 THEN
        RETURN 'units, unit_counts and unit_prices must be lists of the same length';
    ELSIF cardinality(p_units) > 100 THEN
        RETURN 'there are more than 100 units';
    END IF;
    FOR i IN 1 .. coalesce(cardinality(p_units), 0) LOOP
        IF coalesce(octet_length(p_units[i]), 0) NOT BETWEEN 1 AND 200 THEN
            RETURN 'a unit needs a name of 1 to 200 bytes';
        ELSIF p_units[i] IN ('input_tokens', 'cached_tokens', 'cache_write_tokens', 'output_tokens', 'reasoning_tokens') THEN
            RETURN p_units[i] || ' has a column of its own';
        ELSIF array_position(p_units, p_units[i]) < i THEN
            RETURN p_units[i] || ' is listed twice';
        ELSIF p_counts[i] IS NULL OR greatest(abs(p_counts[i]), abs(p_prices[i])) >= 1e20 THEN
            RETURN 'the count and price of ' || p_units[i] || ' must be finite numbers of up to 20 digits before the point';
        END IF;
    END LOOP;
    RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION check_cap() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.monthly_cap IS DISTINCT FROM OLD.monthly_cap THEN
        RAISE 'The monthly cap of account % must be a finite number, or NULL for no cap, and is %.', NEW.id, NEW.monthly_cap
            USING ERRCODE = 'PL001';
    END IF;
    RETURN NEW;
END $$;

CREATE OR REPLACE TRIGGER cap_is_finite BEFORE INSERT OR UPDATE ON account
    FOR EACH ROW WHEN (NEW.monthly_cap >= 'Infinity') EXECUTE FUNCTION check_cap();

-- Audits every change to an account. An email address stays out of the log. The reason is the one that the function
-- which makes the change has set. erase_personal_data() reads the names back from the effect.
CREATE OR REPLACE FUNCTION audit_account_change() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
DECLARE
    v_effect text;
    v_reason text := coalesce(nullif(current_setting('plumbline.account_reason', true), ''), 'Account changed');
BEGIN
    SELECT string_agg(replace(key, '_', ' ') || CASE
               WHEN key = 'name' AND is_erasing() THEN ' erased'
               WHEN key <> 'email' THEN format(' from %s to %s', coalesce(nullif(was.value, 'null')::text, 'none'),
                                               coalesce(nullif(becomes.value, 'null')::text, 'none'))
               WHEN OLD.email IS NULL THEN ' added' WHEN NEW.email IS NULL THEN ' removed' ELSE ' changed' END,
               ', ' ORDER BY key)
    INTO v_effect
    FROM jsonb_each(to_jsonb(OLD)) was JOIN jsonb_each(to_jsonb(NEW)) becomes USING (key)
    WHERE was.value <> becomes.value;
    INSERT INTO audit_account
    VALUES (NEW.id, audit('account', NEW.id, v_reason, upper(left(v_effect, 1)) || substr(v_effect, 2)), 1);
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER changes_are_audited AFTER UPDATE ON account
    FOR EACH ROW WHEN (OLD IS DISTINCT FROM NEW) EXECUTE FUNCTION audit_account_change();

CREATE OR REPLACE FUNCTION add_to_slot(p_slot bigint, p_parts budget_counter_part[]) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    -- The usual case, which is quicker without the grouping.
    IF cardinality(p_parts) = 1 THEN
        INSERT INTO plumbline.budget_counter_part AS c VALUES (p_parts[1].account_id, p_parts[1].month, p_parts[1].spent, p_slot)
        ON CONFLICT (account_id, month, slot) DO UPDATE SET spent = c.spent + excluded.spent;
        RETURN;
    END IF;
    INSERT INTO plumbline.budget_counter_part AS c
    SELECT account_id, month, sum(spent), p_slot FROM unnest(p_parts) GROUP BY 1, 2
    ON CONFLICT (account_id, month, slot) DO UPDATE SET spent = c.spent + excluded.spent;
END $$;

-- Never waits. A transaction takes a free slot until it ends, and with it that slot's part of every counter: one lock,
-- however many accounts it writes to. A counter thus has about as many parts as there have been producers at once.
CREATE OR REPLACE FUNCTION add_to_counters(p_parts budget_counter_part[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    v_slot int := 0;
BEGIN
    IF current_setting('transaction_isolation') IN ('read committed', 'read uncommitted') THEN
        WHILE NOT pg_try_advisory_xact_lock(7010, v_slot) LOOP
            v_slot := v_slot + 1;
        END LOOP;
        PERFORM plumbline.add_to_slot(v_slot, p_parts);
        RETURN;
    END IF;

    -- At the higher levels a part that has changed since the snapshot cannot be written, and looking first would
    -- conflict with other producers at SERIALIZABLE. So it is tried, in slots that few other connections use.
    v_slot := pg_backend_pid() % 32;
    FOR attempt IN 1 .. 16 LOOP
        BEGIN
            WHILE NOT pg_try_advisory_xact_lock(7010, v_slot) LOOP
                v_slot := v_slot + 32;
            END LOOP;
            PERFORM plumbline.add_to_slot(v_slot, p_parts);
            RETURN;
        EXCEPTION WHEN serialization_failure THEN
            v_slot := v_slot + 32;
        END;
    END LOOP;
    -- No other transaction ever has this slot. A failure here comes from what the caller has read, and is the caller's.
    PERFORM plumbline.add_to_slot(-pg_current_xact_id()::text::bigint, p_parts);
END $$;

CREATE OR REPLACE FUNCTION refuse_unknown_account(p_account text) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    RAISE 'There is no account %.', p_account USING ERRCODE = 'PL005';
END $$;

CREATE OR REPLACE FUNCTION refuse_currency(p_account text, p_kept_in text, p_given text) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    RAISE 'Account % is kept in %, not in %.', p_account, p_kept_in, p_given USING ERRCODE = 'PL004', COLUMN = 'currency';
END $$;

-- No entry can exist without its outbox message and its share of the cap counter.
CREATE OR REPLACE FUNCTION entries_appended() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp SET jit = off SET enable_seqscan = off AS $$
DECLARE
    v_group record;
    v_groups int := 0;
    v_check_each boolean := false;
    v_fault text;
    v_field text;
    v_import bigint;
    v_spent budget_counter_part[];
    v_imported import_account[];
BEGIN
    -- One pass over the entries gives all that is checked and summed, since a statement may bring a million.
    FOR v_group IN
        SELECT n.*, a.currency AS kept_in, a.tenant
        FROM (SELECT account_id, currency, import_id, kind, month_of(day) AS month, sum(amount) AS amount,
                     min(used_at) AS first_at, max(used_at) AS last_at, count(*) AS entries, count(corrects) AS corrections,
                     bool_or(kind <> 'usage' AND amount > 0
                             OR any_unusable(input_price, cached_price, cache_write_price, output_price, reasoning_price)
                             OR num_nonnulls(units, unit_counts, unit_prices) > 0) AS unusual
              FROM appended e GROUP BY 1, 2, 3, 4, 5) n
        LEFT JOIN account a ON a.id = n.account_id
    LOOP
        IF v_group.kept_in IS NULL THEN
            PERFORM refuse_unknown_account(v_group.account_id);
        ELSIF v_group.kept_in <> v_group.currency THEN
            PERFORM refuse_currency(v_group.account_id, v_group.kept_in, v_group.currency);
        END IF;
        IF v_group.kind = 'usage' THEN
            v_spent := array_append(v_spent, (v_group.account_id, v_group.month, v_group.amount, NULL)::budget_counter_part);
        END IF;
        IF v_group.import_id IS NOT NULL THEN
            IF v_group.import_id IS DISTINCT FROM v_import THEN
                v_import := v_group.import_id;
                PERFORM FROM import WHERE id = v_import AND open_in = pg_current_xact_id();
                IF NOT FOUND THEN
                    PERFORM refuse(format('Import %s is not open in this transaction, so no entry can be added to it.', v_import));
                END IF;
            END IF;
            v_imported := array_append(v_imported, (v_import, v_group.account_id, v_group.first_at, v_group.last_at,
                v_group.entries - v_group.corrections, v_group.corrections, v_group.amount, ARRAY[v_group.kind])::import_account);
        END IF;
        v_groups := v_groups + 1;
        v_check_each := v_check_each OR v_group.unusual;
    END LOOP;

    IF v_check_each THEN
        SELECT format('Entry %s is refused: %s.', id, fault), field INTO v_fault, v_field
        FROM (SELECT id, CASE WHEN kind <> 'usage' AND amount > 0 AND has_wrong_sign(e) THEN 'amount'
                              WHEN units IS NOT NULL THEN 'unit' ELSE '' END AS field, CASE
                  WHEN any_unusable(input_price, cached_price, cache_write_price, output_price, reasoning_price)
                      THEN 'a price must be a finite number of up to 20 digits before the point'
                  WHEN kind <> 'usage' AND amount > 0 AND has_wrong_sign(e) THEN format(
                      'a %s of %s %s would charge the customer. Give it a negative amount, or name the entry of account %s that it corrects',
                      replace(kind::text, '_', '-'), amount, currency, account_id)
                  WHEN num_nonnulls(units, unit_counts, unit_prices) > 0 THEN fault_in_units(units, unit_counts, unit_prices)
                  END AS fault
              FROM appended e) checked
        WHERE fault IS NOT NULL LIMIT 1;
        IF FOUND THEN
            RAISE '%', v_fault USING ERRCODE = 'PL003', COLUMN = v_field;
        END IF;
    END IF;

    -- In the usual case there is one account, and it has been looked up already.
    IF v_groups = 1 THEN
        INSERT INTO outbox (message_key, topic, tenant, event_day, payload)
        SELECT message_key_of(id), 'ledger.' || kind, v_group.tenant, day, payload_of(id, account_id, amount, currency) FROM appended;
    ELSIF v_groups > 1 THEN
        INSERT INTO outbox (message_key, topic, tenant, event_day, payload)
        SELECT message_key_of(n.id), 'ledger.' || n.kind, a.tenant, n.day, payload_of(n.id, n.account_id, n.amount, n.currency)
        FROM appended n JOIN account a ON a.id = n.account_id;
    END IF;

    IF v_imported IS NOT NULL THEN
        PERFORM add_to_imports(v_imported);
    END IF;
    IF v_spent IS NOT NULL THEN
        PERFORM add_to_counters(v_spent);
    END IF;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER entries_appended AFTER INSERT ON ledger_entry REFERENCING NEW TABLE AS appended
    FOR EACH STATEMENT EXECUTE FUNCTION entries_appended();

-- Subtracts the counter's error, as one snapshot sees it, so calls recorded meanwhile are kept.
CREATE OR REPLACE FUNCTION recount_budget(p_account text, p_month date, p_reason text) RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
DECLARE
    v_month date := month_of(p_month);
    v_error numeric;
    v_id bigint;
BEGIN
    IF NOT EXISTS (SELECT FROM account WHERE id = p_account) THEN
        PERFORM refuse(format('There is no account %s.', p_account));
    END IF;
    PERFORM lock_at_read_committed(7004, 0);
    v_error := coalesce((SELECT spent FROM budget_counter WHERE account_id = p_account AND month = v_month), 0)
        - (SELECT coalesce(sum(amount), 0) FROM ledger_entry
           WHERE account_id = p_account AND kind = 'usage'
             AND used_at >= start_of(v_month) AND used_at < start_of((v_month + interval '1 month')::date));
    PERFORM add_to_counters(ARRAY[(p_account, v_month, -v_error, NULL)::budget_counter_part]);
    v_id := audit('recount', p_account || ', ' || to_char(v_month, 'YYYY-MM'), p_reason,
        'Cap counter moved by ' || trim_scale(-v_error));
    INSERT INTO audit_account VALUES (p_account, v_id, 1);
    RETURN v_id;
END $$;

-- An exclusive lock under which the caller reads what the lock's last holder wrote, so that, for example, two repairs
-- do not subtract the same error. That needs a new snapshot for each statement, which only READ COMMITTED gives.
CREATE OR REPLACE FUNCTION lock_at_read_committed(p_kind int, p_which int) RETURNS void
LANGUAGE plpgsql SET search_path = plumbline, pg_temp AS $$
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        PERFORM refuse('This action must run at the READ COMMITTED isolation level.');
    END IF;
    PERFORM pg_advisory_xact_lock(p_kind, p_which);
END $$;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT EXECUTE ON FUNCTION message_key_of, entry_of, month_of, start_of, tokens_of, units_cost, any_unusable,
    has_wrong_sign
    TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
GRANT EXECUTE ON FUNCTION recount_budget, payload_of TO plumbline_admin;
