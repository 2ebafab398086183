-- The accounts' days on which the files have usage, and a usage page shows figures from before the ledger.
SELECT count(*) FROM (
    SELECT account_id, (used_at AT TIME ZONE 'UTC')::date FROM staged_row
    WHERE kind = 'usage' AND EXISTS (SELECT FROM plumbline.loaded_summary)
    INTERSECT SELECT account_id, day FROM plumbline.loaded_summary) both_have
