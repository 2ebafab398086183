-- A counter with no period of its own has that of its budget.
SELECT id, label, value, currency, created, reset_at, coalesce(c.period, b.period) AS period,
       CASE WHEN c.period IS NULL THEN b.next_reset ELSE c.next_reset END AS next_reset,
       c.budget IS NOT NULL AND b.budget IS NULL AS budget_unknown
FROM (<counters>) c LEFT JOIN (<budgets>) b ON b.budget = c.budget
ORDER BY id LIMIT :limit
