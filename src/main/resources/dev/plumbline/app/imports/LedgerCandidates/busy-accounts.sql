-- An account is busy if the period holds more than two entries for each of its rows. Copying them all would cost more
-- than a search around each row. OFFSET ends the count there, and ORDER BY keeps the planner on the index.
SELECT account_id FROM staged_account a
WHERE ledger_currency IS NOT NULL
  -- Counting would gain nothing if the whole ledger is that small. An entry takes about 200 bytes.
  AND (SELECT pg_relation_size('plumbline.ledger_entry') > 2 * 200 * sum(rows) FROM staged_account)
  AND EXISTS (
    SELECT FROM plumbline.ledger_entry
    WHERE account_id = a.account_id AND used_at BETWEEN :from AND :to ORDER BY used_at OFFSET 2 * a.rows)
