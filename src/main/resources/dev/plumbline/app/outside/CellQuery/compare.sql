-- Sums the ledger and one summary by account, day and dimension, and lists where they differ. A measure that agrees, or
-- is not compared, comes back on the summary side with the figure of the ledger.
WITH l AS (<ledger>),
s AS (<summary>),
sides AS (
    SELECT account, day, dimension, s.row_count IS NULL AS missing,
           coalesce(l.amount, 0) AS ledger_amount, coalesce(l.entries, 0) AS ledger_entries,
           coalesce(l.tokens, 0) AS ledger_tokens, coalesce(s.amount, 0) AS amount,
           coalesce(s.entries, 0) AS entries, coalesce(s.tokens, 0) AS tokens,
           coalesce(l.row_count, 0) + coalesce(s.row_count, 0) AS additions, greatest(l.size, s.size) AS size
    FROM l FULL JOIN s USING (account, day, dimension)),
cells AS (
    SELECT *, size >= <not_a_number> AS not_a_number, <amount> AS summary_amount, <entries> AS summary_entries, <tokens> AS summary_tokens
    FROM sides),
listed AS (
    SELECT * FROM cells
    WHERE :agreeing OR not_a_number OR summary_amount <> ledger_amount OR summary_entries <> ledger_entries
       OR summary_tokens <> ledger_tokens),
total AS (
    SELECT coalesce(sum(amount), 0) AS total_amount, coalesce(sum(entries), 0) AS total_entries,
           coalesce(sum(tokens), 0) AS total_tokens
    FROM l)
-- The total of the ledger comes as one more row, with no account.
SELECT * FROM listed FULL JOIN total ON false ORDER BY day, account, dimension
