-- Two pending requests may name the same entry, and only one of them can be applied, so the latest counts.
SELECT kind, status, count(DISTINCT entry) AS entries, sum(amount) AS amount FROM (
    SELECT DISTINCT ON (entry, CASE WHEN status = 'applied' THEN r.id END) r.kind, status, entry, l.amount
    FROM plumbline.request_line l JOIN plumbline.request r ON r.id = l.request_id,
         coalesce(nullif(entry_id, ''), r.id::text) entry
    WHERE account_id = :account AND status <> 'rejected' AND (l.kind = 'usage' OR r.kind = 'credit')
      AND (used_at >= :start AND used_at < :end OR r.kind = 'credit' AND used_at >= date_trunc('day', now(), 'UTC'))
      AND NOT (r.kind = 'credit' AND EXISTS (SELECT FROM plumbline.ledger_entry WHERE corrects = 'credit#request-' || r.id))
    ORDER BY entry, CASE WHEN status = 'applied' THEN r.id END, r.id DESC) lines
GROUP BY 1, 2 ORDER BY 2, 1 DESC
