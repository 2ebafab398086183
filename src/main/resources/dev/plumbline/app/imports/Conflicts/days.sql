-- What each side has on each day.
SELECT day, currency, count(*) FILTER (WHERE in_file) AS rows, count(*) FILTER (WHERE NOT in_file) AS entries,
       trim_scale(coalesce(sum(amount) FILTER (WHERE in_file), 0)) AS in_file,
       trim_scale(coalesce(sum(amount) FILTER (WHERE NOT in_file), 0)) AS in_ledger
FROM conflicting GROUP BY 1, 2 ORDER BY 1, 2
