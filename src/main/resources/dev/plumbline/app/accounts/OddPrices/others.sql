-- The prices of one call each of the first accounts that used a model on a day. Each step jumps to the next account
-- in the index by day, so this reads a few rows for a common model, and that one day for a rare one.
WITH RECURSIVE sample (nth, account_id, id) AS (
    SELECT 0, '' COLLATE "C", NULL::text COLLATE "C"
    UNION ALL
    SELECT nth + 1, found.account_id, found.id
    FROM sample, LATERAL (
        SELECT account_id, id FROM plumbline.ledger_entry e
        WHERE day = :day AND account_id > sample.account_id AND model = :model AND currency = :currency AND <comparable>
        ORDER BY account_id LIMIT 1) found
    WHERE nth < :accounts)
SELECT e.account_id, e.used_at, q.unit, trim_scale(q.price) AS price
FROM plumbline.ledger_entry e, <prices>
WHERE e.id = ANY (ARRAY(SELECT id FROM sample)) AND abs(q.price) < 1e20
