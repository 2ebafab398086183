-- The first row that would open an account in a currency that is neither known nor in use.
SELECT s.currency, r.file, r.line FROM (
    SELECT * FROM staged_account
    WHERE ledger_currency IS NULL AND currency <> ALL (:known::text[])
      AND currency NOT IN (SELECT DISTINCT currency FROM plumbline.account)
    ORDER BY n LIMIT 1) s
JOIN staged_row r USING (n)
