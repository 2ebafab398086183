-- One pass over the account's entries gives each month's usage and, summed, the wallet.
-- The current month always has a row.
SELECT month, coalesce(all_kinds, 0) AS all_kinds, coalesce(usage, 0) AS ledger,
       coalesce(spent, 0) AS counted, coalesce(other_charges, false) AS other_charges,
       current IS NOT NULL AS current
FROM (SELECT plumbline.month_of(day) AS month, sum(amount) AS all_kinds,
             sum(amount) FILTER (WHERE kind = 'usage') AS usage,
             bool_or(kind IN ('top_up', 'credit', 'refund') AND amount > 0) AS other_charges
      FROM plumbline.ledger_entry WHERE account_id = :account GROUP BY 1) l
FULL JOIN (SELECT month, spent FROM plumbline.budget_counter WHERE account_id = :account) c USING (month)
FULL JOIN (SELECT plumbline.month_of((now() AT TIME ZONE 'UTC')::date) AS month, true AS current) n USING (month)
ORDER BY month
