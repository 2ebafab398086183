-- Every total of an open month comes from here. A close checks its own sums against those that were shown.
SELECT plumbline.month_of(day) AS month, * FROM plumbline.totals_by_day(:from, :to)
