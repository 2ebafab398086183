-- Each row whose id an earlier row has, and whether the two agree in all that an entry is made from.
CREATE TEMPORARY TABLE repeated ON COMMIT DROP AS
SELECT * FROM (
    SELECT key, n, file, line, first_value(n) OVER same_id AS first,
           first_value(file) OVER same_id AS first_file, first_value(line) OVER same_id AS first_line,
           content = first_value(content) OVER same_id AS agrees
    FROM (SELECT key, n, file, line, ROW(account_id, used_at, kind, model, feature, api_key, amount,
                                         currency, <tokens>)::text AS content FROM staged_row) staged
    WINDOW same_id AS (PARTITION BY key ORDER BY n)) numbered
WHERE n <> first
