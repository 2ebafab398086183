-- The audit log. Every function that staff may call writes its row through audit(), in its own transaction.

CREATE OR REPLACE FUNCTION refuse(p_message text) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    RAISE '%', p_message USING ERRCODE = 'PL001';
END $$;

CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
    RAISE '% on %.% is not allowed: %', TG_OP, TG_TABLE_SCHEMA, TG_TABLE_NAME, TG_ARGV[0] USING ERRCODE = 'PL001';
END $$;

CREATE OR REPLACE FUNCTION is_erasing() RETURNS boolean
LANGUAGE sql STABLE AS $$ SELECT EXISTS (SELECT FROM plumbline.erasure WHERE open_in = pg_current_xact_id_if_assigned()) $$;

-- The one exception is erase_personal_data(). While it runs, it may overwrite a row's texts and nothing else.
CREATE OR REPLACE TRIGGER append_only BEFORE DELETE OR TRUNCATE ON audit_log
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change('the audit log is append-only.');
CREATE OR REPLACE TRIGGER facts_stay BEFORE UPDATE OF id, at, actor, action ON audit_log
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change('the audit log is append-only.');
CREATE OR REPLACE TRIGGER texts_stay BEFORE UPDATE ON audit_log
    FOR EACH STATEMENT WHEN (NOT is_erasing()) EXECUTE FUNCTION refuse_change('the audit log is append-only.');
CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_account
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change('the audit log is append-only.');

-- An action that audits itself last, once its effect is known, takes its id from here first.
CREATE OR REPLACE FUNCTION next_audit_id() RETURNS bigint
LANGUAGE sql AS $$ SELECT nextval('plumbline.audit_log_id_seq') $$;

CREATE OR REPLACE FUNCTION audit(p_action text, p_subject text, p_reason text, p_effect text, p_id bigint DEFAULT NULL)
RETURNS bigint
LANGUAGE plpgsql SET search_path = plumbline, pg_temp AS $$
BEGIN
    IF p_reason IS NULL OR p_reason !~ '\S' THEN
        PERFORM refuse('Give a reason. It goes into the audit log.');
    ELSIF length(p_reason) > 4000 THEN
        PERFORM refuse('The text is longer than 4,000 characters.');
    END IF;
    INSERT INTO audit_log (id, actor, action, subject, reason, effect) OVERRIDING SYSTEM VALUE
    VALUES (coalesce(p_id, next_audit_id()), session_user, p_action, p_subject, btrim(p_reason), p_effect)
    RETURNING id INTO p_id;
    RETURN p_id;
END $$;

CREATE OR REPLACE FUNCTION counted(p_count bigint, p_noun text) RETURNS text
LANGUAGE sql IMMUTABLE AS $$ SELECT p_count || ' ' || p_noun || CASE WHEN p_count = 1 THEN '' ELSE 's' END $$;

CREATE OR REPLACE FUNCTION add_note(p_account text, p_ticket text, p_text text) RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
DECLARE
    v_id bigint;
BEGIN
    IF NOT EXISTS (SELECT FROM account WHERE id = p_account) THEN
        PERFORM refuse(format('There is no account %s.', p_account));
    ELSIF p_text IS NULL OR p_text !~ '\S' THEN
        PERFORM refuse('The note is empty.');
    ELSIF length(p_ticket) > 200 THEN
        PERFORM refuse('The ticket reference is longer than 200 characters.');
    END IF;
    v_id := audit('note', btrim(coalesce(p_ticket, '')), p_text, 'Note added to ' || p_account);
    INSERT INTO audit_account VALUES (p_account, v_id, 1);
    RETURN v_id;
END $$;

CREATE OR REPLACE FUNCTION begin_outside_requeue(p_source text, p_reason text, p_groups text[], p_keys text[]) RETURNS bigint
LANGUAGE sql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
    INSERT INTO outside_requeue
    VALUES (audit('outside_requeue', p_source, p_reason, 'Asked for ' || counted(cardinality(p_keys), 'message')), p_groups, p_keys)
    RETURNING audit_id
$$;

CREATE OR REPLACE FUNCTION finish_outside_requeue(p_id bigint, p_outcome text) RETURNS boolean
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
BEGIN
    UPDATE outside_requeue SET outcome = p_outcome
    WHERE audit_id = p_id AND outcome IS NULL AND session_user = (SELECT actor FROM audit_log WHERE id = p_id);
    RETURN FOUND;
END $$;

-- A rebuild's audit row is written before its first step, so its effect is read from the rebuild.
-- Release 1.0.0 named a cause as "Type: message", and only those who may read payloads get that message.
CREATE OR REPLACE VIEW audit_entry AS
SELECT l.id, l.at, l.actor, l.action,
       CASE WHEN l.action IN ('requeue', 'discard', 'restore') AND NOT has_column_privilege('plumbline.outbox', 'payload', 'SELECT')
            THEN regexp_replace(l.subject, ': .*', ' (the rest is for admins)') ELSE l.subject END AS subject,
       l.reason,
       CASE WHEN l.action = 'outside_requeue' THEN l.effect || ': '
                || coalesce((SELECT outcome FROM outside_requeue WHERE audit_id = l.id), 'no outcome is recorded')
            WHEN r.id IS NULL THEN l.effect
            ELSE counted(r.cells_changed, 'cell') || ' changed, ' || counted(r.messages_settled, 'message') || ' counted'
                 || CASE WHEN r.status = 'finished' THEN '' ELSE ' (' || r.status || ')' END
       END AS effect
FROM audit_log l LEFT JOIN rebuild r USING (id);

-- The part of the log that concerns an account, which support may read too.
CREATE OR REPLACE VIEW account_activity AS
SELECT a.account_id, a.items, l.id, l.at, l.actor, l.action, l.subject,
       CASE WHEN l.action = 'account' THEN l.effect ELSE l.reason END AS reason,
       -- Why staff edited the account. A service's change has no reason of its own.
       CASE WHEN l.action = 'account' THEN nullif(l.reason, 'Account changed') END AS edit_reason
FROM audit_account a JOIN audit_entry l ON l.id = a.audit_id;

-- When each of a login's own audited transactions began. After a lost connection, it shows whether one committed.
CREATE OR REPLACE VIEW own_action WITH (security_barrier) AS
SELECT at FROM audit_log WHERE actor = session_user;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT EXECUTE ON FUNCTION add_note TO plumbline_support, plumbline_finance, plumbline_admin;
GRANT EXECUTE ON FUNCTION begin_outside_requeue, finish_outside_requeue TO plumbline_admin;
GRANT EXECUTE ON FUNCTION counted TO plumbline_support, plumbline_finance, plumbline_admin;
GRANT SELECT ON own_action TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
GRANT SELECT ON audit_entry TO plumbline_finance, plumbline_admin;
GRANT SELECT ON account_activity TO plumbline_support, plumbline_finance, plumbline_admin;
