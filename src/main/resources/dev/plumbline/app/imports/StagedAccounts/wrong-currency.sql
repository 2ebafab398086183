-- The first row that is not in the currency of its account. A new account takes the currency of its first row.
SELECT wrong.*, r.file, r.line FROM (
    SELECT * FROM (
        SELECT account_id, n, currency,
               coalesce(ledger_currency, first_value(currency) OVER (PARTITION BY account_id ORDER BY n)) AS ledger_currency
        FROM staged_account) named
    WHERE currency <> ledger_currency ORDER BY n LIMIT 1) wrong
JOIN staged_row r USING (n)
