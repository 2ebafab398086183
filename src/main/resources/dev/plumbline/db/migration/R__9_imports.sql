-- An import's record, and its undoing. The importer says what its files were; the ledger's trigger gives the figures.

-- Imports and undos take turns until their commit, so each sees the entries of the one before.
CREATE OR REPLACE FUNCTION await_other_imports() RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$ SELECT lock_at_read_committed(7101, 0) $$;

CREATE OR REPLACE FUNCTION begin_import(
    p_files text[], p_rows bigint, p_mapping text, p_choice text, p_provider text, p_has_ids boolean,
    p_signs_defined boolean, p_time_unit text, p_zone text, p_content bigint, p_fixed_account text, p_fixed_time text,
    p_relies_on bigint[])
RETURNS bigint
LANGUAGE sql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
    SELECT await_other_imports();
    INSERT INTO import (id, open_in, files, rows_read, mapping, choice, provider, has_ids, signs_defined, time_unit, zone,
                        content, fixed_account, fixed_time, relies_on)
    SELECT coalesce(max(id), 0) + 1, pg_current_xact_id(), p_files, p_rows, p_mapping, p_choice, p_provider, p_has_ids,
           p_signs_defined, p_time_unit, p_zone, p_content, p_fixed_account, p_fixed_time, p_relies_on
    FROM import
    RETURNING id
$$;

-- Called by the ledger's trigger. The reversals of an undo leave the import's figures as they were.
CREATE OR REPLACE FUNCTION add_to_imports(p_parts import_account[]) RETURNS void
LANGUAGE sql SET search_path = plumbline, pg_temp AS $$
    INSERT INTO import_account AS s
    SELECT import_id, account_id, min(first_at), max(last_at), sum(added), sum(corrected), sum(amount), array_agg(kinds[1])
    FROM unnest(p_parts) WHERE import_id IN (SELECT id FROM import WHERE undone_by IS NULL) GROUP BY 1, 2
    ON CONFLICT (import_id, account_id) DO UPDATE
        SET first_at = least(s.first_at, excluded.first_at), last_at = greatest(s.last_at, excluded.last_at),
            added = s.added + excluded.added, corrected = s.corrected + excluded.corrected,
            amount = s.amount + excluded.amount, kinds = s.kinds || excluded.kinds
$$;

CREATE OR REPLACE FUNCTION restatements_added() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
BEGIN
    IF EXISTS (SELECT import_id FROM added EXCEPT SELECT id FROM import WHERE open_in = pg_current_xact_id()) THEN
        PERFORM refuse('Only an import that is open in this transaction can restate an entry.');
    END IF;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER restatements_added AFTER INSERT ON import_restatement REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION restatements_added();

-- As in "+8.2 USD on 1 account, 2025-03-01 to 2025-03-02".
CREATE OR REPLACE FUNCTION change_in_words(p_totals import_total[]) RETURNS text
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp SET timezone = 'UTC' SET datestyle = 'ISO' AS $$
    SELECT string_agg(CASE WHEN amount > 0 THEN '+' ELSE '' END || trim_scale(amount) || ' ' || currency, ' and ' ORDER BY currency)
           || ' on ' || counted(sum(accounts)::bigint, 'account') || ', '
           || concat_ws(' to ', min(first_at)::date, nullif(max(last_at)::date, min(first_at)::date))
    FROM unnest(p_totals)
$$;

CREATE OR REPLACE FUNCTION record_import(p_import bigint) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
DECLARE
    v_files text[];
    v_audit bigint;
BEGIN
    UPDATE import SET open_in = NULL WHERE id = p_import AND open_in = pg_current_xact_id() RETURNING files INTO v_files;
    IF NOT FOUND THEN
        PERFORM refuse(format('Import %s was not begun in this transaction.', p_import));
    END IF;

    UPDATE import SET kinds = ARRAY(SELECT DISTINCT unnest(kinds) FROM import_account WHERE import_id = p_import)
    WHERE id = p_import;
    INSERT INTO import_total
    SELECT p_import, currency, count(*), min(first_at), max(last_at), sum(added), sum(corrected), sum(amount)
    FROM import_account s JOIN account a ON a.id = s.account_id WHERE import_id = p_import GROUP BY currency;

    SELECT audit('import', array_to_string(v_files, ', '), 'Import ' || p_import, coalesce(
               'Entries: ' || sum(added) || ' added, ' || sum(corrected) || ' corrected. ' || change_in_words(array_agg(t)),
               'No change to the ledger'))
    INTO v_audit FROM import_total t WHERE import_id = p_import;
    INSERT INTO audit_account SELECT account_id, v_audit, added + corrected FROM import_account WHERE import_id = p_import;
END $$;

-- The entries that undo an import. One that it added is taken to zero, whoever has corrected it since, and one that it
-- corrected is taken back by as much, unless staff have set that entry's amount since.
CREATE OR REPLACE FUNCTION import_reversals(p_import bigint)
RETURNS TABLE (corrects text, account_id text, kind entry_kind, currency text, used_at timestamptz, model text,
               feature text, api_key text, amount numeric, input_tokens bigint, cached_tokens bigint,
               cache_write_tokens bigint, output_tokens bigint, reasoning_tokens bigint)
LANGUAGE sql STABLE AS $$
    SELECT coalesce(corrects, id), min(account_id), min(kind), min(currency), min(used_at) FILTER (WHERE own),
           min(model) FILTER (WHERE own), min(feature) FILTER (WHERE own), min(api_key) FILTER (WHERE own),
           trim_scale(-sum(amount)), -sum(input_tokens)::bigint, -sum(cached_tokens)::bigint,
           -sum(cache_write_tokens)::bigint, -sum(output_tokens)::bigint, -sum(reasoning_tokens)::bigint
    FROM (SELECT *, true AS own FROM plumbline.ledger_entry c WHERE import_id = p_import AND NOT EXISTS (
              SELECT FROM plumbline.ledger_entry later
              WHERE later.corrects = c.corrects AND later.request_id IS NOT NULL
                AND later.recorded_at > c.recorded_at)
          UNION ALL
          SELECT c.*, false FROM plumbline.ledger_entry c JOIN plumbline.ledger_entry e ON e.id = c.corrects
          WHERE e.import_id = p_import AND e.corrects IS NULL AND c.corrects IS NOT NULL
            AND c.import_id IS DISTINCT FROM p_import AND c.account_id = e.account_id AND c.kind = e.kind) parts
    GROUP BY 1
$$;

-- Why an import cannot be undone now; NULL if it can.
CREATE OR REPLACE FUNCTION obstacle_to_undo(p_import bigint) RETURNS text
LANGUAGE sql STABLE SET search_path = plumbline, pg_temp AS $$
    SELECT coalesce(
        (SELECT format('There is no import %s.', p_import) WHERE NOT EXISTS (SELECT FROM import WHERE id = p_import)),
        (SELECT format('Import %s has been undone already.', id) FROM import WHERE id = p_import AND undone_by IS NOT NULL),
        (SELECT format('Import %s changed nothing, so there is nothing to undo.', p_import)
         WHERE NOT EXISTS (SELECT FROM import_total WHERE import_id = p_import)
           AND NOT EXISTS (SELECT FROM import_restatement WHERE import_id = p_import)),
        (SELECT format('Import %s has revised entries of import %s since. Undo that one first.', max(r.import_id), p_import)
         FROM import_restatement r JOIN import later ON later.id = r.import_id JOIN ledger_entry e ON e.id = r.entry_id
         WHERE later.id > p_import AND later.undone_by IS NULL
           AND (e.import_id = p_import
                OR EXISTS (SELECT FROM import_restatement WHERE entry_id = r.entry_id AND import_id = p_import))
         HAVING count(*) > 0),
        (SELECT format('Import %s replaced earlier entries, and request %s has since corrected its entry %s. An undo would '
                       'bring back the charge without that correction. Import the right file with --revised replace instead.',
                       p_import, c.request_id, e.id)
         FROM ledger_entry c JOIN ledger_entry e ON e.id = c.corrects
         WHERE c.corrects IS NOT NULL AND c.request_id IS NOT NULL AND e.import_id = p_import
           AND e.account_id IN (SELECT account_id FROM import_restatement r JOIN ledger_entry gone ON gone.id = r.entry_id
                                WHERE r.import_id = p_import AND r.amount IS NULL)
         LIMIT 1),
        (SELECT format('Entry %s has been corrected since, and this would take it below zero.', e.id)
         FROM ledger_entry c JOIN ledger_entry e ON e.id = c.corrects
         WHERE c.import_id = p_import
           AND NOT EXISTS (SELECT FROM ledger_entry later
                           WHERE later.corrects = e.id AND later.request_id IS NOT NULL AND later.recorded_at > c.recorded_at)
           AND e.amount * (e.amount - c.amount + (SELECT sum(amount) FROM ledger_entry WHERE corrects = e.id)) < 0
         LIMIT 1))
$$;

CREATE OR REPLACE FUNCTION undo_import(p_import bigint, p_reason text) RETURNS import_total[]
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp SET work_mem = '128MB' AS $$
DECLARE
    v_obstacle text;
    v_audit bigint := next_audit_id();
    v_totals import_total[];
BEGIN
    PERFORM await_other_imports();
    v_obstacle := obstacle_to_undo(p_import);
    IF v_obstacle IS NOT NULL THEN
        PERFORM refuse(v_obstacle);
    END IF;
    UPDATE import SET open_in = pg_current_xact_id(), undone_by = v_audit WHERE id = p_import;

    WITH reversed AS (
        INSERT INTO ledger_entry (id, import_id, corrects, account_id, kind, currency, used_at, model, feature, api_key,
                                  amount, input_tokens, cached_tokens, cache_write_tokens, output_tokens, reasoning_tokens)
        SELECT corrects || '#undo-' || p_import, p_import, r.* FROM import_reversals(p_import) r
        RETURNING account_id, currency, used_at, amount),
    by_account AS (
        SELECT account_id, currency, min(used_at) AS first_at, max(used_at) AS last_at, count(*) AS entries,
               sum(amount) AS amount
        FROM reversed GROUP BY 1, 2)
    SELECT ARRAY(SELECT (p_import, currency, count(*), min(first_at), max(last_at), 0, sum(entries), sum(amount))::import_total
                 FROM by_account GROUP BY currency)
    INTO v_totals;

    PERFORM audit('undo_import', 'Import ' || p_import || ': ' || (SELECT array_to_string(files, ', ') FROM import WHERE id = p_import),
        p_reason, coalesce('Entries: ' || sum(corrected) || ' reversed. ' || change_in_words(v_totals), 'No change to the ledger'),
        v_audit)
    FROM unnest(v_totals);
    INSERT INTO audit_account SELECT account_id, v_audit, added + corrected FROM import_account WHERE import_id = p_import;
    UPDATE import SET open_in = NULL WHERE id = p_import;
    RETURN v_totals;
END $$;

-- Everyone may see who undid an import and why, though not everyone may read the audit log.
CREATE OR REPLACE VIEW import_undoing AS
SELECT i.id AS import_id, l.at AS undone_at, l.actor AS undone_actor, l.reason AS undone_reason
FROM import i JOIN audit_log l ON l.id = i.undone_by;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT SELECT ON import_undoing TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
GRANT EXECUTE ON FUNCTION await_other_imports, begin_import, record_import, import_reversals, obstacle_to_undo, undo_import
    TO plumbline_service;
