-- One side of the comparison, sorted, and only at the accounts and times that the other side has too.
WITH rows AS (
    SELECT hashtextextended(account_id, 0) AS account, date_trunc(:unit, <time>, :zone) AS time, amount,
           n, NULL AS id, 0 AS source
    FROM <rows>),
entries AS (
    SELECT hashtextextended(account_id, 0) AS account, date_trunc(:unit, <time>, :zone) AS time, amount,
           0 AS n, id, source
    FROM <entries> AND within_rows AND source IN (SELECT id FROM source WHERE unit = :unit AND zone = :zone))
SELECT * FROM <side> WHERE (account, time) IN (SELECT account, time FROM <other>) ORDER BY account, time, amount
