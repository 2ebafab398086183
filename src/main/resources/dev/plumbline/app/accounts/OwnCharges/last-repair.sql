-- Sums each day's latest correction of the account's daily total.
SELECT max(r.stepped_at) AS at, sum(c.amount_before) AS before, sum(c.amount_after) AS after,
       -sum(c.repair_amount) AS excess, array_agg(c.day::text) AS days
FROM (SELECT DISTINCT ON (day) * FROM plumbline.rebuild_cell
      WHERE day = ANY (plumbline.days_with_data(:from, :to)) AND account_id = :account
        AND projection = 'account' AND repair_amount <> 0
      ORDER BY day, rebuild_id DESC) c
JOIN plumbline.rebuild r ON r.id = c.rebuild_id
HAVING count(*) > 0
