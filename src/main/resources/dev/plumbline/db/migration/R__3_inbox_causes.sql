-- A failure's cause groups dead letters, and is all of an error that support, finance and logs get to see. An error's
-- message can hold anything that a handler read, so no word of it goes into the cause.

-- The first line of an error, with # for what varies from message to message. It may still quote a payload.
CREATE OR REPLACE FUNCTION error_pattern(p_error text) RETURNS text
LANGUAGE plpgsql IMMUTABLE STRICT SET search_path = plumbline, pg_temp AS $$
DECLARE
    -- Everything outside ASCII counts as a letter, whatever the server's locale.
    c_word constant text := '[^\u0001-/:-@[-^`{-\u007f]+';
    -- Quoted text, words with what joins them into an id, a time or an address, or else one character.
    c_piece constant text := '"[^"]*"?|`[^`]*`?|(?<![A-Za-z])''[^'']*''?|-?' || c_word || '(?:[-+.,:/@'']+' || c_word || ')*|.';
    v_line text := regexp_replace(substring(p_error, '^[^\n\r]*'), '^PSQLException: ERROR: ', 'Database: ');
    v_type text := coalesce(substring(v_line, '^[^ :]*(?:: |$)'), '');
    v_pattern text := '';
    v_piece text;
    v_keep boolean;
BEGIN
    v_line := regexp_replace(substr(v_line, length(v_type) + 1), '[\u201c-\u201e\u00ab\u00bb]', '"', 'g');
    -- Of what stands in braces, only a status is kept, as in Response{protocol=h2, code=503}.
    v_line := regexp_replace(v_line, '\{.*\m(code=[1-5][0-9][0-9])\M.*\}', ' \1');
    v_line := regexp_replace(v_line, '\{.*\}|\{[^}]*$', '#', 'g');
    FOR v_piece IN SELECT m[1] FROM regexp_matches(v_line, c_piece, 'g') m LOOP
        v_keep := CASE
            -- A status code tells one fault from another.
            WHEN v_piece ~ '^[1-5][0-9][0-9]$' THEN v_pattern ~* '(\m(http(/[0-9.]+)?|smtp|status|((status|response|error)_?)?code|response|returned|responded( with)?)( error)?[ :=(]+|^\[?)$'
                AND (v_pattern !~ '^\[?$' OR v_line ~ '^\[?[0-9]{3}:? [A-Z][a-z]')
            WHEN v_piece ~* '^(http/[0-9.]+|(http|status):[1-5][0-9][0-9])$' THEN true
            -- So does the name of a constraint or a column. Any other quoted text is a value.
            WHEN v_piece ~ '^["''`].' THEN v_piece ~ '^.[\w.]+.$' AND v_pattern ~* '\m(relation|table|column|constraint|index|field|property) $'
            WHEN v_piece ~ '[0-9]|.@|\..+\.|\m[a-z]{2,5}_[A-Za-z]{10,}\M|\m[a-f]{8,}\M' THEN false
            -- A parser names what it refused at the end, as in "Invalid UUID string: abc".
            WHEN v_pattern ~* '\m(string|value|input): $' AND v_line ~ ': \S+$' THEN false
            WHEN v_piece = 'Code' THEN true
            -- A capital in mid-sentence starts a name.
            WHEN v_piece ~ '^[A-Z][^A-Z]' THEN v_pattern !~ '[a-z#] $'
            ELSE length(v_piece) > 1 OR v_pattern !~* '\mcharacter $' END;
        v_pattern := v_pattern || CASE WHEN v_keep THEN v_piece WHEN v_piece ~ '^["''`]' THEN '"#"' ELSE '#' END;
        EXIT WHEN length(v_pattern) > 300;
    END LOOP;
    v_pattern := v_type || regexp_replace(v_pattern, '#([ -]*#)+', '#', 'g');
    RETURN CASE WHEN length(v_pattern) > 300 THEN left(v_pattern, 300) || '...' ELSE v_pattern END;
END $$;

-- The exception's type, an HTTP status, and a tag of the pattern. The salt keeps a guess at the pattern from being tested.
CREATE OR REPLACE FUNCTION cause_of(p_error text) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT concat_ws(' ',
        substring(pattern, '^([^ :]+)(?:: |$)'),
        'HTTP ' || substring(pattern, '(?i)\mhttp(?:/[0-9.]+)?(?: error| status| response code)?[ :]+([1-5][0-9][0-9])\M'),
        '[' || left(encode(sha256(convert_to(salt || pattern, 'UTF8')), 'hex'), 8) || ']')
    FROM plumbline.cause_salt, plumbline.error_pattern(p_error) pattern
$$;

-- Failures that release 1.0.0 recorded have no cause of their own, and their claims have one that quotes the error.
WITH causes AS MATERIALIZED (
    SELECT *, CASE WHEN kind = 'failed' THEN cause_of(error) ELSE error END AS cause
    FROM (SELECT DISTINCT kind, error FROM inbox_event WHERE cause IS NULL AND error IS NOT NULL) failures)
UPDATE inbox_event e SET cause = c.cause FROM causes c WHERE e.cause IS NULL AND (e.kind, e.error) = (c.kind, c.error);

UPDATE inbox i SET cause = latest.cause
FROM (SELECT DISTINCT ON (message_key, consumer_group) message_key, consumer_group, cause FROM inbox_event
      WHERE cause IS NOT NULL ORDER BY message_key, consumer_group, id DESC) latest
WHERE (i.consumer_group, i.message_key) = (latest.consumer_group, latest.message_key) AND i.cause <> latest.cause;

UPDATE inbox SET cause = cause_of(cause) WHERE cause LIKE '%: %';

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT EXECUTE ON FUNCTION error_pattern TO plumbline_admin, plumbline_service;
