-- Among the rows and entries that agree on the key, pairs the nth row with the nth entry. It groups and does not join:
-- the planner might join on a part of the key, which takes quadratic time where many rows share that part.
INSERT INTO matched
SELECT <distinct> min(n), min(id), min(source), :how FROM (
    SELECT n, NULL, NULL, row_number() OVER (PARTITION BY <key> ORDER BY amount, n), <key> FROM <rows>
    UNION ALL
    SELECT NULL, id, source, row_number() OVER (PARTITION BY <key> ORDER BY amount, id), <key> FROM <entries>
) unpaired (n, id, source, nth, <key_names>)
GROUP BY <key_names>, nth HAVING count(*) = 2
