-- The findings as the workers last saw them, and the outbox messages that tell the webhook of each change.

-- Gives one of the workers that ask the time at which its run starts, and the others NULL. If that worker records
-- nothing, the check is due again after p_longest. A later time than that comes from a clock that has been set back.
CREATE OR REPLACE FUNCTION start_finding_check(p_check text, p_longest interval) RETURNS timestamptz
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
BEGIN
    IF EXISTS (SELECT FROM finding_check WHERE name = p_check AND next_due > now() AND next_due <= clock_timestamp() + p_longest) THEN
        RETURN NULL;
    END IF;
    INSERT INTO finding_check AS c VALUES (p_check, now() + p_longest)
    ON CONFLICT (name) DO UPDATE SET next_due = excluded.next_due
        WHERE c.next_due <= now() OR c.next_due > clock_timestamp() + p_longest;
    RETURN CASE WHEN FOUND THEN now() END;
END $$;

-- A finding has at most one post under way, so its posts cannot overtake each other, and an outage of the webhook
-- piles none up. Once that post has ended, the next one says how things stand then.
CREATE OR REPLACE FUNCTION queue_finding_posts() RETURNS void
LANGUAGE plpgsql SET search_path = plumbline, pg_temp AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM subscription WHERE (topic, consumer_group) = ('plumbline.finding', 'plumbline_webhook')) THEN
        -- Whoever sets a webhook up later is told what is open then.
        UPDATE finding SET posted_open = false WHERE posted_open;
        RETURN;
    END IF;
    WITH changed AS (
        UPDATE finding f SET posted_open = cleared_at IS NULL, post_key = 'finding:' || gen_random_uuid()
        WHERE seen IS NOT NULL AND posted_open <> (cleared_at IS NULL)
          -- Not what was found long ago, before a time in which no worker checked.
          AND (SELECT checked_at FROM finding_check WHERE name = check_name) > now() - interval '1 hour'
          AND (SELECT relayed_at IS NULL FROM outbox WHERE message_key = post_key) IS NOT TRUE
          AND (SELECT state = 'pending' FROM inbox WHERE message_key = post_key AND consumer_group = 'plumbline_webhook') IS NOT TRUE
        RETURNING *)
    INSERT INTO outbox (message_key, topic, payload)
    SELECT post_key, 'plumbline.finding',
           jsonb_build_object('kind', kind, 'seen', seen, 'appeared_at', appeared_at, 'cleared_at', cleared_at)
    FROM changed;
END $$;

-- What a run that finished has found: p_found maps each kind to what a post may say of it. The check's other findings
-- clear. A NULL p_found says that there was nothing to go by, and changes no finding.
CREATE OR REPLACE FUNCTION record_findings(p_check text, p_started timestamptz, p_found jsonb, p_rest interval) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = plumbline, pg_temp AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(7018, 1);
    -- A run that took so long that a later one has finished knows less than the record.
    UPDATE finding_check SET next_due = now() + p_rest, checked_at = CASE WHEN p_found IS NULL THEN checked_at ELSE p_started END
    WHERE name = p_check AND (checked_at BETWEEN p_started AND clock_timestamp()) IS NOT TRUE;
    IF NOT FOUND OR p_found IS NULL THEN
        RETURN;
    END IF;
    UPDATE finding SET cleared_at = now() WHERE check_name = p_check AND cleared_at IS NULL AND p_found -> kind IS NULL;
    INSERT INTO finding AS f (kind, check_name, appeared_at, seen) SELECT key, p_check, now(), value FROM jsonb_each_text(p_found)
    ON CONFLICT (kind) DO UPDATE
        SET appeared_at = CASE WHEN f.cleared_at IS NULL THEN f.appeared_at ELSE now() END, cleared_at = NULL, seen = excluded.seen;
    PERFORM queue_finding_posts();
END $$;

-- For the handler: whether this is still its finding's latest post. A dead letter that is requeued later may not be.
-- The lock lasts while the handler posts, so a newer post waits for it.
CREATE OR REPLACE FUNCTION hold_finding_post(p_kind text, p_key text) RETURNS boolean
LANGUAGE plpgsql SET search_path = plumbline, pg_temp AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(7019, hashtext(p_kind));
    RETURN EXISTS (SELECT FROM finding WHERE kind = p_kind AND post_key = p_key);
END $$;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
GRANT EXECUTE ON FUNCTION start_finding_check, record_findings, hold_finding_post TO plumbline_service;
