-- Turns off the triggers that keep the ledger and the audit log append-only.
SET LOCAL session_replication_role = replica;
UPDATE plumbline.audit_log l SET at = at - interval '1 hour'
    * (SELECT count(*) + 0.3 FROM plumbline.audit_log WHERE id > l.id AND action IN ('scheduled_rebuild', 'note'));
UPDATE plumbline.request r SET at = l.at FROM plumbline.audit_log l WHERE l.id = r.id;
UPDATE plumbline.ledger_entry
SET recorded_at = CASE WHEN id IN (SELECT id FROM plumbline.unreported_late())
                       THEN (SELECT approved_at + interval '20 minutes' FROM plumbline.close_record)
                       ELSE used_at + interval '40 milliseconds' END;
UPDATE plumbline.outbox o SET created_at = e.recorded_at, relayed_at = e.recorded_at + interval '30 milliseconds'
FROM plumbline.ledger_entry e WHERE e.id = plumbline.entry_of(o.message_key);
UPDATE plumbline.inbox i
SET opened_at = o.relayed_at,
    closed_at = least(i.closed_at, o.relayed_at + interval '20 milliseconds'
        + (i.deliveries - i.attempts - 1) * interval '45 seconds' + i.attempts * interval '20 seconds')
FROM plumbline.outbox o WHERE o.message_key = i.message_key;
UPDATE plumbline.inbox_event v SET at = least(v.at, o.relayed_at + v.attempt * interval '20 seconds')
FROM plumbline.outbox o WHERE o.message_key = v.message_key;
UPDATE plumbline.rebuild r SET started_at = l.at, stepped_at = l.at + (r.stepped_at - r.started_at)
FROM plumbline.audit_log l WHERE l.id = r.id;
UPDATE plumbline.cap_history SET since = (SELECT min(used_at) - interval '1 day' FROM plumbline.ledger_entry);
-- The last week of the queues, as workers would have recorded it.
TRUNCATE plumbline.queue_tally, plumbline.queue_minute, plumbline.sampled_minute;
INSERT INTO plumbline.sampled_minute
SELECT m, m FROM generate_series(date_bin('1 minute', now(), 'epoch') - interval '168 hours', now(), '1 minute') m;
INSERT INTO plumbline.queue_minute
SELECT minute, sum(delivered), sum(failed), sum(backlog), consumer_group FROM (
    SELECT date_bin('1 minute', closed_at, 'epoch'), 1, 0, 0, consumer_group FROM plumbline.inbox WHERE state = 'done'
    UNION ALL
    SELECT date_bin('1 minute', at, 'epoch'), 0, 1, 0, consumer_group FROM plumbline.inbox_event WHERE kind = 'failed'
    UNION ALL
    SELECT generate_series(date_bin('1 minute', opened_at, 'epoch'), coalesce(closed_at, now()), '1 minute'), 0, 0, 1, consumer_group
    FROM plumbline.inbox WHERE coalesce(closed_at, now()) > opened_at + interval '10 seconds'
) figures (minute, delivered, failed, backlog, consumer_group)
WHERE minute > now() - interval '168 hours' GROUP BY minute, consumer_group;
SET LOCAL default_statistics_target = 10;
ANALYZE plumbline.account, plumbline.ledger_entry, plumbline.outbox, plumbline.inbox, plumbline.daily_summary
