-- Dismisses one kind of suspicion of exactly these entries, and returns how many had not been dismissed before.
CREATE OR REPLACE FUNCTION dismiss_suspicion(p_account text, p_kind text, p_entries text[], p_reason text) RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
DECLARE
    v_audit bigint := next_audit_id();
    v_stranger text;
    v_dismissed bigint;
    v_days text;
BEGIN
    SELECT given INTO v_stranger FROM unnest(p_entries) given
    WHERE NOT EXISTS (SELECT FROM ledger_entry WHERE id = given AND account_id = p_account) LIMIT 1;
    IF FOUND THEN
        PERFORM refuse(format('Account %s has no entry %s.', p_account, v_stranger));
    END IF;

    -- In order of id, so that two people who dismiss the same entries at once cannot deadlock.
    WITH dismissed AS (
        INSERT INTO dismissed_suspicion (audit_id, day, entry_id, kind, account_id)
        SELECT v_audit, day, id, p_kind, account_id FROM ledger_entry WHERE id = ANY (p_entries) ORDER BY id
        ON CONFLICT DO NOTHING RETURNING day)
    SELECT count(*), to_char(min(day), 'YYYY-MM-DD') || ' to ' || to_char(max(day), 'YYYY-MM-DD')
    INTO v_dismissed, v_days FROM dismissed;
    IF v_dismissed = 0 THEN
        PERFORM refuse('Nothing is left to dismiss. Somebody may have done it just now.');
    END IF;

    PERFORM audit('dismiss', p_account, p_reason,
                  format('%s dismissed (%s, %s)', counted(v_dismissed, 'suspicion'), replace(p_kind, '_', ' '), v_days),
                  v_audit);
    INSERT INTO audit_account VALUES (p_account, v_audit, v_dismissed);
    RETURN v_dismissed;
END $$;

REVOKE EXECUTE ON FUNCTION dismiss_suspicion FROM PUBLIC;
GRANT EXECUTE ON FUNCTION dismiss_suspicion TO plumbline_support, plumbline_finance, plumbline_admin;
