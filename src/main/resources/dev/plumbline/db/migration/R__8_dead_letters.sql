-- Dead letters, with the money behind them, and the actions on them.

-- Why a person acted on messages. It is part of their history, which every role reads.
CREATE OR REPLACE VIEW message_action WITH (security_barrier) AS
SELECT id, reason FROM audit_log WHERE action IN ('requeue', 'discard', 'restore', 'edit');

-- Lists, previews and actions all choose through this. A NULL argument matches everything. The account and
-- amount are those of the message's ledger entry, or what can be read of a record that the ledger refused.
CREATE OR REPLACE FUNCTION dead_letters(
    p_state claim_state, p_group text, p_cause text, p_account text, p_tenant text, p_from timestamptz,
    p_until timestamptz, p_groups text[], p_keys text[])
RETURNS TABLE (consumer_group text, message_key text, cause text, tenant text, attempts int, died_at timestamptz,
               settled_by bigint, account_id text, day date, amount numeric, currency text, topic text,
               partition int, record_offset bigint, discarded_by text, discard_reason text)
LANGUAGE sql STABLE AS $$
    SELECT i.consumer_group, i.message_key, i.cause, i.tenant, i.attempts, i.closed_at,
           CASE WHEN i.settled_by IS NOT NULL THEN (SELECT number FROM plumbline.rebuild r WHERE r.id = i.settled_by) END,
           coalesce(e.account_id, k.account_id), e.day, coalesce(e.amount, k.amount), coalesce(e.currency, k.currency),
           coalesce(i.topic, 'ledger.' || e.kind), k.partition, k.record_offset,
           CASE WHEN i.state = 'discarded' THEN (
               SELECT actor FROM plumbline.inbox_event v
               WHERE (v.message_key, v.consumer_group, v.kind) = (i.message_key, i.consumer_group, 'discarded')
               ORDER BY v.id DESC LIMIT 1) END,
           CASE WHEN i.state = 'discarded' THEN (
               SELECT (SELECT reason FROM plumbline.message_action a WHERE a.id = v.audit_id) FROM plumbline.inbox_event v
               WHERE (v.message_key, v.consumer_group, v.kind) = (i.message_key, i.consumer_group, 'discarded')
               ORDER BY v.id DESC LIMIT 1) END
    FROM plumbline.inbox i LEFT JOIN plumbline.ledger_entry e ON e.id = plumbline.entry_of(i.message_key)
    LEFT JOIN plumbline.refused_record k ON i.consumer_group = 'plumbline_intake' AND k.message_key = i.message_key
    WHERE i.state IN ('dead', 'discarded') AND i.state = p_state
      AND (p_group IS NULL OR i.consumer_group = p_group)
      AND (p_cause IS NULL OR i.cause = p_cause)
      AND (p_account IS NULL OR coalesce(e.account_id, k.account_id) = p_account)
      AND (p_tenant IS NULL OR i.tenant = p_tenant)
      AND (p_from IS NULL OR i.closed_at >= p_from)
      AND (p_until IS NULL OR i.closed_at < p_until)
      AND (p_keys IS NULL OR (i.consumer_group, i.message_key) IN (SELECT * FROM unnest(p_groups, p_keys)))
$$;

-- An instant before which every dead letter has committed, and after which every later one will be dated. A preview
-- that counts the dead letters before it, and an action that takes only those, therefore mean the same messages.
CREATE OR REPLACE FUNCTION dead_letter_mark() RETURNS timestamptz
LANGUAGE plpgsql SET search_path = plumbline, pg_temp AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(7002, 0);
    RETURN clock_timestamp();
END $$;

-- Changes the state of locked rows, and notes that in their history. A requeue only reopens the claim, and a consumer
-- then claims it like any other. One that a rebuild has counted has nothing left to add, and becomes done.
CREATE OR REPLACE FUNCTION move_dead_letters(
    p_rows tid[], p_action text, p_event text, p_audit_id bigint, OUT messages bigint, OUT covered bigint)
LANGUAGE plpgsql SET search_path = plumbline, pg_temp SET plan_cache_mode = force_custom_plan SET jit = off AS $$
BEGIN
    WITH changed AS (
        UPDATE inbox
        SET state = CASE WHEN p_action = 'discard' THEN 'discarded' WHEN p_action = 'restore' THEN 'dead'
                         WHEN settled_by IS NULL THEN 'pending' ELSE 'done' END::claim_state,
            due_at = CASE WHEN p_action = 'requeue' AND settled_by IS NULL THEN now() END,
            closed_at = CASE WHEN p_action <> 'requeue' OR settled_by IS NOT NULL THEN clock_timestamp() END,
            opened_at = CASE WHEN p_action = 'requeue' THEN now() ELSE opened_at END,
            lane = CASE WHEN p_action = 'requeue' THEN 'requeued' ELSE lane END,
            attempts = CASE WHEN p_action = 'requeue' THEN 0 ELSE attempts END,
            deliveries = CASE WHEN p_action = 'requeue' THEN 0 ELSE deliveries END,
            requeued_by = CASE WHEN p_action = 'requeue' THEN p_audit_id ELSE requeued_by END
        WHERE ctid = ANY (p_rows)
        RETURNING consumer_group, message_key, settled_by),
    noted AS (
        INSERT INTO inbox_event (consumer_group, message_key, kind, actor, audit_id)
        SELECT consumer_group, message_key, p_event, session_user, p_audit_id FROM changed)
    SELECT count(*), count(settled_by) INTO messages, covered FROM changed;
END $$;

-- 'requeue' and 'discard' take dead letters; 'restore' takes discarded ones.
CREATE OR REPLACE FUNCTION act_on_dead_letters(
    p_action text, p_reason text, p_limit bigint, p_group text, p_cause text, p_account text, p_tenant text,
    p_from timestamptz, p_until timestamptz, p_groups text[], p_keys text[],
    OUT audit_id bigint, OUT messages bigint, OUT covered bigint)
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp
SET plan_cache_mode = force_custom_plan SET jit = off AS $$
DECLARE
    v_done text := CASE p_action WHEN 'requeue' THEN 'requeued' WHEN 'discard' THEN 'discarded' WHEN 'restore' THEN 'restored' END;
    v_state claim_state := CASE WHEN p_action = 'restore' THEN 'discarded' ELSE 'dead' END;
    v_rows tid[];
    v_accounts text[];
BEGIN
    IF v_done IS NULL THEN
        PERFORM refuse('The action must be requeue, discard or restore.');
    ELSIF p_action <> 'requeue' THEN
        PERFORM block_dead_letter_mark();
    END IF;
    audit_id := next_audit_id();

    -- The conditions on i are checked again after a wait for its lock, so of two admins only the first gets a message.
    SELECT coalesce(array_agg(place), '{}'), array_agg(account_id) INTO v_rows, v_accounts FROM (
        SELECT i.ctid AS place, chosen.account_id
        FROM (SELECT * FROM dead_letters(v_state, p_group, p_cause, p_account, p_tenant, p_from, p_until, p_groups, p_keys)
              ORDER BY died_at, consumer_group COLLATE "C", message_key COLLATE "C" LIMIT p_limit) chosen
        JOIN inbox i USING (consumer_group, message_key)
        WHERE i.state::text = v_state::text AND i.closed_at = chosen.died_at
        ORDER BY i.consumer_group, i.message_key FOR NO KEY UPDATE OF i) locked;

    SELECT * INTO messages, covered FROM move_dead_letters(v_rows, p_action, v_done, audit_id);

    -- A key may be named once for each group.
    PERFORM audit(p_action,
        coalesce(nullif(concat_ws(', ',
            (SELECT counted(count(DISTINCT key), 'selected message') FROM unnest(p_keys) key HAVING p_keys IS NOT NULL),
            p_group, p_cause,
            'account ' || p_account, 'tenant ' || p_tenant), ''), 'All dead letters'),
        p_reason,
        counted(messages, 'message') || ' ' || v_done
            || CASE WHEN covered > 0 THEN ', ' || covered || ' already counted by a rebuild' ELSE '' END,
        audit_id);
    INSERT INTO audit_account
    SELECT account, act_on_dead_letters.audit_id, count(*) FROM unnest(v_accounts) account WHERE account IS NOT NULL GROUP BY 1;
END $$;

-- Why this message cannot be edited, or NULL. What the ledger said of an entry is never anybody's to change, also in
-- a broker's copy of that message.
CREATE OR REPLACE FUNCTION obstacle_to_editing(p_group text, p_key text) RETURNS text
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp AS $$
    SELECT CASE
        WHEN i.state IS NULL THEN format('%s has no message %s.', p_group, p_key)
        WHEN i.sent_at IS NULL OR EXISTS (SELECT FROM outbox WHERE message_key = p_key)
             OR EXISTS (SELECT FROM ledger_entry WHERE id = entry_of(p_key))
            THEN CASE WHEN entry_of(p_key) IS NULL THEN 'Only a message that came from another system can be edited.'
                      ELSE 'A ledger entry''s own message cannot be edited. Correct the entry instead.' END
        WHEN i.state = 'discarded' THEN 'This message is discarded. Undo that first.'
        WHEN i.state <> 'dead' THEN 'This message is not a dead letter now.' END
    FROM (SELECT) one LEFT JOIN inbox i ON (i.consumer_group, i.message_key) = (p_group, p_key)
$$;

-- What the group plumbline_intake would do with this payload. It appends the record as that group does, and takes it back.
CREATE OR REPLACE FUNCTION try_record(
    p_payload text, OUT refusal text, OUT is_new boolean, OUT opens_account boolean, OUT entry_id text, OUT account_id text,
    OUT kind entry_kind, OUT amount numeric, OUT currency text, OUT day date)
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp SET jit = off AS $$
DECLARE
    v_array jsonb;
    v_entry new_entry;
BEGIN
    v_array := jsonb_build_array(p_payload::jsonb);
    v_entry := (SELECT entry FROM read_entries(v_array));
    opens_account := NOT EXISTS (SELECT FROM account WHERE id = v_entry.account_id);
    is_new := append_entries(v_array) = 1;
    SELECT e.id, e.account_id, e.kind, e.amount, e.currency, e.day INTO entry_id, account_id, kind, amount, currency, day
    FROM ledger_entry e WHERE e.id = v_entry.id;
    RAISE SQLSTATE 'PT000';
EXCEPTION
    WHEN SQLSTATE 'PT000' THEN NULL;
    WHEN invalid_text_representation THEN
        GET STACKED DIAGNOSTICS refusal = PG_EXCEPTION_DETAIL;
        refusal := 'The record is not JSON. ' || refusal;
    WHEN SQLSTATE 'PL000' OR data_exception OR integrity_constraint_violation OR program_limit_exceeded THEN
        refusal := SQLERRM;
END $$;

-- The ledger's entry under the id that a refused record has, if there is one.
CREATE OR REPLACE FUNCTION entry_with_id_of(p_payload text) RETURNS SETOF ledger_entry
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
    SELECT * FROM ledger_entry WHERE id = (SELECT json_label(f -> 'id', f ->> 'id') FROM readable_fields(p_payload) f)
$$;

-- Gives a dead letter another payload, and requeues it. p_before is the payload that the person saw.
CREATE OR REPLACE FUNCTION edit_dead_letter(p_group text, p_key text, p_before text, p_after text, p_reason text) RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
DECLARE
    v_payload text;
    v_row tid;
    v_id bigint;
BEGIN
    SELECT payload INTO v_payload FROM inbox WHERE (consumer_group, message_key) = (p_group, p_key) FOR NO KEY UPDATE;
    PERFORM refuse(why) FROM obstacle_to_editing(p_group, p_key) why WHERE why IS NOT NULL;
    IF v_payload IS DISTINCT FROM p_before THEN
        PERFORM refuse('The payload has changed since you opened it, so nothing was saved. Open it again.');
    ELSIF p_after IS NULL OR p_after = v_payload THEN
        PERFORM refuse('Give a payload that differs from the present one, or requeue the message as it is.');
    END IF;

    v_id := audit('edit', p_group || ', ' || p_key, p_reason, '1 message edited and requeued');
    INSERT INTO message_edit VALUES (v_id, p_group, p_key, v_payload, p_after);
    INSERT INTO audit_account
    SELECT DISTINCT account_id, v_id, 1 FROM unnest(ARRAY[v_payload, p_after]) payload, read_call(payload)
    WHERE p_group = 'plumbline_intake' AND account_id IS NOT NULL;
    UPDATE inbox SET payload = p_after WHERE (consumer_group, message_key) = (p_group, p_key) RETURNING ctid INTO v_row;
    PERFORM move_dead_letters(ARRAY[v_row], 'requeue', 'edited', v_id);
    RETURN v_id;
END $$;

CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON message_edit
    FOR EACH STATEMENT WHEN (NOT is_erasing()) EXECUTE FUNCTION refuse_change('the audit log is append-only.');

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT EXECUTE ON FUNCTION dead_letters TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
GRANT EXECUTE ON FUNCTION dead_letter_mark, act_on_dead_letters, obstacle_to_editing, try_record, entry_with_id_of,
    edit_dead_letter TO plumbline_admin;
GRANT SELECT ON message_action TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
GRANT SELECT (message_key, partition, record_offset, account_id, amount, currency, is_payment) ON refused_record
    TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
