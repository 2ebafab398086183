-- Another mapping may have put the same text under another account or at another time. Release 1.0.0 kept no digest of
-- the text, so all entries of such an import are candidates.
INSERT INTO candidate SELECT <columns>, false, false, false
FROM source s JOIN plumbline.ledger_entry e ON e.import_id = s.id
WHERE s.remapped AND e.corrects IS NULL AND coalesce(e.text_digest, 0) IN (SELECT text_digest FROM staged_row UNION SELECT 0)
  AND NOT EXISTS (SELECT FROM candidate WHERE id = e.id)
