-- A case is a ticket reference, in any letter case, with an owner. The audit log holds all that happened in it.

-- Opens or reopens the ticket's case, and returns the reference as it was first written. An empty one has no case.
CREATE OR REPLACE FUNCTION open_case(p_ticket text) RETURNS text
LANGUAGE plpgsql SET search_path = plumbline, pg_temp AS $$
BEGIN
    p_ticket := btrim(coalesce(p_ticket, ''));
    IF length(p_ticket) > 200 THEN
        PERFORM refuse('The ticket reference is longer than 200 characters.');
    ELSIF p_ticket <> '' THEN
        INSERT INTO support_case VALUES (p_ticket, session_user, true)
        ON CONFLICT (lower(ticket)) DO UPDATE SET open = true, changed_at = now() RETURNING ticket INTO p_ticket;
    END IF;
    RETURN p_ticket;
END $$;

CREATE OR REPLACE FUNCTION note_added() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM plumbline.open_case(NEW.subject);
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER notes_open_cases AFTER INSERT ON audit_log
    FOR EACH ROW WHEN (NEW.action = 'note') EXECUTE FUNCTION note_added();

-- A NULL leaves the owner, or whether the case is open, as it is.
CREATE OR REPLACE FUNCTION change_case(p_ticket text, p_owner text, p_open boolean, p_reason text) RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
DECLARE
    c support_case;
    v_effect text;
    v_id bigint;
BEGIN
    SELECT * INTO c FROM support_case WHERE lower(ticket) = lower(btrim(p_ticket)) FOR UPDATE;
    IF NOT FOUND THEN
        PERFORM refuse(format('There is no case %s.', p_ticket));
    ELSIF p_owner IS NOT NULL THEN
        PERFORM require_staff(p_owner);
    END IF;
    v_effect := concat_ws('. ', CASE WHEN p_owner <> c.owner THEN format('Handed from %s to %s', c.owner, p_owner) END,
                                CASE WHEN p_open <> c.open THEN CASE WHEN p_open THEN 'Reopened' ELSE 'Closed' END END);
    IF v_effect = '' THEN
        PERFORM refuse(format('Case %s is %s and belongs to %s already.', c.ticket,
                              CASE WHEN c.open THEN 'open' ELSE 'closed' END, c.owner));
    END IF;
    UPDATE support_case SET owner = coalesce(p_owner, owner), open = coalesce(p_open, open), changed_at = now()
    WHERE lower(ticket) = lower(c.ticket);

    v_id := audit('case', c.ticket, p_reason, v_effect);
    INSERT INTO audit_account SELECT account_id, v_id, 1 FROM case_account WHERE key = lower(c.ticket);
    RETURN v_id;
END $$;

-- Notes and requests name their ticket. Any other action on an account belongs to the case whose reference starts its
-- reason. The key is the reference in lower case.
CREATE OR REPLACE VIEW case_activity AS
SELECT key, l.id, l.at, l.actor, l.action, CASE WHEN request_id IS NULL THEN '' ELSE l.subject END AS subject,
       l.reason, l.effect, request_id
FROM (SELECT lower(subject) AS key, id, NULL::bigint AS request_id FROM audit_log WHERE action IN ('note', 'case')
      UNION ALL
      SELECT lower(ticket), step, id FROM request, unnest(ARRAY[id, decision]) step
      UNION ALL
      SELECT lower(substring(reason, '^[^\s:,;]{1,200}')), id, NULL FROM audit_log
      WHERE action NOT IN ('note', 'case', 'request', 'apply', 'approve', 'reject', 'import')
        AND EXISTS (SELECT FROM audit_account WHERE audit_id = id)) member
JOIN audit_entry l USING (id);

CREATE OR REPLACE VIEW case_account AS
SELECT DISTINCT key, account_id FROM case_activity JOIN audit_account ON audit_id = id;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT SELECT ON case_activity, case_account TO plumbline_support, plumbline_finance, plumbline_admin;
GRANT EXECUTE ON FUNCTION change_case TO plumbline_support, plumbline_finance, plumbline_admin;
