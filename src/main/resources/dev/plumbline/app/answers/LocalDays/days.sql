-- The instants at which the local days start are given, so the server's own idea of the zone plays no part. The
-- subquery has them parsed once, and not for each entry.
WITH summed AS (
    SELECT :first::date + (width_bucket(used_at, (SELECT :starts::timestamptz[])) - 1) AS local_day, day,
           count(*) AS entries, sum(amount) AS amount
    FROM plumbline.ledger_entry
    WHERE account_id = :account AND kind = 'usage'
      AND used_at >= least(:start, :localStart) AND used_at < greatest(:end, :localEnd)
    GROUP BY 1, 2)
SELECT day, coalesce(l.entries, 0) AS local_entries, coalesce(l.amount, 0) AS local_amount,
       coalesce(u.entries, 0) AS utc_entries, coalesce(u.amount, 0) AS utc_amount, coalesce(p.amount, 0) AS page_amount,
       coalesce(f.amount, 0) AS in_flight
FROM (SELECT local_day AS day, sum(entries) AS entries, sum(amount) AS amount FROM summed GROUP BY 1) l
FULL JOIN (SELECT day, sum(entries) AS entries, sum(amount) AS amount FROM summed GROUP BY 1) u USING (day)
FULL JOIN (SELECT day, sum(amount) AS amount FROM plumbline.daily_by_account
           WHERE day = ANY (plumbline.days_with_data(:from, :to)) AND account_id = :account GROUP BY 1) p USING (day)
LEFT JOIN (SELECT day, sum(amount) AS amount FROM plumbline.uncounted(:from, :to, :account)
           WHERE projection = 'account' AND state IN ('unrelayed', 'pending') GROUP BY 1) f USING (day)
WHERE day BETWEEN :from AND :to
ORDER BY day
