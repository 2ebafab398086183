-- One row for each account and currency in the files. ledger_currency is NULL for a new account.
CREATE TEMPORARY TABLE staged_account ON COMMIT DROP AS
SELECT s.*, a.currency AS ledger_currency FROM (
    SELECT account_id, currency, min(n) AS n, count(*) AS rows, min(used_at) AS first_at, max(used_at) AS last_at,
           min(email) AS email, min(tenant) AS tenant,
           coalesce(min(nullif(account_name, account_id)), account_id) AS name
    FROM staged_row GROUP BY 1, 2) s
LEFT JOIN plumbline.account a ON a.id = s.account_id;
ANALYZE staged_account (account_id)
