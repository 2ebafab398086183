-- The month's usage of lines.sql for all accounts in one pass, to sort by.
SELECT account_id, sum(spent) FROM plumbline.budget_counter_part
WHERE month = (SELECT plumbline.month_of((now() AT TIME ZONE 'UTC')::date)) GROUP BY 1
