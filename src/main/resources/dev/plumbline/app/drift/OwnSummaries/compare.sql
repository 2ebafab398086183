-- The listed cells, and then the ledger's total for each currency as a row with no account. It is for one account or,
-- given none, for one day. The quick check chooses what to compare; the rest agrees, and its sums are remembered.
WITH period AS MATERIALIZED (SELECT plumbline.days_with_data(:from, :to) AS all_days),
chosen AS MATERIALIZED (
    SELECT CASE WHEN :quick AND :account::text IS NOT NULL
                THEN ARRAY(SELECT day FROM plumbline.may_differ(all_days, ARRAY[:account::text]) ORDER BY 1)
                ELSE all_days END AS days,
           CASE WHEN :account::text IS NOT NULL THEN ARRAY[:account::text]
                WHEN :quick THEN plumbline.accounts_to_compare(:from) END AS accounts
    FROM period),
compared AS MATERIALIZED (SELECT c.* FROM chosen, plumbline.compare(days, accounts, :agreeing) c),
other_days AS MATERIALIZED (SELECT ARRAY(SELECT unnest(all_days) EXCEPT SELECT unnest(days)) AS days FROM period, chosen),
totals AS (
    SELECT currency AS total_currency, sum(amount) AS total_amount, sum(entries) AS total_entries, sum(tokens) AS total_tokens
    FROM (SELECT coalesce((SELECT currency FROM plumbline.account WHERE id = account_id), 'XXX'),
                 ledger_amount, ledger_entries, ledger_tokens, true
          FROM compared WHERE projection = 'account'
          UNION ALL
          SELECT u.*, false FROM plumbline.ledger_day, unnest(usage) u
          WHERE :account::text IS NULL AND (SELECT accounts IS NOT NULL FROM chosen) AND day = :from
          UNION ALL
          SELECT r.*, false FROM chosen, unnest(accounts) a, LATERAL (
              SELECT currency, -usage_amount, -usage_entries, -usage_tokens FROM plumbline.account_day
              WHERE day = :from AND account_id = a OFFSET 0) r
          WHERE :account::text IS NULL
          UNION ALL
          SELECT currency, usage_amount, usage_entries, usage_tokens, false FROM plumbline.account_day
          WHERE day = ANY ((TABLE other_days)::date[]) AND account_id = :account AND usage_entries > 0
         ) parts (currency, amount, entries, tokens, is_compared)
    GROUP BY 1 HAVING sum(entries) > 0 OR bool_or(is_compared)),
cells AS (
    SELECT projection, day, account_id COLLATE "C", dimension COLLATE "C", ledger_amount, ledger_entries, ledger_tokens,
           summary_amount, summary_entries, summary_tokens, in_flight_amount, in_flight_entries, in_flight_tokens,
           dead_amount, dead_entries, dead_tokens, discarded_amount, discarded_entries, discarded_tokens,
           gap_amount, gap_entries, gap_tokens,
           CASE WHEN (gap_amount, gap_entries, gap_tokens, dead_entries) <> (0, 0, 0, 0) THEN (
               SELECT since FROM plumbline.difference d
               WHERE (d.day, d.account_id, d.projection, d.dimension) = (c.day, c.account_id, c.projection, c.dimension)) END AS since
    FROM compared c WHERE differs OR :agreeing
    UNION ALL
    SELECT projection, day, account_id, dimension, amount, entries, tokens, amount, entries, tokens,
           0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL
    FROM plumbline.daily_summary WHERE :agreeing AND day = ANY ((TABLE other_days)::date[]) AND account_id = :account)
SELECT * FROM (<listed>) listed FULL JOIN totals ON false
ORDER BY projection, day, account_id, dimension
