-- A close checks its own sums against these.
SELECT :month::date AS month, currency, 'usage'::plumbline.entry_kind AS kind, entries, customers, 0 AS internal
FROM unnest(:currencies::text[], :entries::bigint[], :amounts::numeric[]) compared (currency, entries, customers) WHERE entries > 0
UNION ALL
SELECT * FROM plumbline.beside_usage(:month, plumbline.month_after(:month) - 1)
