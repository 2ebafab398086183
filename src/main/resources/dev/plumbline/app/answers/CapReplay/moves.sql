-- What moved the month's cap counter between two instants. A correction is dated on its call's day, but the counter had
-- the call in full until the correction was recorded. With hindsight, it counts together with its call.
SELECT id AS entry_id, used_at AS at, amount, 1 AS calls
FROM plumbline.ledger_entry
WHERE account_id = :account AND used_at >= :from AND used_at < :until AND kind = 'usage' AND corrects IS NULL
UNION ALL
SELECT * FROM (
    SELECT corrects,
           CASE WHEN :hindsight THEN coalesce((SELECT e.used_at FROM plumbline.ledger_entry e
                                               WHERE e.id = c.corrects AND e.used_at >= :start AND e.used_at < :end), used_at)
                ELSE greatest(used_at, recorded_at) END AS at,
           amount, 0
    FROM plumbline.ledger_entry c
    WHERE account_id = :account AND used_at >= :start AND used_at < :end AND kind = 'usage' AND num_nonnulls(corrects) = 1
    OFFSET 0) corrections
WHERE at >= :from AND at < :until
