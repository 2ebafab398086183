-- Each price that these accounts paid, by model, unit and day, over all time: so no period changes what is usual.
SELECT account_id, currency, model, q.unit, trim_scale(q.price) AS price, day,
       min(first_at) AS first_at, max(last_at) AS last_at
FROM (SELECT account_id, currency, model, day, <price_columns>, min(used_at) AS first_at, max(used_at) AS last_at
      FROM plumbline.ledger_entry e
      WHERE account_id = ANY (:accounts::text[]) AND (:model::text IS NULL OR model = :model) AND <comparable>
      GROUP BY account_id, currency, model, day, <price_columns>) e,
     <prices>
WHERE abs(q.price) < 1e20
GROUP BY account_id, currency, model, q.unit, q.price, day
ORDER BY min(first_at), q.price
