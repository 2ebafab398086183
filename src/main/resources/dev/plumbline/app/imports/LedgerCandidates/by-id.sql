-- Entries that have the id of a row, at any time and in any account. An entry of an undone import is no candidate, but
-- its id is still in use, so the row needs another.
WITH unseen AS MATERIALIZED (SELECT key FROM staged_row r WHERE NOT EXISTS (SELECT FROM candidate WHERE key = r.key)),
named AS (SELECT e.* FROM plumbline.ledger_entry e JOIN unseen ON e.id = key
          UNION ALL SELECT e.* FROM plumbline.ledger_entry e JOIN unseen ON e.source_id = key),
found AS (INSERT INTO candidate SELECT <columns>, false, false, false
          FROM named e JOIN source s ON s.id = coalesce(e.import_id, 0))
UPDATE staged_row SET id_in_use = true WHERE key IN (SELECT id FROM named)
