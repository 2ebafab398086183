-- Each entry that gets a new version, with the difference to append. Entries that the files revise come first, and then
-- those that a complete statement no longer has. What staff have reversed or repriced stays as they left it.
CREATE TEMPORARY TABLE restated ON COMMIT DROP AS
SELECT *, (amount, <tokens>) <> (0, 0, 0, 0, 0, 0) AND NOT stays AS differs FROM (
    SELECT e.id, e.by_staff AS stays, r.row_digest, r.amount AS stated, trim_scale(r.amount - e.amount) AS amount, <token_differences>
    FROM matched m JOIN staged_row r USING (n) JOIN candidate e USING (id) WHERE <revised>
    UNION ALL
    SELECT id, false, NULL, NULL, trim_scale(-e.amount - staff_amount), <negated_tokens>
    FROM (SELECT * FROM <unpaired_entries> AND replaceable AND <replacing>) e LEFT JOIN (
        SELECT corrects AS id, <sum_tokens> FROM plumbline.ledger_entry
        WHERE corrects IS NOT NULL AND request_id IS NOT NULL AND corrects IN (SELECT id FROM candidate WHERE by_staff)
        GROUP BY 1) staff USING (id)) versions;
ANALYZE restated
