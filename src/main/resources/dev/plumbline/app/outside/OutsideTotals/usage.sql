-- One summary by day, and then by name. Where only the ledger names currencies, a row has that of its account's day.
SELECT day, coalesce(key, '') AS key, coalesce(key, '') AS name, currency, sum(amount) AS amount,
       0 AS internal, sum(entries) AS entries, sum(tokens) AS tokens
FROM (SELECT day, key, coalesce(l.currency, s.currency) AS currency, amount, entries, tokens
      FROM (SELECT <day> AS day, <key> AS key, <account> AS account, <currency> AS currency, <amount> AS amount,
                   <entries> AS entries, <tokens> AS tokens <rows> GROUP BY 1, 2, 3, 4) s
      LEFT JOIN (SELECT account, day, min(currency) AS currency FROM <currencies> GROUP BY 1, 2) l USING (account, day)) s
GROUP BY s.currency, GROUPING SETS (s.day, s.key)
ORDER BY 1 DESC NULLS LAST, 4, 5 DESC, 2
LIMIT :most
