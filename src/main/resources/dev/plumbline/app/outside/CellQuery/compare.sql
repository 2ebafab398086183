-- Sums the ledger and one summary by account, day, dimension and currency, and lists where they differ. A measure that
-- agrees, or is not compared, comes back on the summary side with the figure of the ledger.
WITH l AS (<ledger>),
s AS (<summary>),
sides AS (
    SELECT coalesce(l.account, s.account) AS account, coalesce(l.day, s.day) AS day,
           coalesce(l.dimension, s.dimension) AS dimension, coalesce(l.currency, s.currency) AS currency,
           s.row_count IS NULL AS missing, s.row_count IS NOT NULL AND <mixed> AS mixed,
           coalesce(l.amount, 0) AS ledger_amount, coalesce(l.entries, 0) AS ledger_entries,
           coalesce(l.tokens, 0) AS ledger_tokens, coalesce(s.amount, 0) AS amount,
           coalesce(s.entries, 0) AS entries, coalesce(s.tokens, 0) AS tokens,
           coalesce(l.row_count, 0) + coalesce(s.row_count, 0) AS additions, greatest(l.size, s.size) AS size
    FROM l FULL JOIN s ON (l.account, l.day, l.dimension) = (s.account, s.day, s.dimension) AND <same_currency>),
cells AS (
    SELECT *, size >= <not_a_number> AS not_a_number, <tolerance> AS tolerance,
           CASE WHEN amount <> ledger_amount AND (size >= <not_a_number> OR abs(amount - ledger_amount) > <tolerance>)
                THEN amount ELSE ledger_amount END AS summary_amount,
           <entries> AS summary_entries, <tokens> AS summary_tokens
    FROM sides),
listed AS (
    SELECT * FROM cells
    WHERE :agreeing OR not_a_number OR mixed OR summary_amount <> ledger_amount OR summary_entries <> ledger_entries
       OR summary_tokens <> ledger_tokens),
total AS (
    SELECT currency AS total_currency, sum(amount) AS total_amount, sum(entries) AS total_entries, sum(tokens) AS total_tokens
    FROM l GROUP BY 1)
-- The totals of the ledger come as further rows, with no account.
SELECT * FROM listed FULL JOIN total ON false ORDER BY day, account, dimension, currency
