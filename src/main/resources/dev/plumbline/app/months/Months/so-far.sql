SELECT plumbline.month_of(day) AS month, * FROM plumbline.totals_by_day(:from, :to)
