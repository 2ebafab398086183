-- The listed cells, and then the ledger's total for each currency as a row with no account.
-- A cell of an account that does not exist has XXX, which is ISO 4217's code for no currency.
WITH c AS MATERIALIZED (
    SELECT * FROM plumbline.compare(plumbline.days_with_data(:from, :to), :account, :agreeing)),
totals AS (
    SELECT coalesce(a.currency, 'XXX') AS total_currency, sum(ledger_amount) AS total_amount,
           sum(ledger_entries) AS total_entries, sum(ledger_tokens) AS total_tokens
    FROM c LEFT JOIN plumbline.account a ON a.id = c.account_id
    WHERE projection = 'account' GROUP BY 1),
listed AS (
    SELECT c.*, coalesce(a.name, c.account_id) AS name, a.email, a.tenant, coalesce(a.currency, 'XXX') AS currency,
           a.monthly_cap, coalesce(a.internal, false) AS internal,
           ok.actor AS accepted_by, ok.reason AS accepted_because, ok.at AS accepted_at,
           c.differs AND EXISTS (
               SELECT FROM plumbline.rebuild_cell r
               WHERE r.day = c.day AND r.account_id = c.account_id AND r.projection = c.projection
                 AND r.dimension = c.dimension AND r.corrected) AS corrected_before,
           (SELECT c.day > (greatest(next_due, now()) AT TIME ZONE 'UTC')::date - days
               AND c.day <= (greatest(next_due, now()) AT TIME ZONE 'UTC')::date
            FROM plumbline.rebuild_schedule) AS in_next_rebuild
    FROM c LEFT JOIN plumbline.account a ON a.id = c.account_id
    LEFT JOIN plumbline.accepted_difference ok
        ON (ok.day, ok.account_id, ok.projection, ok.dimension) = (c.day, c.account_id, c.projection, c.dimension)
       AND (ok.gap_amount, ok.gap_entries, ok.gap_tokens) = (c.gap_amount, c.gap_entries, c.gap_tokens)
       AND ok.dead_entries >= c.dead_entries
    WHERE c.differs OR :agreeing)
SELECT * FROM listed FULL JOIN totals ON false
ORDER BY projection, day, account_id COLLATE "C", dimension COLLATE "C"
