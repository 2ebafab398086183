-- The accounts and models whose prices are worth a closer look. That leaves out a model with one price for
-- everybody, and an account that has long paid nothing but the most common price.
WITH repriced AS MATERIALIZED (
    SELECT currency, model FROM (
        SELECT DISTINCT currency, model, <price_columns>
        FROM plumbline.charge_groups(:from::date - :margin, :to::date + :margin, NULL) e WHERE comparable) prices
    GROUP BY 1, 2 HAVING count(*) > 1),
paid AS (
    SELECT account_id, currency, model, q.unit, q.price, min(first_day) AS first_day, max(last_day) AS last_day
    FROM (SELECT account_id, currency, model, <price_columns>, min(day) AS first_day, max(day) AS last_day
          FROM plumbline.charge_groups(:from::date - :margin, :to::date + :margin, NULL) e
          WHERE comparable AND EXISTS (TABLE repriced) AND (currency, model) IN (TABLE repriced)
          GROUP BY account_id, currency, model, <price_columns>) e,
         <prices>
    WHERE abs(q.price) < 1e20
    GROUP BY account_id, currency, model, q.unit, q.price),
models AS (
    SELECT currency, model, unit, mode() WITHIN GROUP (ORDER BY price) AS most_common
    FROM paid GROUP BY 1, 2, 3 HAVING min(price) < max(price))
SELECT DISTINCT account_id, model
FROM (SELECT *, count(*) OVER (PARTITION BY account_id, model, unit) AS own_prices
      FROM paid JOIN models USING (currency, model, unit)) varied
WHERE first_day <= :to::date AND last_day >= :from::date
  AND (own_prices > 1 OR price <> most_common OR last_day - first_day <= :standing)
ORDER BY account_id, model
