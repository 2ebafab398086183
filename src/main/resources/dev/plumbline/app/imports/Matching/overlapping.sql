-- Where an earlier import has entries that the files lack, the new rows within that import's span may be those same
-- charges, written differently.
INSERT INTO matched (n, source, how)
SELECT n, d.source, 'overlapping' FROM (SELECT * FROM <unpaired_rows>) r JOIN (
    -- For --revised keep, a revised entry marks only its own time and not the whole span. So does an entry in the
    -- minute or day in which the files begin or end.
    SELECT account_id, min(e.source) AS source, range_agg(DISTINCT CASE WHEN :keeping AND (at_edge OR how = 'revised')
        THEN tstzrange(used_at - late, used_at + early, '[]')
        ELSE tstzrange(first_at - late, last_at + early, '[]') END) AS times
    FROM candidate e LEFT JOIN matched m USING (id) JOIN source s ON s.id = e.source
    JOIN (SELECT * FROM plumbline.import_account WHERE import_id = ANY (ARRAY(SELECT DISTINCT source FROM candidate))) a
        USING (account_id)
    WHERE a.import_id = e.source AND within_rows AND NOT removed
      AND (how IS NULL OR :keeping AND how = 'revised')
      -- Different ids mean different charges, unless one charge of that import was found under two ids.
      AND (NOT e.both_have_ids OR how IS NULL AND e.source IN (SELECT DISTINCT source FROM matched WHERE how = 'similar'))
    GROUP BY account_id) d USING (account_id)
WHERE d.times @> r.used_at;
ANALYZE matched
