-- The row that the error names. One whose id belongs to another charge goes first, since it is the hardest to resolve.
SELECT r.*, m.*, e.amount AS entry_amount, e.currency AS entry_currency, e.account_id AS entry_account,
       e.used_at AS entry_at, e.key = r.key AS by_id, i.files, (SELECT count(*) FROM conflicting WHERE in_file) AS rows
FROM (SELECT * FROM matched WHERE how <> 'same' ORDER BY how = 'other' DESC, n LIMIT 1) m JOIN staged_row r USING (n)
LEFT JOIN candidate e USING (id) LEFT JOIN plumbline.import i ON i.id = m.source
