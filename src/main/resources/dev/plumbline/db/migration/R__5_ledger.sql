-- What the database itself holds true of the ledger, whoever writes to it.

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

CREATE OR REPLACE FUNCTION month_of(p_day date) RETURNS date
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$ SELECT date_trunc('month', p_day::timestamp)::date $$;

CREATE OR REPLACE FUNCTION start_of(p_day date) RETURNS timestamptz
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$ SELECT p_day::timestamp AT TIME ZONE 'UTC' $$;

-- No entry can exist without its outbox message and its share of the budget counter. Counters come last, because
-- their locks hold up other producers until this transaction ends.
CREATE OR REPLACE FUNCTION entries_appended() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp SET jit = off SET enable_seqscan = off AS $$
DECLARE
    v_stray record;
BEGIN
    SELECT n.account_id, n.currency, a.currency AS kept_in INTO v_stray
    FROM (SELECT DISTINCT account_id, currency FROM appended) n LEFT JOIN account a ON a.id = n.account_id
    WHERE a.currency IS DISTINCT FROM n.currency LIMIT 1;
    IF FOUND THEN
        PERFORM refuse(CASE WHEN v_stray.kept_in IS NULL THEN format('There is no account %s.', v_stray.account_id)
            ELSE format('Account %s is kept in %s, not in %s.', v_stray.account_id, v_stray.kept_in, v_stray.currency) END);
    END IF;

    INSERT INTO outbox (message_key, topic, tenant, event_day, payload)
    SELECT message_key_of(n.id), 'ledger.' || n.kind, a.tenant, n.day,
           '{"entry":' || to_json(n.id) || ',"account":' || to_json(n.account_id) || ',"amount":"' || n.amount
               || '","currency":"' || n.currency || '"}'
    FROM appended n JOIN account a ON a.id = n.account_id;

    INSERT INTO budget_counter AS c (account_id, month, spent)
    SELECT account_id, month_of(day), sum(amount) FROM appended WHERE kind = 'usage'
    GROUP BY 1, 2 ORDER BY 1, 2
    ON CONFLICT (account_id, month) DO UPDATE SET spent = c.spent + excluded.spent;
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
    PERFORM take_turn(7004, 0);
    v_error := coalesce((SELECT spent FROM budget_counter WHERE account_id = p_account AND month = v_month), 0)
        - (SELECT coalesce(sum(amount), 0) FROM ledger_entry
           WHERE account_id = p_account AND kind = 'usage'
             AND used_at >= start_of(v_month) AND used_at < start_of((v_month + interval '1 month')::date));
    INSERT INTO budget_counter AS c VALUES (p_account, v_month, -v_error)
    ON CONFLICT (account_id, month) DO UPDATE SET spent = c.spent + excluded.spent;
    v_id := audit('recount', p_account || ', ' || to_char(v_month, 'YYYY-MM'), p_reason,
        'Cap counter moved by ' || trim_scale(-v_error));
    INSERT INTO audit_account VALUES (p_account, v_id, 1);
    RETURN v_id;
END $$;

-- Two repairs must not subtract the same error. The lock sees to that only if the next statement takes a new
-- snapshot, which it does at READ COMMITTED alone.
CREATE OR REPLACE FUNCTION take_turn(p_kind int, p_which int) RETURNS void
LANGUAGE plpgsql SET search_path = plumbline, pg_temp AS $$
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        PERFORM refuse('This action must run at the READ COMMITTED isolation level.');
    END IF;
    PERFORM pg_advisory_xact_lock(p_kind, p_which);
END $$;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT EXECUTE ON FUNCTION message_key_of, entry_of, month_of, start_of
    TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
GRANT EXECUTE ON FUNCTION recount_budget TO plumbline_admin;
