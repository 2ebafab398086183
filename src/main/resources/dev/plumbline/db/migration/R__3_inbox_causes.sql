-- A failure's cause: the first line of its error, without what varies from message to message and without the words of
-- the payload. Dead letters are grouped by it, and it is all of an error that support, finance and logs get to see.

-- The body of a claim's message. An outside envelope has its own, even where that is NULL.
CREATE OR REPLACE FUNCTION payload_of(p_group text, p_key text) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN i.sent_at IS NULL THEN o.payload ELSE i.payload END
    FROM plumbline.inbox i LEFT JOIN plumbline.outbox o USING (message_key)
    WHERE i.consumer_group = p_group AND i.message_key = p_key
$$;

-- Everything outside ASCII counts as a letter, whatever the server's locale.
CREATE OR REPLACE FUNCTION words_of(p_text text) RETURNS text[]
LANGUAGE sql IMMUTABLE AS $$
    SELECT array_remove(regexp_split_to_array(p_text, '[\u0001-/:-@[-`{-\u007f]+'), '')
$$;

-- The words of a payload that tell something: of JSON, those in its strings and not its field names.
CREATE OR REPLACE FUNCTION payload_words(p_payload text) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE SET search_path = plumbline, pg_temp AS $$
BEGIN
    BEGIN
        p_payload := (SELECT string_agg(v #>> '{}', ' ')
                      FROM jsonb_path_query(p_payload::jsonb, 'strict $.** ? (@.type() == "string")') v);
    EXCEPTION WHEN data_exception OR program_limit_exceeded THEN
        NULL; -- It is no JSON, so all of it counts.
    END;
    RETURN ARRAY(
        SELECT unnest(words_of(concat_ws(' ', p_payload, regexp_replace(p_payload, '\\[nrt]|%20', ' ', 'g'))))
        EXCEPT
        SELECT unnest('{a,an,and,are,at,be,by,for,from,has,in,is,no,not,of,on,or,the,The,to,was,with}'::text[]));
END $$;

CREATE OR REPLACE FUNCTION cause_of(p_error text, p_payload text) RETURNS text
LANGUAGE plpgsql IMMUTABLE SET search_path = plumbline, pg_temp AS $$
DECLARE
    c_word constant text := '[^\u0001-/:-@[-^`{-\u007f]+';
    -- Quoted text, words with what joins them into an id, a time or an address, or else one character.
    c_piece constant text := '"[^"]*"?|`[^`]*`?|(?<![A-Za-z])''[^'']*''?|-?' || c_word || '(?:[-+.,:/@]+' || c_word || ')*|.';
    v_line text := regexp_replace(substring(p_error, '^[^\n\r]*'), '^PSQLException: ERROR: ', 'Database: ');
    v_type text := coalesce(substring(v_line, '^[\w$]*(?:: |$)'), '');
    v_private text[] := payload_words(p_payload);
    v_cause text := '';
    v_piece text;
    v_keep boolean;
BEGIN
    v_line := translate(substr(v_line, length(v_type) + 1), '“”„«»‘', '"""""''');
    v_line := regexp_replace(v_line, '\{.*\}|\{[^}]*$', '#', 'g');
    -- Some scripts put no space between words.
    FOR v_piece IN
        SELECT word FROM unnest(v_private) word
        WHERE octet_length(word) > length(word) AND strpos(v_line, word) > 0 ORDER BY length(word) DESC
    LOOP
        v_line := replace(v_line, v_piece, '#');
    END LOOP;
    v_private := ARRAY(SELECT lower(word) FROM unnest(v_private) word WHERE strpos(lower(v_line), lower(word)) > 0);

    FOR v_piece IN SELECT m[1] FROM regexp_matches(v_line, c_piece, 'g') m LOOP
        v_keep := CASE
            -- A status code tells one fault from another.
            WHEN v_piece ~ '^[1-5][0-9][0-9]$' THEN v_cause ~* '(\m(http(/[0-9.]+)?|smtp|status|(status|response|error)[ _]?code|responded( with)?)( error)?[ :=(]+|^\[?)$'
                AND (v_cause !~ '^\[?$' OR v_line ~ '^\[?[0-9]{3}:? [A-Z][a-z]')
            WHEN v_piece ~* '^(http/[0-9.]+|(http|status):[1-5][0-9][0-9])$' THEN true
            WHEN words_of(lower(v_piece)) && v_private THEN false
            WHEN v_piece ~ '[0-9]|.@|\m[a-z]{2,5}_[A-Za-z]{10,}\M|\m[a-f]{8,}\M' THEN false
            -- So does the name of a constraint or a column. Any other quoted text is a value.
            WHEN v_piece ~ '^["''`].' THEN v_piece ~ '^.[\w.]+.$' AND v_cause ~* '\m(relation|table|column|constraint|index|field|property) $'
            ELSE length(v_piece) > 1 OR v_cause !~* '\mcharacter $' END;
        v_cause := v_cause || CASE WHEN v_keep THEN v_piece WHEN v_piece ~ '^["''`]' THEN '"#"' ELSE '#' END;
        EXIT WHEN length(v_cause) > 300;
    END LOOP;
    v_cause := v_type || regexp_replace(v_cause, '#([ ''’-]*#)+', '#', 'g');
    RETURN CASE WHEN length(v_cause) > 300 THEN left(v_cause, 300) || '…' ELSE v_cause END;
END $$;

-- Failures that release 1.0.0 recorded have no cause of their own, and their claims have one that may quote the payload.
-- So may the audit row of an action that chose dead letters by their cause.
DO $$
BEGIN
    IF NOT EXISTS (SELECT FROM inbox_event WHERE cause IS NULL AND error IS NOT NULL) THEN
        RETURN;
    END IF;

    ALTER TABLE audit_log DISABLE TRIGGER append_only;
    UPDATE audit_log l SET subject = replace(l.subject, c.cause, c.masked)
    FROM (SELECT DISTINCT ON (a.id) a.id, named.cause, cause_of(named.cause, payload_of(named.consumer_group, named.message_key)) AS masked
          FROM (SELECT DISTINCT ON (cause) cause, consumer_group, message_key FROM inbox WHERE cause LIKE '%: %') named
          JOIN audit_log a ON a.action IN ('requeue', 'discard', 'restore') AND strpos(a.subject, named.cause) > 0
          ORDER BY a.id, length(named.cause) DESC) c
    WHERE l.id = c.id AND c.masked <> c.cause;
    ALTER TABLE audit_log ENABLE TRIGGER append_only;

    WITH causes AS MATERIALIZED (
        SELECT *, CASE WHEN kind = 'failed' THEN cause_of(error, payload_of(consumer_group, message_key)) ELSE error END AS cause
        FROM (SELECT DISTINCT consumer_group, message_key, kind, error FROM inbox_event
              WHERE cause IS NULL AND error IS NOT NULL) failures)
    UPDATE inbox_event e SET cause = c.cause FROM causes c
    WHERE (e.message_key, e.consumer_group, e.kind, e.error) = (c.message_key, c.consumer_group, c.kind, c.error);

    UPDATE inbox i SET cause = latest.cause
    FROM (SELECT DISTINCT ON (message_key, consumer_group) message_key, consumer_group, cause FROM inbox_event
          WHERE cause IS NOT NULL ORDER BY message_key, consumer_group, id DESC) latest
    WHERE (i.consumer_group, i.message_key) = (latest.consumer_group, latest.message_key) AND i.cause <> latest.cause;
END $$;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
