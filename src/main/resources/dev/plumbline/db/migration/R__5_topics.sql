-- Records from Kafka: into the ledger, or else among the dead letters of the group plumbline_intake.

CREATE OR REPLACE FUNCTION json_or_null(p_text text) RETURNS jsonb
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    RETURN p_text::jsonb;
EXCEPTION WHEN data_exception OR program_limit_exceeded THEN
    RETURN NULL;
END $$;

-- The fields of a refused record. Of broken JSON it reads those that are whole.
CREATE OR REPLACE FUNCTION readable_fields(p_payload text) RETURNS jsonb
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp AS $$
DECLARE
    v_fields jsonb := json_or_null(p_payload);
BEGIN
    IF v_fields IS NULL THEN
        SELECT jsonb_object_agg(m[1], json_or_null(m[2])) INTO v_fields
        FROM regexp_matches(left(p_payload, 65536), '"([a-z_]+)"\s*:\s*("[^"\\]*"|-?[0-9][-+.0-9eE]*)\s*[,}]', 'g') m;
    END IF;
    RETURN CASE WHEN jsonb_typeof(v_fields) = 'object' THEN flat_fields(v_fields) ELSE '{}' END;
END $$;

-- Whose call a refused record is, and what it costs.
CREATE OR REPLACE FUNCTION read_call(
    p_payload text, OUT account_id text, OUT amount numeric, OUT currency text, OUT is_payment boolean)
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp SET jit = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    v_fields jsonb := readable_fields(p_payload);
BEGIN
    is_payment := (json_kind(v_fields ->> 'kind') IN ('top_up', 'credit', 'refund')) IS TRUE;
    IF NOT is_no_label(v_fields -> 'account', v_fields ->> 'account') THEN
        account_id := json_label(v_fields -> 'account', v_fields ->> 'account');
    END IF;
    currency := substring(upper((v_fields ->> 'currency') COLLATE "C"), '^[A-Z]{3}$');
    -- The stated amount, or else the one that the quantities give, by the ledger's own rules.
    SELECT (entry).amount INTO amount FROM read_entries(jsonb_build_array('{"id": "-", "account": "-", "currency": "USD"}' || (
        SELECT coalesce(jsonb_object_agg(key, value), '{}') FROM jsonb_each(v_fields)
        WHERE CASE WHEN v_fields ->> 'amount' <> '' THEN key = 'amount'
                   ELSE key = ANY (entry_fields()) AND key ~ '_tokens$|_price$|^(images|seconds|quantity)$' END)));
EXCEPTION WHEN data_exception OR program_limit_exceeded THEN
    RETURN;
END $$;

-- Follows an edit or an erasure.
CREATE OR REPLACE FUNCTION refused_record_changed() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
BEGIN
    UPDATE refused_record SET (account_id, amount, currency, is_payment) = (SELECT * FROM read_call(NEW.payload))
    WHERE message_key = NEW.message_key;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER refused_record_changed AFTER UPDATE OF payload ON inbox
    FOR EACH ROW WHEN (NEW.consumer_group = 'plumbline_intake') EXECUTE FUNCTION refused_record_changed();

-- A discarded record is not listed: a person has decided not to bill it. A requeued one is, until it is in the ledger.
CREATE OR REPLACE VIEW unbilled_call AS
SELECT i.message_key, r.account_id, r.amount, r.currency, r.is_payment, i.state, i.cause, i.sent_at, r.topic, r.partition,
       r.record_offset
FROM inbox i LEFT JOIN refused_record r USING (message_key)
WHERE i.consumer_group = 'plumbline_intake' AND (i.state = 'pending' OR i.state = 'dead');

-- Every role reads a cause, so it holds no word of the record.
CREATE OR REPLACE FUNCTION cause_of_refusal(p_state text, p_field text, p_value text) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN p_state = 'PL002' THEN 'The record''s id is in the ledger with other content'
                WHEN p_state = 'PL004' THEN 'The record''s currency is unknown, or not that of its account'
                WHEN jsonb_typeof(plumbline.json_or_null(p_value)) IS DISTINCT FROM 'object' THEN 'The record is not a JSON object'
                WHEN p_field = ANY (plumbline.entry_fields()) THEN format('The record''s %s is missing or wrong', p_field)
                WHEN p_state = 'PL003' AND p_field <> '' THEN 'The record has an unknown field'
                ELSE 'The ledger refused the record' END
$$;

-- Groups of records that are likely to share their fate: each malformed one alone, the repeats, and the new ones.
-- Only append_entries() judges them. This spares it from reading the good ones again and again.
CREATE OR REPLACE FUNCTION sort_records(p_offsets bigint[], p_values text[]) RETURNS TABLE (offsets bigint[], texts text[])
LANGUAGE plpgsql STABLE SET search_path = plumbline, pg_temp
SET jit = off SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    v_array jsonb;
BEGIN
    v_array := (SELECT jsonb_agg(json_or_null(value) ORDER BY n) FROM unnest(p_values) WITH ORDINALITY given (value, n));
    RETURN QUERY
    SELECT array_agg(record_offset ORDER BY n), array_agg(value ORDER BY n)
    FROM (SELECT n, CASE WHEN fault IS NOT NULL THEN n WHEN (SELECT true FROM ledger_entry WHERE id = (entry).id) THEN 0 ELSE -1 END AS lot
          FROM read_entries(v_array)) sorted
    JOIN unnest(p_offsets, p_values) WITH ORDINALITY given (record_offset, value, n) USING (n)
    GROUP BY lot;
EXCEPTION WHEN data_exception OR program_limit_exceeded THEN
    RETURN QUERY SELECT p_offsets, p_values;
END $$;

-- Appends what the ledger takes, and returns a row for each append and each refused record. A refused batch is sorted,
-- and then halved until the fault stands alone. Of two records with one id, the earlier is appended.
CREATE OR REPLACE FUNCTION append_records(p_offsets bigint[], p_values text[], p_sorted boolean)
RETURNS TABLE (added int, record_offset bigint, cause text, error text)
LANGUAGE plpgsql SET search_path = plumbline, pg_temp AS $$
DECLARE
    v_half int := cardinality(p_values) / 2;
    v_state text;
    v_field text;
    v_error text;
BEGIN
    BEGIN
        added := append_entries(to_jsonb(p_values::jsonb[]));
        RETURN NEXT;
        RETURN;
    EXCEPTION WHEN SQLSTATE 'PL000' OR data_exception OR integrity_constraint_violation OR program_limit_exceeded THEN
        GET STACKED DIAGNOSTICS v_state = RETURNED_SQLSTATE, v_field = COLUMN_NAME, v_error = MESSAGE_TEXT;
    END;
    IF v_half = 0 THEN
        RETURN QUERY SELECT 0, p_offsets[1], cause_of_refusal(v_state, v_field, p_values[1]), left(v_error, 2000);
    ELSIF p_sorted THEN
        RETURN QUERY SELECT * FROM append_records(p_offsets[:v_half], p_values[:v_half], true);
        RETURN QUERY SELECT * FROM append_records(p_offsets[v_half + 1:], p_values[v_half + 1:], true);
    ELSE
        RETURN QUERY SELECT a.* FROM sort_records(p_offsets, p_values) lot, append_records(lot.offsets, lot.texts, true) a;
    END IF;
END $$;

CREATE OR REPLACE FUNCTION record_digest(p_millis bigint, p_value text) RETURNS bytea
LANGUAGE sql STABLE AS $$ SELECT sha256(convert_to(concat_ws(' ', p_millis, p_value), 'UTF8')) $$;

-- Takes records of one partition, in the order of their offsets, with their timestamps in Unix milliseconds. One with a
-- defect, which the reader has found in its bytes, is not tried. Returns the numbers of new entries and new dead letters.
CREATE OR REPLACE FUNCTION take_records(
    p_topic text, p_partition int, p_offsets bigint[], p_millis bigint[], p_values text[], p_defects text[],
    OUT added int, OUT refused int)
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp
SET jit = off SET enable_seqscan = off SET plan_cache_mode = force_generic_plan SET work_mem = '32MB' AS $$
DECLARE
    v_offsets bigint[] := p_offsets;
    v_values text[] := p_values;
    v_refused bigint[];
    v_causes text[];
    v_errors text[];
BEGIN
    -- A record that has been a dead letter is never tried again from the topic, even if the ledger would take it now:
    -- it may have been discarded, or billed under another id.
    IF array_remove(p_defects, NULL) <> '{}' OR EXISTS (
        SELECT FROM refused_record r WHERE (r.topic, r.partition) = (p_topic, p_partition)
          AND r.record_offset BETWEEN p_offsets[1] AND p_offsets[cardinality(p_offsets)])
    THEN
        SELECT array_agg(g.record_offset ORDER BY g.record_offset) FILTER (WHERE defect IS NULL),
               array_agg(value ORDER BY g.record_offset) FILTER (WHERE defect IS NULL),
               array_agg(g.record_offset) FILTER (WHERE defect IS NOT NULL), array_agg(defect) FILTER (WHERE defect IS NOT NULL)
        INTO v_offsets, v_values, v_refused, v_causes
        FROM unnest(p_offsets, p_millis, p_values, p_defects) g (record_offset, millis, value, defect)
        WHERE (SELECT true FROM refused_record r
               WHERE (r.topic, r.partition, r.record_offset, r.digest)
                   = (p_topic, p_partition, g.record_offset, record_digest(millis, value))) IS NULL;
    END IF;

    SELECT coalesce(sum(a.added), 0), v_refused || array_agg(a.record_offset) FILTER (WHERE cause IS NOT NULL),
           v_causes || array_agg(cause) FILTER (WHERE cause IS NOT NULL), v_causes || array_agg(error) FILTER (WHERE cause IS NOT NULL)
    INTO added, v_refused, v_causes, v_errors
    FROM append_records(v_offsets, v_values, false) a WHERE cardinality(v_offsets) > 0;
    refused := 0;
    IF v_refused IS NULL THEN
        RETURN;
    END IF;

    -- A refusal would only repeat itself, so a requeued record has one attempt.
    INSERT INTO consumer_group (name, outbox_only, max_attempts) VALUES ('plumbline_intake', true, 1) ON CONFLICT DO NOTHING;
    PERFORM block_dead_letter_mark();
    WITH bad AS MATERIALIZED (
        SELECT *, concat_ws(':', 'kafka', p_topic, p_partition, g.record_offset) || (
                   SELECT coalesce('#' || nullif(count(*) + 1, 1), '') FROM refused_record r
                   WHERE (r.topic, r.partition, r.record_offset) = (p_topic, p_partition, g.record_offset)) AS key
        FROM unnest(v_refused, v_causes, v_errors) f (record_offset, cause, error)
        JOIN unnest(p_offsets, p_millis, p_values) g (record_offset, millis, value) USING (record_offset)),
    remembered AS (
        INSERT INTO refused_record
        SELECT key, p_topic, p_partition, record_offset, record_digest(millis, value), c.* FROM bad, read_call(value) c
        RETURNING message_key AS key, account_id),
    parked AS (
        INSERT INTO inbox (consumer_group, message_key, tenant, sent_at, topic, payload, state, due_at, closed_at, cause)
        SELECT 'plumbline_intake', key, (SELECT tenant FROM account WHERE id = account_id),
               CASE WHEN millis BETWEEN 0 AND extract(epoch FROM now()) * 1000 THEN to_timestamp(millis / 1000.0) ELSE now() END,
               p_topic, value, 'dead', NULL, clock_timestamp(), cause
        FROM bad JOIN remembered USING (key))
    INSERT INTO inbox_event (consumer_group, message_key, kind, cause, error) SELECT 'plumbline_intake', key, 'parked', cause, error FROM bad;
    GET DIAGNOSTICS refused = ROW_COUNT;
END $$;

-- Notes that the caller's transaction takes a partition's records up to p_next. Returns false, and notes nothing, if the
-- database no longer has those up to p_taken. The row's lock makes a partition's former and new reader take turns.
CREATE OR REPLACE FUNCTION advance_position(p_reader text, p_topic_id text, p_partition int, p_taken bigint, p_next bigint)
RETURNS boolean
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
BEGIN
    IF p_taken > 0 THEN
        UPDATE topic_position SET next_offset = greatest(next_offset, p_next)
        WHERE (reader, topic_id, partition) = (p_reader, p_topic_id, p_partition) AND next_offset >= p_taken;
    ELSE
        INSERT INTO topic_position AS t VALUES (p_reader, p_topic_id, p_partition, p_next)
        ON CONFLICT (reader, topic_id, partition) DO UPDATE SET next_offset = greatest(t.next_offset, p_next);
    END IF;
    RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION record_lag(p_topic text, p_reader text, p_lag bigint) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
    INSERT INTO topic_reader (topic, reader, lag) VALUES (p_topic, p_reader, p_lag)
    ON CONFLICT (topic, reader) DO UPDATE SET lag = excluded.lag, measured_at = now();
$$;

-- Of a topic with several readers, the one furthest behind. A topic that nobody has read for a week has been given up.
CREATE OR REPLACE VIEW topic_lag AS
SELECT topic, max(lag) AS lag, min(measured_at) AS measured_at FROM topic_reader
WHERE measured_at > now() - interval '7 days' GROUP BY topic;

-- Ends a delivery whose handler could not reach its destination. Its messages stay as they were.
CREATE OR REPLACE FUNCTION inbox_put_back(p_delivery uuid) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
    DELETE FROM flight WHERE id = p_delivery;
$$;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT EXECUTE ON FUNCTION take_records, advance_position, record_lag, inbox_put_back TO plumbline_service;
GRANT SELECT ON unbilled_call, topic_lag TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
