-- Delivery: pick a batch, claim it in the handler's transaction, and record what went wrong. The table flight has one
-- row for each unfinished delivery.
-- Locks are always taken in this order: the delivery's row, the dead-letter lock, outbox rows, the subscription lock,
-- inbox rows by (group, key), summary cells.
-- Advisory locks use the two-key form, with first keys from 7001 to 7004.

-- Shares the dead-letter lock. A transaction holds it while it dates a dead letter, and dead_letter_mark() waits for it.
CREATE OR REPLACE FUNCTION block_dead_letter_mark() RETURNS void
LANGUAGE sql AS $$ SELECT pg_catalog.pg_advisory_xact_lock_shared(7002, 0) $$;

-- The only lookup of a claim for a change of state: by (consumer group, message key), as the unique index has it.
-- Returns the locked rows that are in one of the states and that no rebuild has counted.
CREATE OR REPLACE FUNCTION inbox_lock(p_group text, p_keys text[], p_states claim_state[]) RETURNS tid[]
LANGUAGE plpgsql SET search_path = plumbline, pg_temp
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off AS $$
BEGIN
    RETURN ARRAY(
        SELECT ctid FROM inbox
        WHERE consumer_group = p_group AND message_key = ANY (p_keys) AND state = ANY (p_states) AND settled_by IS NULL
        ORDER BY message_key FOR NO KEY UPDATE);
END $$;

-- Returns the keys whose effect the caller must now apply, in this transaction. Each key is returned to one committed
-- caller, ever. A rebuild passes its id and also gets the dead and discarded ones, which keep their state and record.
CREATE OR REPLACE FUNCTION inbox_claim(p_group text, p_keys text[], p_rebuild bigint) RETURNS text[]
LANGUAGE plpgsql SET search_path = plumbline, pg_temp SET enable_seqscan = off SET jit = off AS $$
DECLARE
    v_rows tid[] := inbox_lock(p_group, p_keys,
        CASE WHEN p_rebuild IS NULL THEN '{pending}' ELSE '{pending,dead,discarded}' END::claim_state[]);
    v_keys text[];
BEGIN
    WITH claimed AS (
        UPDATE inbox
        SET state = CASE WHEN state = 'pending' THEN 'done' ELSE state END,
            due_at = NULL,
            closed_at = coalesce(closed_at, clock_timestamp()),
            deliveries = deliveries + (p_rebuild IS NULL)::int,
            settled_by = p_rebuild
        WHERE ctid = ANY (v_rows)
        RETURNING message_key)
    SELECT coalesce(array_agg(message_key), '{}') INTO v_keys FROM claimed;
    RETURN v_keys;
END $$;

-- The group's topics that a process did not subscribe to: another release did. Their messages wait for that release,
-- since this one's handler might take them for something else, or mark them done without acting on them.
CREATE OR REPLACE FUNCTION other_topics(p_group text, p_topics text[]) RETURNS SETOF text
LANGUAGE sql STABLE AS $$
    SELECT topic FROM plumbline.subscription WHERE consumer_group = p_group AND topic <> ALL (p_topics)
$$;

-- Starts a delivery of one lane's due messages, and returns its size. With nothing due, it starts none.
CREATE OR REPLACE FUNCTION inbox_pick(
    p_delivery uuid, p_group text, p_lane claim_lane, p_limit int, p_topics text[] DEFAULT NULL) RETURNS int
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off AS $$
DECLARE
    v_others text[] := ARRAY(SELECT * FROM other_topics(p_group, p_topics));
    v_keys text[];
BEGIN
    IF (SELECT paused FROM consumer_group WHERE name = p_group) THEN
        RETURN 0;
    END IF;
    PERFORM pg_advisory_xact_lock(7001, hashtext(p_group));
    v_keys := ARRAY(
        SELECT message_key FROM inbox i
        WHERE consumer_group = p_group AND lane = p_lane AND state = 'pending' AND due_at <= now()
          AND message_key NOT IN (SELECT unnest(message_keys) FROM flight WHERE consumer_group = p_group)
          AND (v_others = '{}'
               OR coalesce(i.topic, (SELECT o.topic FROM outbox o WHERE o.message_key = i.message_key), '') <> ALL (v_others))
        ORDER BY due_at LIMIT p_limit);
    IF cardinality(v_keys) > 0 THEN
        INSERT INTO flight (id, consumer_group, message_keys) VALUES (p_delivery, p_group, v_keys);
    END IF;
    RETURN cardinality(v_keys);
END $$;

-- The lanes that have something due, so that an idle worker asks one question for all of its groups.
CREATE OR REPLACE FUNCTION inbox_due_lanes() RETURNS TABLE (consumer_group text, lane claim_lane)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = plumbline, pg_temp
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off AS $$
    SELECT g.name, l.lane
    FROM consumer_group g, unnest(enum_range(NULL::claim_lane)) l (lane), LATERAL (
        SELECT FROM inbox i
        WHERE i.consumer_group = g.name AND i.lane = l.lane AND i.state = 'pending' AND i.due_at <= now()
        ORDER BY i.due_at LIMIT 1) due
    WHERE NOT g.paused
$$;

-- Whether any of a group's due messages is for a process with these topics.
CREATE OR REPLACE FUNCTION inbox_has_due(p_group text, p_topics text[]) RETURNS boolean
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = plumbline, pg_temp SET enable_seqscan = off SET jit = off AS $$
    SELECT EXISTS (
        SELECT FROM inbox i
        WHERE consumer_group = p_group AND state = 'pending' AND due_at <= now()
          AND coalesce(i.topic, (SELECT o.topic FROM outbox o WHERE o.message_key = i.message_key), '')
              NOT IN (SELECT * FROM other_topics(p_group, p_topics)))
$$;

-- Opens the handler's transaction. The deletion of the delivery's row and the done marks commit with the handler's
-- effect, or not at all. A delivery that inbox_recover() has ended in the meantime yields no keys.
CREATE OR REPLACE FUNCTION inbox_take(p_delivery uuid) RETURNS text[]
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
DECLARE
    v_group text;
    v_keys text[];
BEGIN
    DELETE FROM flight WHERE id = p_delivery RETURNING consumer_group, message_keys INTO v_group, v_keys;
    v_keys := CASE WHEN FOUND THEN inbox_claim(v_group, v_keys, NULL) ELSE '{}' END;
    PERFORM count_deliveries(ARRAY[v_group], cardinality(v_keys));
    RETURN v_keys;
END $$;

-- The handler failed. For a single message, that counts as an attempt. For a batch no attempt is counted, and each
-- of its messages is retried on its own.
-- Returns what may be logged of a single message's failure, and otherwise NULL.
CREATE OR REPLACE FUNCTION inbox_fail(p_delivery uuid, p_kind text, p_error text, p_stack_trace text)
RETURNS text
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp SET enable_seqscan = off SET jit = off AS $$
DECLARE
    v_delivery flight;
    v_rows tid[];
    v_cause text;
BEGIN
    DELETE FROM flight WHERE id = p_delivery RETURNING * INTO v_delivery;
    IF NOT FOUND THEN
        RETURN NULL; -- inbox_recover() has ended this delivery already.
    END IF;
    PERFORM block_dead_letter_mark();
    v_rows := inbox_lock(v_delivery.consumer_group, v_delivery.message_keys, '{pending}');
    IF cardinality(v_delivery.message_keys) > 1 THEN
        UPDATE inbox SET lane = 'alone' WHERE ctid = ANY (v_rows);
        RETURN NULL;
    END IF;

    v_cause := CASE WHEN p_kind = 'crashed' THEN p_error ELSE cause_of(p_error) END;
    WITH failed AS (
        UPDATE inbox i
        SET attempts = attempts + 1,
            deliveries = deliveries + 1,
            lane = 'alone',
            cause = v_cause,
            state = CASE WHEN attempts + 1 >= g.max_attempts THEN 'dead' ELSE 'pending' END::claim_state,
            closed_at = CASE WHEN attempts + 1 >= g.max_attempts THEN clock_timestamp() END,
            -- Doubles each time. The jitter spreads out messages that failed together.
            due_at = CASE WHEN attempts + 1 < g.max_attempts
                THEN now() + least(g.first_delay * 2 ^ least(attempts, 20), g.max_delay) * (0.5 + random() / 2) END
        FROM consumer_group g
        WHERE i.ctid = ANY (v_rows) AND g.name = i.consumer_group
        RETURNING i.consumer_group, i.message_key, i.attempts)
    INSERT INTO inbox_event (consumer_group, message_key, kind, attempt, cause, error, stack_trace, flight)
    SELECT consumer_group, message_key, p_kind, attempts, v_cause, p_error, p_stack_trace,
           CASE WHEN p_kind = 'crashed' THEN p_delivery END
    FROM failed;

    -- A rebuild may have counted the message meanwhile, but its claim cannot be missing.
    IF NOT FOUND AND NOT EXISTS (
        SELECT FROM inbox WHERE consumer_group = v_delivery.consumer_group AND message_key = v_delivery.message_keys[1])
    THEN
        RAISE 'The claim (%, %) is missing', v_delivery.consumer_group, v_delivery.message_keys[1];
    END IF;
    RETURN format('%s failed on %s: %s', v_delivery.consumer_group, to_json(v_delivery.message_keys[1]), v_cause);
END $$;

-- A worker that was cut off for longer than the grace period looks crashed to the others, which count an attempt.
-- When it reconnects, that attempt is taken back, and a message that became a dead letter by it is pending again.
-- Nothing is taken back once a person has acted on the message.
CREATE OR REPLACE FUNCTION undo_crash_attempt(p_delivery uuid) RETURNS void
LANGUAGE plpgsql SET search_path = plumbline, pg_temp SET enable_seqscan = off SET jit = off AS $$
DECLARE
    v_crash inbox_event;
    v_rows tid[];
BEGIN
    SELECT * INTO v_crash FROM inbox_event WHERE flight = p_delivery;
    v_rows := inbox_lock(v_crash.consumer_group, ARRAY[v_crash.message_key], '{pending,done,dead}');
    DELETE FROM inbox_event WHERE flight = p_delivery AND cardinality(v_rows) > 0 AND NOT EXISTS (
        SELECT FROM inbox_event later
        WHERE (later.message_key, later.consumer_group) = (v_crash.message_key, v_crash.consumer_group)
          AND later.id > v_crash.id AND later.actor IS NOT NULL);
    IF FOUND THEN
        UPDATE inbox_event SET attempt = attempt - 1
        WHERE (message_key, consumer_group) = (v_crash.message_key, v_crash.consumer_group) AND id > v_crash.id;
        UPDATE inbox
        SET attempts = attempts - 1,
            cause = (SELECT e.cause FROM inbox_event e
                     WHERE (e.message_key, e.consumer_group) = (v_crash.message_key, v_crash.consumer_group)
                       AND e.cause IS NOT NULL ORDER BY e.id DESC LIMIT 1),
            state = CASE WHEN state = 'done' THEN state ELSE 'pending' END,
            due_at = CASE WHEN state <> 'done' THEN now() END,
            closed_at = CASE WHEN state = 'done' THEN closed_at END
        WHERE ctid = ANY (v_rows);
    END IF;
END $$;

-- Records an interrupted delivery. No message is known to be at fault, so no attempt is counted. From its second
-- interruption a message is retried on its own, and from its fourth after a growing delay.
CREATE OR REPLACE FUNCTION record_interruption(p_group text, p_keys text[]) RETURNS void
LANGUAGE plpgsql SET search_path = plumbline, pg_temp SET enable_seqscan = off SET jit = off AS $$
DECLARE
    v_rows tid[] := inbox_lock(p_group, p_keys, '{pending}');
BEGIN
    UPDATE inbox i
    SET deliveries = deliveries + 1,
        lane = CASE WHEN deliveries > attempts THEN 'alone' ELSE lane END,
        due_at = CASE WHEN deliveries - attempts < 3 THEN due_at
            ELSE now() + least(g.first_delay * (deliveries - attempts), g.max_delay) END
    FROM consumer_group g
    WHERE i.ctid = ANY (v_rows) AND g.name = i.consumer_group;
END $$;

-- Ends a delivery that was interrupted. A server crash loses the delivery's row, so a worker also passes the keys that
-- it took, and when. Otherwise a message that crashes the server would come back at once, in the same batch, for ever.
CREATE OR REPLACE FUNCTION inbox_release(
    p_delivery uuid, p_group text DEFAULT NULL, p_keys text[] DEFAULT NULL, p_taken_at timestamptz DEFAULT NULL) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp SET enable_seqscan = off SET jit = off AS $$
DECLARE
    v_delivery flight;
BEGIN
    DELETE FROM flight WHERE id = p_delivery RETURNING * INTO v_delivery;
    IF FOUND THEN
        PERFORM record_interruption(v_delivery.consumer_group, v_delivery.message_keys);
    ELSIF EXISTS (SELECT FROM inbox_event WHERE flight = p_delivery) THEN
        PERFORM undo_crash_attempt(p_delivery);
    -- Crash recovery resets the server's statistics. With no crash, the delivery has committed or been released already.
    ELSIF p_taken_at < (SELECT stats_reset FROM pg_stat_archiver) THEN
        PERFORM record_interruption(p_group, p_keys);
    END IF;
END $$;

-- Whether a delivery's single message has been interrupted so often that it may be breaking its connection itself.
CREATE OR REPLACE FUNCTION inbox_often_interrupted(p_delivery uuid) RETURNS boolean
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = plumbline, pg_temp SET enable_seqscan = off SET jit = off AS $$
    SELECT EXISTS (
        SELECT FROM flight f JOIN inbox i ON (i.consumer_group, i.message_key) = (f.consumer_group, f.message_keys[1])
        WHERE f.id = p_delivery AND i.deliveries - i.attempts >= 10)
$$;

-- Deals with one delivery whose row no transaction holds, and says whether there may be more to do. For a single
-- message an attempt is counted, but only after a grace period in which a worker that lost its connection can release it.
CREATE OR REPLACE FUNCTION inbox_recover(p_grace interval) RETURNS boolean
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
DECLARE
    v_delivery flight;
    v_cause constant text := 'The worker process died while handling this message';
BEGIN
    SELECT * INTO v_delivery FROM flight
    WHERE started_at <= now() - least(p_grace, '2 seconds') AND (noticed_at IS NULL OR noticed_at <= now() - p_grace)
    LIMIT 1 FOR UPDATE SKIP LOCKED;
    IF NOT FOUND THEN
        RETURN false;
    ELSIF cardinality(v_delivery.message_keys) > 1 OR v_delivery.started_at < pg_postmaster_start_time() OR NOT EXISTS (
        -- Counted by a rebuild, and perhaps pruned since.
        SELECT FROM inbox
        WHERE consumer_group = v_delivery.consumer_group AND message_key = v_delivery.message_keys[1] AND state = 'pending')
    THEN
        PERFORM inbox_release(v_delivery.id);
    ELSIF v_delivery.noticed_at IS NULL THEN
        UPDATE flight SET noticed_at = now() WHERE id = v_delivery.id;
    ELSE
        PERFORM inbox_fail(v_delivery.id, 'crashed', v_cause, NULL);
    END IF;
    RETURN true;
END $$;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT EXECUTE ON FUNCTION inbox_pick, inbox_due_lanes, inbox_has_due, inbox_take, inbox_fail, inbox_release,
    inbox_often_interrupted, inbox_recover TO plumbline_service;
