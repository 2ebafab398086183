-- Consumer groups that can be retired, and errors that are protected like payloads.

-- A retired group keeps its row, so that its done claims are pruned like any others and still count if it comes back.
ALTER TABLE consumer_group ADD retired boolean NOT NULL DEFAULT false;

-- What the worker has handlers for, side by side. Each group is also there once with an empty topic.
ALTER TABLE worker ADD groups text[] NOT NULL DEFAULT '{}', ADD topics text[] NOT NULL DEFAULT '{}';

-- An outside envelope may have no payload, so its time of sending marks it.
UPDATE inbox SET sent_at = opened_at WHERE sent_at IS NULL AND payload IS NOT NULL;
DROP INDEX inbox_outside_done;
CREATE INDEX inbox_outside_done ON inbox (closed_at) WHERE state = 'done' AND sent_at IS NOT NULL;

-- Errors and stack traces can quote a payload. The cause is what every role may know of a failure; the migration that
-- defines cause_of() fills it in.
ALTER TABLE inbox_event ADD cause text;
REVOKE SELECT ON inbox_event FROM plumbline_support, plumbline_finance;
GRANT SELECT (id, at, consumer_group, message_key, kind, attempt, cause, actor, flight) ON inbox_event
    TO plumbline_support, plumbline_finance;

-- No role may read it.
CREATE TABLE cause_salt (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    salt     uuid NOT NULL DEFAULT gen_random_uuid()
);
INSERT INTO cause_salt DEFAULT VALUES;

-- A subject that release 1.0.0 wrote can quote an error. Where one does, finance reads subjects through audit_entry.
DO $$
BEGIN
    IF EXISTS (SELECT FROM audit_log WHERE action IN ('requeue', 'discard', 'restore') AND subject LIKE '%: %') THEN
        REVOKE SELECT ON audit_log FROM plumbline_finance;
        GRANT SELECT (id, at, actor, action, reason, effect) ON audit_log TO plumbline_finance;
    END IF;
END $$;

DROP FUNCTION IF EXISTS inbox_accept(text, text, text, text, text, timestamptz);
DROP FUNCTION IF EXISTS inbox_pick(uuid, text, claim_lane, int);
DROP FUNCTION IF EXISTS inbox_fail(uuid, text, text, text, text);
DROP FUNCTION IF EXISTS worker_seen(uuid, text);
