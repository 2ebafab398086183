-- What staff do to an account: edit it, and erase its personal data.

-- A regular expression for exactly this text.
CREATE OR REPLACE FUNCTION literal_pattern(p_text text) RETURNS text
LANGUAGE sql IMMUTABLE AS $$ SELECT regexp_replace(p_text, '[\\.^$|?*+(){}\[\]]', '\\\&', 'g') $$;

-- Finds an email address, but not as a part of a longer one.
CREATE OR REPLACE FUNCTION email_pattern(p_email text) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT '(?<![[:alnum:]]|[[:alnum:]][._+-])' || plumbline.literal_pattern(nullif(btrim(p_email), '')) || '(?![.-]?[[:alnum:]])'
$$;

-- Editing -------------------------------------------------------------------------------------------------------------

-- Why a field cannot be given this value, or NULL. An empty value stands for none.
CREATE OR REPLACE FUNCTION obstacle_to_edit(p_field text, p_value text) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE
        WHEN p_field IS NULL OR p_field NOT IN ('name', 'email', 'monthly_cap') THEN 'Only name, email and monthly_cap can be edited.'
        WHEN p_value IS NULL THEN 'Give each field a value. An empty one removes the email address or the cap.'
        WHEN p_field = 'name' AND p_value !~ '\S' THEN 'The name cannot be empty.'
        WHEN p_field = 'name' AND (length(p_value) > 200 OR p_value ~ '[[:cntrl:]]')
            THEN 'The name must be one line of up to 200 characters.'
        WHEN p_field = 'email' AND (length(p_value) > 254 OR p_value ~ '[[:space:][:cntrl:]<>,;]' OR p_value !~ '^([^@]+@[^@.]+(\.[^@.]+)+)?$')
            THEN 'Give one email address, such as billing@example.com.'
        WHEN p_field = 'monthly_cap' AND p_value !~ '^([0-9]{1,20}(\.[0-9]{1,30})?)?$'
            THEN 'The cap must be zero or more, with a point for decimals and no other separator, such as 1250.50.' END
$$;

-- Writes the named fields only, so that what a service changes meanwhile is kept. p_before holds what the person saw.
-- The account's trigger writes the audit row, whose id is returned.
CREATE OR REPLACE FUNCTION edit_account(p_account text, p_fields text[], p_before text[], p_after text[], p_reason text)
RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
DECLARE
    v_old account;
    v_new account;
    v_edit record;
BEGIN
    SELECT * INTO v_old FROM account WHERE id = p_account FOR NO KEY UPDATE;
    IF NOT FOUND THEN
        PERFORM refuse(format('There is no account %s.', p_account));
    END IF;
    v_new := v_old;
    FOR v_edit IN SELECT * FROM unnest(p_fields, p_before, p_after) e (field, before, after) LOOP
        PERFORM refuse(why) FROM obstacle_to_edit(v_edit.field, v_edit.after) why WHERE why IS NOT NULL;
        IF v_edit.before IS DISTINCT FROM coalesce(CASE
                WHEN v_edit.field = 'name' THEN v_old.name
                WHEN v_edit.field = 'email' THEN v_old.email
                WHEN v_old.monthly_cap < 'Infinity' THEN trim_scale(v_old.monthly_cap)::text END, '') THEN
            PERFORM refuse(format('The %s has changed since the preview, so nothing was saved. Check it again.',
                replace(v_edit.field, '_', ' ')));
        END IF;
        CASE v_edit.field
            WHEN 'name' THEN v_new.name := v_edit.after;
            WHEN 'email' THEN v_new.email := nullif(v_edit.after, '');
            WHEN 'monthly_cap' THEN v_new.monthly_cap := nullif(v_edit.after, '')::numeric;
        END CASE;
    END LOOP;
    IF v_new IS NOT DISTINCT FROM v_old THEN
        PERFORM refuse('The account has these values already.');
    END IF;

    -- A reason often quotes the address. The space makes audit() refuse a missing reason.
    PERFORM set_config('plumbline.account_reason', coalesce(nullif(regexp_replace(p_reason,
        concat_ws('|', '$.', email_pattern(v_old.email), email_pattern(v_new.email)), '(email address)', 'gi'), ''), ' '), true);
    UPDATE account SET name = v_new.name, email = v_new.email, monthly_cap = v_new.monthly_cap WHERE id = p_account;
    PERFORM set_config('plumbline.account_reason', '', true);
    RETURN currval('audit_log_id_seq');
END $$;

-- Erasure -------------------------------------------------------------------------------------------------------------
-- The preview counts the rows of the functions named "..._to_erase", and the erasure writes those same rows.

-- How audit_account_change() words a new name. Groups 2 and 3 are the names, in JSON.
CREATE OR REPLACE FUNCTION renaming_pattern() RETURNS text
LANGUAGE sql IMMUTABLE AS $$ SELECT '(^N|, n)ame from ("(?:[^"\\]|\\.)*") to ("(?:[^"\\]|\\.)*")' $$;

-- Finds the customer's email address and present or former names as whole words, also as a file name would join them.
-- With p_distinctive, for texts that are not known to concern the account, it leaves out what could mean something
-- else: a name of one word, and a name or address that another account has. "$." matches nothing.
CREATE OR REPLACE FUNCTION mention_pattern(p_account text, p_distinctive boolean) RETURNS text
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp AS $$
    WITH names AS (
        SELECT btrim(name) AS name FROM account WHERE id = p_account
        UNION
        SELECT btrim(quoted::jsonb #>> '{}') COLLATE "default"
        FROM audit_account a JOIN audit_log l ON l.id = a.audit_id, unnest((regexp_match(l.effect, renaming_pattern()))[2:3]) quoted
        WHERE a.account_id = p_account AND l.action = 'account'),
    patterns AS (
        SELECT name, '(?<![[:alnum:]])' || regexp_replace(literal_pattern(name), '\s+', '[\\s_.-]+', 'g') || '(?![[:alnum:]])' AS pattern
        FROM names WHERE name NOT IN (p_account COLLATE "default", 'Erased customer') AND name ~ '[^[:digit:][:punct:][:space:]]')
    SELECT concat_ws('|', '$.',
        (SELECT email_pattern(email) FROM account own WHERE id = p_account
           AND NOT (p_distinctive AND EXISTS (SELECT FROM account WHERE id <> p_account AND lower(email) = lower(own.email)))),
        (SELECT string_agg(pattern, '|') FROM patterns p
         WHERE NOT p_distinctive OR (p.name ~ '\s' AND NOT EXISTS (SELECT FROM account WHERE id <> p_account AND name ~* pattern))))
$$;

-- Staff also write ticket references, such as SUP-4821, into a reason. Those stay.
CREATE OR REPLACE FUNCTION erased_reason(p_reason text) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT concat_ws(' ', string_agg(m[1], ' '), '(erased)') FROM regexp_matches(p_reason, '\m[A-Z]{3,10}-[0-9]{1,8}\M(?![-@])', 'g') m
$$;

-- Finds the account's id in a JSON field such as "account" or "customer_id".
CREATE OR REPLACE FUNCTION account_field_pattern(p_account text) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT '"\w*(?:[Aa]ccount|[Cc]ustomer|[Uu]ser)(?:_?[Ii][Dd])?"\s*:\s*(?:' || plumbline.literal_pattern(to_json(p_account)::text)
        || '|' || plumbline.literal_pattern(p_account) || '\s*[,}])'
$$;

-- Every edit of a message that was the account's in any of its versions, since one version is mostly a copy of another.
CREATE OR REPLACE FUNCTION edits_to_erase(p_account text) RETURNS TABLE (audit_id bigint, consumer_group text, message_key text)
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp AS $$
    SELECT audit_id, consumer_group, message_key FROM message_edit
    WHERE (payload_before, payload_after) IS DISTINCT FROM ('{"erased":true}', '{"erased":true}') AND (consumer_group, message_key) IN (
        SELECT consumer_group, message_key FROM message_edit m, unnest(ARRAY[payload_before, payload_after]) payload
        WHERE payload ~* (SELECT mention_pattern(p_account, true)) COLLATE "default"
           OR payload ~ (SELECT account_field_pattern(p_account)) COLLATE "default"
           OR m.audit_id IN (SELECT audit_id FROM audit_account WHERE account_id = p_account))
$$;

-- Audit rows with their texts as an erasure leaves them. The reason of an action on this account alone goes whole. Any
-- other is also somebody else's record, and loses only its mentions of this customer.
CREATE OR REPLACE FUNCTION audit_rows_to_erase(p_account text)
RETURNS TABLE (id bigint, own boolean, subject text, reason text, effect text)
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp AS $$
    WITH patterns AS MATERIALIZED (
        SELECT mention_pattern(p_account, false) COLLATE "default" AS loose, mention_pattern(p_account, true) COLLATE "default" AS distinctive),
    touched AS MATERIALIZED (
        SELECT audit_id AS id,
               NOT EXISTS (SELECT FROM audit_account o WHERE o.audit_id = a.audit_id AND o.account_id <> p_account) AS alone
        FROM (SELECT audit_id FROM audit_account WHERE account_id = p_account UNION SELECT audit_id FROM edits_to_erase(p_account)) a
        UNION
        -- An action on the account's dead letters that found none names the account only in its subject.
        SELECT id, true FROM audit_log
        WHERE action IN ('requeue', 'discard', 'restore') AND strpos(', ' || subject || ', ', ', account ' || p_account || ', ') > 0
          AND NOT EXISTS (SELECT FROM audit_account WHERE audit_id = id))
    SELECT l.id, coalesce(t.alone, false), erased.*
    FROM audit_log l LEFT JOIN touched t USING (id),
    LATERAL (SELECT CASE WHEN t.id IS NULL THEN distinctive ELSE loose END AS mention FROM patterns) m,
    LATERAL (SELECT
        CASE WHEN l.action IN ('import', 'undo_import', 'attach_bill') THEN regexp_replace(l.subject, mention, '(erased)', 'gi')
             -- Release 1.0.0 quoted the error here.
             WHEN l.action IN ('requeue', 'discard', 'restore') AND (t.id IS NOT NULL OR l.subject ~* mention)
                 THEN regexp_replace(l.subject, ': .*', ' (erased)')
             ELSE l.subject END AS subject,
        -- Plumbline itself wrote the first two kinds.
        CASE WHEN l.action IN ('import', 'scheduled_rebuild') THEN l.reason
             WHEN l.action = 'account' AND l.reason IN ('Account changed', 'Personal data erased') THEN l.reason
             WHEN t.alone THEN erased_reason(regexp_replace(l.reason, mention, '', 'gi'))
             ELSE regexp_replace(l.reason, mention, '(erased)', 'gi') END AS reason,
        CASE WHEN l.action = 'account' AND t.alone THEN regexp_replace(l.effect, renaming_pattern(), '\1ame changed')
             ELSE l.effect END AS effect) erased
    WHERE (l.subject, l.reason, l.effect) <> (erased.subject, erased.reason, erased.effect)
$$;

-- The account's messages whose payload says more than the ledger does. What is left is an entry's id, account and
-- amount, so every consumer can still handle the message.
CREATE OR REPLACE FUNCTION messages_to_erase(p_account text) RETURNS TABLE (message_key text, payload text)
LANGUAGE sql STABLE AS $$
    SELECT o.message_key, figures
    FROM plumbline.ledger_entry e JOIN plumbline.outbox o ON o.message_key = plumbline.message_key_of(e.id),
         plumbline.payload_of(e.id, e.account_id, e.amount, e.currency) figures
    WHERE e.account_id = p_account AND o.payload <> figures
$$;

-- Envelopes from outside brokers. One is the account's if its key is that of one of its entries, if its payload has the
-- account's id in a JSON field such as "account" or "customer_id", or if it mentions the customer.
CREATE OR REPLACE FUNCTION envelopes_to_erase(p_account text)
RETURNS TABLE (consumer_group text, message_key text, payload text, unhandled boolean)
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp AS $$
    SELECT i.consumer_group, i.message_key, erased, i.state <> 'done' AND e.id IS NULL
    FROM inbox i LEFT JOIN ledger_entry e ON e.id = entry_of(i.message_key),
         coalesce(payload_of(e.id, e.account_id, e.amount, e.currency), '{"erased":true}') erased
    -- The states are spelled out as the partial indexes have them.
    WHERE (i.state = 'pending' OR i.state IN ('dead', 'discarded') OR (i.state = 'done' AND i.sent_at IS NOT NULL))
      AND i.payload <> erased COLLATE "default"
      AND (e.account_id = p_account
           OR i.payload ~* (SELECT mention_pattern(p_account, true)) COLLATE "default"
           OR i.payload ~ (SELECT account_field_pattern(p_account)) COLLATE "default")
$$;

-- Failures and refusals of the account's messages, and those of any message whose error mentions the customer.
CREATE OR REPLACE FUNCTION errors_to_erase(p_account text) RETURNS TABLE (message_key text, consumer_group text, id bigint)
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp AS $$
    SELECT v.message_key, v.consumer_group, v.id
    FROM inbox_event v LEFT JOIN ledger_entry e ON e.id = entry_of(v.message_key)
    WHERE (v.kind = 'failed' OR v.error <> v.cause) AND num_nonnulls(v.error, v.stack_trace) > 0
      AND (e.account_id = p_account
           OR (v.consumer_group, v.message_key) IN (SELECT consumer_group COLLATE "C", message_key COLLATE "C" FROM envelopes_to_erase(p_account))
           OR (v.consumer_group, v.message_key) IN (SELECT consumer_group COLLATE "C", message_key COLLATE "C" FROM edits_to_erase(p_account))
           OR concat_ws(' ', v.error, v.stack_trace) ~* (SELECT mention_pattern(p_account, true)) COLLATE "default")
$$;

-- What an erasure would remove now. own_texts are notes, reasons and former names of actions on this account alone, and
-- shared_texts those of other actions that lose a mention. unhandled are the payloads that a consumer may still need.
CREATE OR REPLACE FUNCTION personal_data_of(
    p_account text, OUT has_name boolean, OUT has_email boolean, OUT own_texts bigint, OUT shared_texts bigint,
    OUT payloads bigint, OUT unhandled bigint, OUT errors bigint)
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp SET jit = off AS $$
BEGIN
    SELECT name <> 'Erased customer', email IS NOT NULL INTO has_name, has_email FROM account WHERE id = p_account;
    IF NOT FOUND THEN
        RAISE 'There is no account %.', p_account USING ERRCODE = 'PL001';
    END IF;
    SELECT count(*) FILTER (WHERE own), count(*) FILTER (WHERE NOT own) INTO own_texts, shared_texts FROM audit_rows_to_erase(p_account);
    SELECT count(*) + (SELECT count(*) FROM messages_to_erase(p_account)) + (SELECT count(*) FROM edits_to_erase(p_account)),
           count(*) FILTER (WHERE e.unhandled)
    INTO payloads, unhandled FROM envelopes_to_erase(p_account) e;
    SELECT count(*) INTO errors FROM errors_to_erase(p_account);
END $$;

-- Returns the effect in words. No role may call it: it is for the function that carries out an approved request.
-- Each step finds its rows through what the later steps erase, so their order matters.
CREATE OR REPLACE FUNCTION erase_personal_data(p_account text) RETURNS text
LANGUAGE plpgsql SET search_path = plumbline, pg_temp SET jit = off AS $$
DECLARE
    v_found record;
    v_erasure bigint;
BEGIN
    -- Two erasures can overwrite one shared reason, and the second must start from what the first has left.
    PERFORM lock_at_read_committed(7201, 0);
    PERFORM FROM account WHERE id = p_account FOR NO KEY UPDATE;
    v_found := personal_data_of(p_account);
    INSERT INTO erasure (account_id, open_in) VALUES (p_account, pg_current_xact_id()) RETURNING id INTO v_erasure;

    UPDATE outbox o SET payload = m.payload FROM messages_to_erase(p_account) m WHERE o.message_key = m.message_key COLLATE "C";
    PERFORM FROM inbox i JOIN envelopes_to_erase(p_account) e USING (consumer_group, message_key)
    ORDER BY i.consumer_group, i.message_key FOR NO KEY UPDATE OF i;
    UPDATE inbox_event v SET error = NULL, stack_trace = NULL FROM errors_to_erase(p_account) e
    WHERE (v.message_key, v.consumer_group, v.id) = (e.message_key, e.consumer_group, e.id);
    UPDATE inbox i SET payload = e.payload FROM envelopes_to_erase(p_account) e
    WHERE (i.consumer_group, i.message_key) = (e.consumer_group, e.message_key);

    UPDATE import i SET files = erased.files
    FROM (SELECT id, ARRAY(SELECT regexp_replace(file, mention COLLATE "default", '(erased)', 'gi') FROM unnest(files) file) AS files
          FROM (SELECT id, files, CASE WHEN EXISTS (SELECT FROM import_account WHERE import_id = id AND account_id = p_account)
                    THEN (SELECT mention_pattern(p_account, false)) ELSE (SELECT mention_pattern(p_account, true)) END AS mention
                FROM import) each_import) erased
    WHERE i.id = erased.id AND i.files <> erased.files;

    UPDATE attached_bill SET result = jsonb_set(result, '{files}', to_jsonb(ARRAY(
        SELECT regexp_replace(file, (SELECT mention_pattern(p_account, true)) COLLATE "default", '(erased)', 'gi')
        FROM jsonb_array_elements_text(result -> 'files') file)));

    -- An acceptance has the time of its audit row, and a rebuild the id.
    WITH erased AS MATERIALIZED (
        SELECT e.*, l.at, l.action, l.reason AS former_reason FROM audit_rows_to_erase(p_account) e JOIN audit_log l USING (id)),
    edits AS (
        UPDATE message_edit SET payload_before = '{"erased":true}', payload_after = '{"erased":true}'
        WHERE audit_id IN (SELECT audit_id FROM edits_to_erase(p_account))),
    rebuilds AS (
        UPDATE rebuild r SET reason = e.reason FROM erased e WHERE r.id = e.id),
    acceptances AS (
        UPDATE accepted_difference d SET reason = e.reason FROM erased e
        WHERE e.action = 'accept' AND (d.at, d.reason) = (e.at, e.former_reason))
    UPDATE audit_log l SET subject = e.subject, reason = e.reason, effect = e.effect FROM erased e WHERE l.id = e.id;

    PERFORM set_config('plumbline.account_reason', 'Personal data erased', true);
    UPDATE account SET name = 'Erased customer', email = NULL WHERE id = p_account;
    PERFORM set_config('plumbline.account_reason', '', true);
    UPDATE erasure SET open_in = NULL WHERE id = v_erasure;

    RETURN coalesce('Erased ' || nullif(concat_ws(', ',
        CASE WHEN v_found.has_name THEN 'the name' END,
        CASE WHEN v_found.has_email THEN 'the email address' END,
        'the texts of ' || counted(nullif(v_found.own_texts, 0), 'action'),
        'mentions in ' || counted(nullif(v_found.shared_texts, 0), 'other action'),
        counted(nullif(v_found.payloads, 0), 'payload'),
        'the details of ' || counted(nullif(v_found.errors, 0), 'error')), ''), 'Nothing was left to erase');
END $$;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT EXECUTE ON FUNCTION obstacle_to_edit, edit_account TO plumbline_support, plumbline_finance, plumbline_admin;
GRANT EXECUTE ON FUNCTION personal_data_of, audit_rows_to_erase, messages_to_erase, envelopes_to_erase, errors_to_erase,
    edits_to_erase, account_field_pattern, mention_pattern, renaming_pattern, email_pattern, literal_pattern, erased_reason TO plumbline_admin;
