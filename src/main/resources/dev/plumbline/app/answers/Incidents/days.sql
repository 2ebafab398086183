-- A rebuild may have removed all that a day had.
SELECT unnest(plumbline.days_with_data(:from, :to)) AS day
UNION
SELECT day FROM plumbline.rebuild_cell WHERE day BETWEEN :from AND :to AND repair_amount IS NOT NULL
ORDER BY day
