-- Both sides of the conflict. First the rows that are neither new nor duplicates.
CREATE TEMPORARY TABLE conflicting AS
SELECT true AS in_file, account_id, used_at::date AS day, kind, currency, amount
FROM matched JOIN staged_row USING (n) WHERE how <> 'same';

-- Then the entries that they pair with, and the imported entries of the same accounts that the files lack.
INSERT INTO conflicting
SELECT false, account_id, used_at::date, kind, currency, amount FROM candidate LEFT JOIN matched USING (id)
WHERE coalesce(how <> 'same', replaceable AND within_rows AND NOT removed AND NOT both_have_ids)
  AND account_id IN (SELECT DISTINCT account_id FROM conflicting) OR how IN ('other', 'remapped')
