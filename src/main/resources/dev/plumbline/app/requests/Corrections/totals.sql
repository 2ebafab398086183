-- What still stands: neither a credit that was taken back, nor a correction of an undone import, nor a waiting request
-- whose entries have changed. Two waiting requests may name one entry, and only one can be applied, so the latest counts.
WITH lines AS (
    SELECT r.id, r.kind, status, coalesce(nullif(entry_id, ''), r.id::text) AS entry, l.amount,
           bool_or(status = 'pending' AND l.corrections < (SELECT count(*) FROM plumbline.ledger_entry WHERE corrects = entry_id))
               OVER (PARTITION BY r.id) AS outdated
    FROM plumbline.request_line l JOIN plumbline.request r ON r.id = l.request_id
    WHERE account_id = :account AND status <> 'rejected' AND (l.kind = 'usage' OR r.kind = 'credit')
      AND (used_at >= :start AND used_at < :end OR r.kind = 'credit' AND used_at >= date_trunc('day', now(), 'UTC'))
      AND NOT (r.kind = 'credit' AND (SELECT count(*) FROM plumbline.ledger_entry WHERE corrects = 'credit#request-' || r.id) > 0)
      AND NOT EXISTS (SELECT FROM plumbline.ledger_entry e JOIN plumbline.import i ON i.id = e.import_id
                      WHERE e.id = entry_id AND undone_by IS NOT NULL))
SELECT kind, status, count(DISTINCT entry) AS entries, sum(amount) AS amount
FROM (SELECT DISTINCT ON (entry, CASE WHEN status = 'applied' THEN id END) * FROM lines WHERE NOT outdated
      ORDER BY entry, CASE WHEN status = 'applied' THEN id END, id DESC) standing
GROUP BY 1, 2 ORDER BY 2, 1 DESC
