-- The balance of lines.sql for all accounts in one pass, to sort by.
SELECT account_id, -sum(spent) AS sum
FROM (SELECT account_id, spent FROM plumbline.budget_counter_part
      UNION ALL SELECT account_id, amount FROM plumbline.ledger_entry WHERE kind <> 'usage') parts
GROUP BY 1
