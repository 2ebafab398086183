-- Each group's deliveries, failures and backlog by the minute. The counts commit with what they count, and are kept
-- apart from the messages, so neither a crash nor pruning changes them.

CREATE OR REPLACE FUNCTION count_deliveries(p_groups text[], p_messages int) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO plumbline.queue_tally (delivered, failed, groups) SELECT p_messages, 0, p_groups WHERE p_messages > 0;
END $$;

CREATE OR REPLACE FUNCTION count_failure() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO plumbline.queue_tally (delivered, failed, groups) VALUES (0, 1, ARRAY[NEW.consumer_group]);
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER counted AFTER INSERT ON inbox_event
    FOR EACH ROW WHEN (NEW.kind IN ('failed', 'crashed', 'parked')) EXECUTE FUNCTION count_failure();

-- One of the workers that ask takes a sample: at the start of each minute, and then every ten seconds, or less often
-- while a large backlog takes long to count.
CREATE OR REPLACE FUNCTION sample_queues_if_due() RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp SET enable_seqscan = off SET jit = off AS $$
DECLARE
    v_minute constant timestamptz := date_bin('1 minute', now(), 'epoch');
BEGIN
    IF NOT pg_try_advisory_xact_lock(7018, 0) THEN
        RETURN;
    ELSIF EXISTS (SELECT FROM sampled_minute WHERE minute = v_minute AND next_due > now()) THEN
        RETURN;
    END IF;

    WITH tallied AS (DELETE FROM queue_tally RETURNING *),
    figures (minute, delivered, failed, backlog, consumer_group) AS (
        SELECT date_bin('1 minute', at, 'epoch'), delivered, failed, 0, unnest(groups) FROM tallied
        UNION ALL
        SELECT v_minute, 0, 0, count(*), consumer_group FROM inbox WHERE state = 'pending' GROUP BY consumer_group
        UNION ALL
        SELECT v_minute, 0, 0, count, consumer_group
        FROM (SELECT topic, count(*) FROM outbox WHERE relayed_at IS NULL GROUP BY 1) unrelayed JOIN subscription USING (topic))
    INSERT INTO queue_minute AS m
    SELECT minute, sum(delivered), sum(failed), sum(backlog), consumer_group FROM figures GROUP BY minute, consumer_group
    ON CONFLICT (minute, consumer_group) DO UPDATE
        SET delivered = m.delivered + excluded.delivered, failed = m.failed + excluded.failed,
            backlog = greatest(m.backlog, excluded.backlog);

    DELETE FROM queue_minute WHERE minute < v_minute - interval '168 hours';
    DELETE FROM sampled_minute WHERE minute < v_minute - interval '168 hours';
    INSERT INTO sampled_minute VALUES (v_minute, now() + greatest('10 seconds', (clock_timestamp() - now()) * 100))
    ON CONFLICT (minute) DO UPDATE SET next_due = excluded.next_due;
END $$;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT EXECUTE ON FUNCTION sample_queues_if_due TO plumbline_service;
