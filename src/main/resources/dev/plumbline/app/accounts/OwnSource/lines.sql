-- The ledger's trigger adds every usage entry to a cap counter, so the counters of all months and the entries of other
-- kinds add up to the ledger's sum. As subqueries, the figures are computed for one page only. The accounts follow, as a.
SELECT a.*,
       - (SELECT coalesce(sum(spent), 0) FROM plumbline.budget_counter_part WHERE account_id = a.id)
       - (SELECT coalesce(sum(amount), 0) FROM plumbline.ledger_entry WHERE account_id = a.id AND kind <> 'usage') AS balance,
       (SELECT coalesce(sum(spent), 0) FROM plumbline.budget_counter_part
        WHERE account_id = a.id AND month = (SELECT plumbline.month_of((now() AT TIME ZONE 'UTC')::date))) AS month_usage
