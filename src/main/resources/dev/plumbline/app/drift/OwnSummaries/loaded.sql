-- The parts of cells that were loaded before the first day of the ledger.
SELECT l.*, l.amount AS loaded_amount, l.entries AS loaded_entries, l.tokens AS loaded_tokens,
       coalesce(a.name, l.account_id) AS name, a.email, a.tenant, coalesce(a.currency, 'XXX') AS currency,
       a.monthly_cap, coalesce(a.internal, false) AS internal
FROM plumbline.loaded_summary l LEFT JOIN plumbline.account a ON a.id = l.account_id
WHERE day = ANY (plumbline.days_with_data(:from, :to)) AND (:account::text IS NULL OR account_id = :account)
ORDER BY projection, day, account_id, dimension
