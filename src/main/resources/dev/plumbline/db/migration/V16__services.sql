-- Entries from services in any language, and dead letters that a person edits.

-- An entry as a service gives it. With no used_at, it is used when it is first appended.
CREATE TYPE new_entry AS (
    id                 text COLLATE "C",
    account_id         text COLLATE "C",
    kind               entry_kind,
    amount             numeric,
    currency           text COLLATE "C",
    used_at            timestamptz,
    model              text COLLATE "C",
    feature            text COLLATE "C",
    api_key            text COLLATE "C",
    corrects           text COLLATE "C",
    units              text[],
    unit_counts        numeric[],
    unit_prices        numeric[],
    input_tokens       bigint,
    input_price        numeric,
    cached_tokens      bigint,
    cached_price       numeric,
    cache_write_tokens bigint,
    cache_write_price  numeric,
    output_tokens      bigint,
    output_price       numeric,
    reasoning_tokens   bigint,
    reasoning_price    numeric
);

CREATE TYPE unit_lists AS (units text[], counts numeric[], prices numeric[]);

-- A person's action on a message names its audit row. Earlier ones have that row's time and actor.
ALTER TABLE inbox_event
    ADD audit_id bigint,
    DROP CONSTRAINT inbox_event_kind_check,
    ADD CONSTRAINT inbox_event_kind_check
        CHECK (kind IN ('failed', 'crashed', 'parked', 'requeued', 'discarded', 'restored', 'edited'));
UPDATE inbox_event e SET audit_id = l.id FROM audit_log l
WHERE (l.at, l.actor) = (e.at, e.actor)
  AND l.action = CASE e.kind WHEN 'requeued' THEN 'requeue' WHEN 'discarded' THEN 'discard' WHEN 'restored' THEN 'restore' END;
CREATE INDEX inbox_event_by_action ON inbox_event (audit_id, message_key, consumer_group) WHERE audit_id IS NOT NULL;
GRANT SELECT (audit_id) ON inbox_event TO plumbline_support, plumbline_finance;

-- Part of the audit log: it outlives the message, and only an erasure changes it.
CREATE TABLE message_edit (
    audit_id       bigint PRIMARY KEY REFERENCES audit_log,
    consumer_group text COLLATE "C" NOT NULL,
    message_key    text COLLATE "C" NOT NULL,
    payload_before text,
    payload_after  text NOT NULL
);
GRANT SELECT (audit_id, consumer_group, message_key) ON message_edit TO plumbline_finance;
GRANT SELECT ON message_edit TO plumbline_admin, plumbline_service;

DROP FUNCTION IF EXISTS dead_letters(claim_state, text, text, text, text, timestamptz, timestamptz, text[], text[]);
