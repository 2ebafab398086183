-- Every entry other than usage is a line. A day's calls are summed into one line, and their corrections into another.
-- Those sums break at each of the other entries, so the balance beside a top-up is the balance at that instant.
SELECT row_number() OVER in_order AS line, day, last_at, kind, correction, entries, entry_id, amount,
       :opening + sum(amount) OVER in_order AS balance
FROM (SELECT day, kind, corrects IS NOT NULL AS correction, CASE WHEN kind <> 'usage' THEN id END AS entry_id,
             width_bucket(used_at, ARRAY(
                 SELECT DISTINCT used_at FROM plumbline.ledger_entry
                 WHERE account_id = :account AND used_at >= :start AND used_at < :end AND kind <> 'usage' ORDER BY 1)) AS breaks,
             max(used_at) AS last_at, count(*) AS entries, -sum(amount) AS amount
      FROM plumbline.ledger_entry
      WHERE account_id = :account AND used_at >= :start AND used_at < :end
      GROUP BY 1, 2, 3, 4, 5) summed
WINDOW in_order AS (ORDER BY day, breaks, kind = 'usage', correction, kind, entry_id ROWS UNBOUNDED PRECEDING)
