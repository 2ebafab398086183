-- Whether the workers keep up with each Kafka topic, and an admin's word that one is no longer used.

-- A busy topic always has some lag, so a reader is behind only while its lag never falls, or stays very large.
CREATE OR REPLACE FUNCTION lag_measured() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
    NEW.behind_since := CASE
        WHEN NEW.lag = 0 OR (NEW.lag < OLD.lag AND NEW.lag <= 100000) THEN NULL
        -- After a time with no reader, the count starts again.
        WHEN OLD.measured_at < now() - interval '2 minutes' THEN now()
        ELSE coalesce(OLD.behind_since, now()) END;
    RETURN NEW;
END $$;

CREATE OR REPLACE TRIGGER measured BEFORE UPDATE OF lag ON topic_reader FOR EACH ROW EXECUTE FUNCTION lag_measured();

CREATE OR REPLACE VIEW topic_state AS
SELECT topic, lag, measured_at,
       CASE WHEN measured_at < now() - interval '2 minutes' THEN 'unread'
            WHEN EXISTS (SELECT FROM topic_reader r
                         WHERE r.topic = t.topic AND r.measured_at >= t.measured_at
                           AND r.behind_since < now() - interval '5 minutes') THEN 'behind'
            ELSE 'read' END AS state
FROM topic_lag t;

-- Why a topic cannot be forgotten, or NULL.
CREATE OR REPLACE FUNCTION topic_obstacle(p_topic text) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN t.state IS NULL THEN format('No worker has read a Kafka topic %s in the last week.', p_topic)
                WHEN t.state <> 'unread' THEN format('A worker has read %s in the last two minutes. Stop it first, or start it without that topic.', p_topic) END
    FROM (SELECT) one LEFT JOIN plumbline.topic_state t ON t.topic = p_topic
$$;

-- Drops the measurements of the readers that have stopped. Offsets and dead letters stay. Returns the audit row's id.
CREATE OR REPLACE FUNCTION forget_topic(p_topic text, p_reason text) RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
DECLARE
    v_lag bigint;
BEGIN
    PERFORM FROM topic_reader WHERE topic = p_topic ORDER BY reader FOR UPDATE;
    PERFORM refuse(why) FROM topic_obstacle(p_topic) why WHERE why IS NOT NULL;
    WITH gone AS (DELETE FROM topic_reader WHERE topic = p_topic AND measured_at < now() - interval '2 minutes' RETURNING lag)
    SELECT max(lag) INTO v_lag FROM gone;
    RETURN audit('forget_topic', p_topic, p_reason, 'No longer watched; ' || counted(v_lag, 'record') || ' unread at the last count');
END $$;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT SELECT ON topic_state TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
GRANT EXECUTE ON FUNCTION topic_obstacle, forget_topic TO plumbline_admin;
