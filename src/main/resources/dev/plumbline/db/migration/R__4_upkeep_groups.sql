-- What admins do to consumer groups, and the settings that all workers share.

-- Why a group's subscriptions cannot be changed at all, or NULL.
CREATE OR REPLACE FUNCTION group_obstacle(p_group text) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN g.name IS NULL THEN format('There is no consumer group %s.', p_group)
                WHEN g.name = 'plumbline_intake' THEN 'plumbline_intake is built in: it holds the Kafka records that the ledger refused.'
                WHEN g.outbox_only THEN format('%s is built in: it keeps a daily summary, and gets every usage message.', p_group) END
    FROM (SELECT) one LEFT JOIN plumbline.consumer_group g ON g.name = p_group AND NOT g.retired
$$;

-- Why a group, or with p_topic one of its subscriptions, cannot be removed now, or NULL.
CREATE OR REPLACE FUNCTION removal_obstacle(p_group text, p_topic text) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT coalesce(plumbline.group_obstacle(p_group), CASE
        WHEN p_topic IS NOT NULL AND (p_topic, p_group) NOT IN (SELECT topic, consumer_group FROM plumbline.subscription)
            THEN format('%s is not subscribed to %s.', p_group, p_topic)
        WHEN (p_group, coalesce(p_topic, '')) IN (SELECT consumer_group, topic FROM plumbline.served)
            THEN format('A live worker serves %s. Stop it first, or deploy it without that %s.',
                concat_ws(' in ', p_topic, p_group), CASE WHEN p_topic IS NULL THEN 'subscriber' ELSE 'topic' END) END)
$$;

-- The claims that such a removal drops.
CREATE OR REPLACE FUNCTION unfinished_claims(p_group text, p_topic text)
RETURNS TABLE (message_key text, state claim_state, outside boolean)
LANGUAGE sql STABLE AS $$
    SELECT i.message_key, i.state, i.sent_at IS NOT NULL FROM plumbline.inbox i
    WHERE i.consumer_group = p_group AND (i.state = 'pending' OR i.state IN ('dead', 'discarded'))
      AND (p_topic IS NULL
           OR p_topic = coalesce(i.topic, (SELECT o.topic FROM plumbline.outbox o WHERE o.message_key = i.message_key)))
$$;

CREATE OR REPLACE FUNCTION drop_unfinished_claims(p_group text, p_topic text, OUT messages bigint, OUT outside bigint)
LANGUAGE plpgsql SET search_path = plumbline, pg_temp SET plan_cache_mode = force_custom_plan AS $$
DECLARE
    v_rows tid[] := inbox_lock(p_group, ARRAY(SELECT message_key FROM unfinished_claims(p_group, p_topic)), '{pending,dead,discarded}');
BEGIN
    WITH gone AS (DELETE FROM inbox WHERE ctid = ANY (v_rows) RETURNING message_key, sent_at),
    history AS (DELETE FROM inbox_event e USING gone WHERE e.message_key = gone.message_key AND e.consumer_group = p_group)
    SELECT count(*), count(sent_at) INTO messages, outside FROM gone;
END $$;

-- Retires a group or, with p_topic, ends one of its subscriptions. Done claims stay until they are pruned, so a group
-- that comes back and is backfilled handles nothing twice. Outside envelopes are kept nowhere else, so it drops at most
-- the p_outside that were previewed.
CREATE OR REPLACE FUNCTION remove_subscriptions(
    p_group text, p_topic text, p_reason text, p_outside bigint DEFAULT 0, OUT audit_id bigint, OUT messages bigint)
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp SET lock_timeout = '5s' AS $$
DECLARE
    v_topics text;
    v_bulk record;
    v_rest record;
BEGIN
    PERFORM FROM consumer_group WHERE name = p_group FOR NO KEY UPDATE;
    PERFORM refuse(why) FROM removal_obstacle(p_group, p_topic) why WHERE why IS NOT NULL;

    -- Most claims are dropped while the relay runs on. The relay waits only while those that it made meanwhile are dropped.
    v_bulk := drop_unfinished_claims(p_group, p_topic);
    PERFORM lock_at_read_committed(7002, 1);
    v_rest := drop_unfinished_claims(p_group, p_topic);
    IF v_bulk.outside + v_rest.outside > coalesce(p_outside, 0) THEN
        PERFORM refuse('More envelopes have come from an outside broker since the preview, and they would be gone for good.'
            ' Nothing was changed. Stop what sends them, and preview again.');
    END IF;
    messages := v_bulk.messages + v_rest.messages;
    WITH ended AS (
        DELETE FROM subscription WHERE consumer_group = p_group AND topic = coalesce(p_topic, topic) RETURNING topic)
    SELECT string_agg(topic, ', ' ORDER BY topic) INTO v_topics FROM ended;
    UPDATE consumer_group SET retired = true, paused = false WHERE name = p_group AND p_topic IS NULL;

    audit_id := audit(CASE WHEN p_topic IS NULL THEN 'retire' ELSE 'unsubscribe' END, p_group, p_reason,
        concat_ws('; ', counted(messages, 'unfinished message') || ' dropped', 'no longer gets ' || v_topics));
EXCEPTION WHEN lock_not_available THEN
    PERFORM refuse('A transaction that takes in or handles messages has been open for several seconds. Nothing was changed. Try again.');
END $$;

-- The retained messages of a group's topics that it was never given.
CREATE OR REPLACE FUNCTION missed_messages(p_group text) RETURNS TABLE (message_key text, topic text, created_at timestamptz)
LANGUAGE sql STABLE AS $$
    SELECT o.message_key, o.topic, o.created_at FROM plumbline.outbox o JOIN plumbline.subscription s USING (topic)
    WHERE s.consumer_group = p_group AND o.relayed_at IS NOT NULL
      AND NOT EXISTS (SELECT FROM plumbline.inbox i WHERE i.consumer_group = p_group AND i.message_key = o.message_key)
$$;

CREATE OR REPLACE FUNCTION backfill_group(p_group text, p_reason text, OUT audit_id bigint, OUT messages bigint)
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp SET plan_cache_mode = force_custom_plan AS $$
BEGIN
    PERFORM FROM consumer_group WHERE name = p_group FOR NO KEY UPDATE;
    PERFORM refuse(why) FROM group_obstacle(p_group) why WHERE why IS NOT NULL;

    -- Waits for a relay that began before the group subscribed.
    PERFORM FROM outbox
    WHERE relayed_at IS NULL AND topic IN (SELECT topic FROM subscription WHERE consumer_group = p_group)
    ORDER BY message_key FOR SHARE;

    -- The lock keeps pruning off a message until its claim has committed. Fresh messages have a lane of their own.
    INSERT INTO inbox (consumer_group, message_key, tenant, event_day, lane)
    SELECT p_group, o.message_key, o.tenant, o.event_day, 'requeued'
    FROM outbox o JOIN missed_messages(p_group) USING (message_key)
    ORDER BY o.message_key FOR KEY SHARE OF o
    ON CONFLICT (consumer_group, message_key) DO NOTHING;
    GET DIAGNOSTICS messages = ROW_COUNT;
    audit_id := audit('backfill', p_group, p_reason, counted(messages, 'message') || ' queued');
END $$;

CREATE OR REPLACE FUNCTION pause_group(p_group text, p_paused boolean, p_reason text) RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
BEGIN
    UPDATE consumer_group SET paused = p_paused WHERE name = p_group AND NOT retired;
    IF NOT FOUND THEN
        PERFORM refuse(format('There is no consumer group %s.', p_group));
    END IF;
    RETURN audit(CASE WHEN p_paused THEN 'pause' ELSE 'resume' END, p_group, p_reason,
        CASE WHEN p_paused THEN 'Deliveries wait' ELSE 'Deliveries go on' END);
END $$;

CREATE OR REPLACE FUNCTION interval_in_words(p_time interval) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN s % 86400 = 0 THEN plumbline.counted((s / 86400)::bigint, 'day')
                WHEN s % 3600 = 0 THEN plumbline.counted((s / 3600)::bigint, 'hour')
                WHEN s % 60 = 0 THEN plumbline.counted((s / 60)::bigint, 'minute')
                WHEN s = 1 THEN '1 second' ELSE trim_scale(s) || ' seconds' END
    FROM (SELECT extract(epoch FROM p_time) AS s) seconds
$$;

-- Triggers audit the settings, so that a worker's option and an owner's UPDATE are on record like an admin's action.
CREATE OR REPLACE FUNCTION retention_changed() RETURNS trigger
LANGUAGE plpgsql SET search_path = plumbline, pg_temp AS $$
BEGIN
    PERFORM audit('retention', 'Finished messages',
        coalesce(nullif(current_setting('plumbline.retention_reason', true), ''), 'Set by a service or in SQL'),
        format('Kept for %s instead of %s', interval_in_words(NEW.keep_for), interval_in_words(OLD.keep_for)));
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER audited AFTER UPDATE OF keep_for ON retention
    FOR EACH ROW WHEN (NEW.keep_for <> OLD.keep_for) EXECUTE FUNCTION retention_changed();

CREATE OR REPLACE FUNCTION schedule_changed() RETURNS trigger
LANGUAGE plpgsql SET search_path = plumbline, pg_temp AS $$
BEGIN
    PERFORM audit('schedule', 'Scheduled rebuild', 'Set by a worker or in SQL',
        format('Covers %s every %s instead of %s every %s', counted(NEW.days, 'day'), interval_in_words(NEW.every),
            counted(OLD.days, 'day'), interval_in_words(OLD.every)));
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER audited AFTER UPDATE OF every, days ON rebuild_schedule
    FOR EACH ROW WHEN ((NEW.every, NEW.days) <> (OLD.every, OLD.days)) EXECUTE FUNCTION schedule_changed();

-- For a service.
CREATE OR REPLACE FUNCTION set_retention(p_keep_for interval) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
    UPDATE retention SET keep_for = p_keep_for;
$$;

-- For an admin. Returns the audit row's id.
CREATE OR REPLACE FUNCTION change_retention(p_days int, p_reason text) RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
BEGIN
    IF NOT coalesce(p_days BETWEEN 1 AND 3650, false) THEN
        PERFORM refuse('The retention must be from 1 to 3,650 days.');
    END IF;
    -- The space makes audit() refuse a missing reason.
    PERFORM set_config('plumbline.retention_reason', coalesce(nullif(p_reason, ''), ' '), true);
    UPDATE retention SET keep_for = make_interval(days => p_days) WHERE keep_for <> make_interval(days => p_days);
    IF NOT FOUND THEN
        PERFORM refuse(format('The retention is %s already.', counted(p_days, 'day')));
    END IF;
    PERFORM set_config('plumbline.retention_reason', '', true);
    RETURN currval('audit_log_id_seq');
END $$;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT EXECUTE ON FUNCTION counted, interval_in_words TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
GRANT EXECUTE ON FUNCTION set_retention TO plumbline_service;
GRANT EXECUTE ON FUNCTION group_obstacle, removal_obstacle, unfinished_claims, remove_subscriptions, missed_messages,
    backfill_group, pause_group, change_retention TO plumbline_admin;
