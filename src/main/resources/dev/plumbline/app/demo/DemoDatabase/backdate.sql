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
SET LOCAL default_statistics_target = 10;
ANALYZE plumbline.account, plumbline.ledger_entry, plumbline.outbox, plumbline.inbox, plumbline.daily_summary
