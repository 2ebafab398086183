-- One row for each earlier import that has not been undone, and row 0 for all entries that services wrote.
--
-- A time that was cut to the minute stands for that whole minute, and for the half second before it, which rounds up.
-- So an entry can be the same charge as a row from "early" before the row until "late" after it.
CREATE TEMPORARY TABLE source ON COMMIT DROP AS
SELECT id, has_ids AND :has_ids AS both_have_ids, remapped, content = :content AS same_rows, early, late,
       p.first_at - early AS from_at, p.last_at + late AS to_at,
       -- Times are compared in the coarser unit of the two sides.
       CASE WHEN its > ours THEN time_unit ELSE :unit END AS unit,
       CASE WHEN its > ours THEN zone ELSE :zone END AS zone,
       comparable AND (id = 0 OR EXISTS (
           SELECT FROM plumbline.import_total t
           WHERE t.import_id = id AND t.first_at <= p.last_at + late AND t.last_at >= p.first_at - early)) AS comparable
FROM period p,
     (SELECT id, has_ids, content, time_unit, zone,
             (provider <> :provider) IS NOT TRUE AND kinds && :kinds::plumbline.entry_kind[] AS comparable,
             -- It may have read the same text with another mapping. Release 1.0.0 recorded no mapping.
             mapping IS NULL AND files = :files::text[] AND rows_read = :rows
             OR mapping <> :mapping AND (fixed_account <> :account OR fixed_time <> :time) IS NOT TRUE
                 AND (content = :content OR EXISTS (
                     SELECT FROM plumbline.import_total t, period p WHERE t.import_id = i.id
                        AND t.first_at < p.last_at + '1 day' AND t.last_at > p.first_at - interval '1 day')) AS remapped
      FROM plumbline.import i WHERE undone_by IS NULL
      UNION ALL SELECT 0, true, NULL, 'microsecond', 'UTC', true, false) earlier,
     LATERAL (SELECT ('1 ' || time_unit)::interval, ('1 ' || :unit)::interval) units (its, ours),
     LATERAL (SELECT CASE WHEN its > ours THEN its - '1 us' WHEN ours > its THEN least(ours, '1 s') / 2 ELSE '0' END,
                     CASE WHEN ours > its THEN ours - '1 us' WHEN its > ours THEN least(its, '1 s') / 2 ELSE '0' END
     ) tolerance (early, late);
ANALYZE source
