-- OFFSET 0 forces one index range at a time. Left to itself, the planner is misled by statistics older than an import.
CREATE TEMPORARY TABLE candidate ON COMMIT DROP AS
SELECT <columns>, <position>
FROM (
    -- Of an account that is not busy, every entry in the period.
    SELECT e.*, a.first_at, a.last_at
    FROM staged_account a,
         LATERAL (SELECT * FROM plumbline.ledger_entry
                  WHERE account_id = a.account_id AND used_at BETWEEN :from AND :to OFFSET 0) e
    WHERE a.ledger_currency IS NOT NULL AND a.account_id <> ALL (:busy::text[])

    UNION ALL

    -- Of a busy account, only entries that could pair with a row. A few too many do no harm.
    SELECT e.*, a.first_at, a.last_at
    FROM (SELECT account_id, min(used_at) AS first_at, max(used_at) AS last_at,
                 range_agg(tstzrange(used_at - reach, used_at + reach, '[]')) AS near_times,
                 range_agg(tstzrange(used_at, used_at, '[]')) FILTER (WHERE NOT :has_ids) AS exact_times,
                 range_agg(<unrounded>) AS amounts
          FROM staged_row,
               -- A fifth more than the unit allows for a long month, or a day of 25 hours.
               (SELECT max(('1 ' || unit)::interval) * 1.2 AS reach FROM source
                WHERE comparable AND id <> ALL (:whole::bigint[])) widest
          WHERE cardinality(:busy::text[]) > 0 AND account_id = ANY (:busy::text[]) GROUP BY account_id) a,
         unnest(a.near_times) near,
         LATERAL (SELECT * FROM plumbline.ledger_entry e
                  WHERE account_id = a.account_id AND used_at BETWEEN lower(near) AND upper(near)
                    AND coalesce(import_id, 0) <> ALL (:whole::bigint[])
                    AND (a.amounts && <unrounded>
                         -- A row without an id may revise an entry of its time, whatever the amounts.
                         OR a.exact_times @> used_at
                         -- A corrected entry has had other amounts than the stored one.
                         OR EXISTS (SELECT FROM plumbline.ledger_entry WHERE corrects = e.id))
                  OFFSET 0) e
) e JOIN source s ON s.id = coalesce(e.import_id, 0)
WHERE <comparable>
