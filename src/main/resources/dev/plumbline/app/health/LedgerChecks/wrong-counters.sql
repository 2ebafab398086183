-- The cap counters that are not their month's usage, latest and largest first. Only the months in which the two sides'
-- sums differ, each amount weighted by a hash of its account, are compared account by account.
WITH sides AS NOT MATERIALIZED (
    SELECT account_id COLLATE "C", day, usage_amount AS used, 0 AS spent FROM plumbline.ledger_sums(:from, :to, NULL)
    UNION ALL
    SELECT account_id, month, 0, spent FROM plumbline.budget_counter_part WHERE month BETWEEN :from AND :to),
months AS MATERIALIZED (
    SELECT plumbline.month_of(day) AS month
    FROM (SELECT day, sum((spent - used) * (hashtextextended(account_id, 0) | 1)) AS weighted FROM sides GROUP BY 1) days
    GROUP BY 1 HAVING sum(weighted) <> 0)
SELECT account_id, month, a.name, a.currency, spent, used, count(*) OVER () AS wrong
FROM (SELECT account_id, plumbline.month_of(day) AS month, sum(spent) AS spent, sum(used) AS used FROM sides
      WHERE EXISTS (TABLE months) AND plumbline.month_of(day) IN (TABLE months)
      GROUP BY 1, 2 HAVING sum(spent) <> sum(used)) wrong
JOIN plumbline.account a ON a.id = account_id
ORDER BY month DESC, abs(spent - used) DESC LIMIT :limit
