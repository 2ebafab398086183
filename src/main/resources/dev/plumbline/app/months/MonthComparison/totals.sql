-- The usage as given, less that of internal accounts, and the other kinds. A close checks its own sums against these.
SELECT :month::date AS month, * FROM (
    SELECT currency, 'usage'::plumbline.entry_kind, entries, amount, 0
    FROM unnest(:currencies::text[], :entries::bigint[], :amounts::numeric[]) compared (currency, entries, amount) WHERE entries > 0
    UNION ALL
    SELECT a.currency, 'usage', 0, -e.amount, e.amount FROM plumbline.account a, LATERAL (
        SELECT sum(amount) AS amount FROM plumbline.ledger_entry
        WHERE account_id = a.id AND kind = 'usage'
          AND used_at >= plumbline.start_of(:month) AND used_at < plumbline.start_of(plumbline.month_after(:month))) e
    WHERE a.internal AND e.amount IS NOT NULL
    UNION ALL
    SELECT e.currency, kind, 1, CASE WHEN internal THEN 0 ELSE amount END, CASE WHEN internal THEN amount ELSE 0 END
    FROM plumbline.ledger_entry e JOIN plumbline.account a ON a.id = e.account_id
    WHERE kind <> 'usage' AND day >= :month AND day < plumbline.month_after(:month)
) parts (currency, kind, entries, customers, internal)
