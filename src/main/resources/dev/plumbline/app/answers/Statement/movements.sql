-- In the customer's signs. What came before the period is the opening balance.
SELECT used_at < :start AS earlier, kind, corrects IS NOT NULL AS correction, count(*) AS entries, -sum(amount) AS amount
FROM plumbline.ledger_entry
WHERE account_id = :account AND used_at < :end
GROUP BY 1, 2, 3
ORDER BY 2, 3
