ANALYZE held (id, key, changed);

-- Where an id was imported again after its entry was reversed, only the latest entry stands for that id.
DELETE FROM held h USING held newer WHERE newer.key <> newer.id AND newer.key = h.key AND newer.source > h.source;

CREATE TEMPORARY TABLE restatement ON COMMIT DROP AS
SELECT r.* FROM plumbline.import_restatement r JOIN source s ON s.id = r.import_id
WHERE entry_id IN (SELECT id FROM held);

UPDATE held h SET changed = true, corrections = c.corrections, amount = h.amount + c.amount, <add_tokens>
FROM (SELECT corrects, count(*) AS corrections, sum(amount) AS amount, <sum_tokens> FROM plumbline.ledger_entry
      WHERE corrects IS NOT NULL AND corrects IN (SELECT id FROM held) GROUP BY 1) c
WHERE c.corrects = h.id;

-- Every version that a corrected entry has had, so that an older export is still recognised.
CREATE TEMPORARY TABLE held_version ON COMMIT DROP AS
SELECT id, source, both_have_ids, inside, account_id, used_at, model, feature, api_key, v.*
FROM held h LEFT JOIN (SELECT entry_id AS id, array_agg(import_id) AS imports, array_agg(row_digest) AS digests,
                              array_agg(amount) AS amounts FROM restatement GROUP BY 1) r USING (id),
     unnest(h.source || r.imports, h.row_digest || r.digests, h.original || r.amounts) v (since, row_digest, amount)
WHERE (h.changed OR r.id IS NOT NULL) AND v.amount IS NOT NULL;

UPDATE held h SET changed = true, row_digest = r.row_digest, gone = r.amount IS NULL
FROM (SELECT DISTINCT ON (entry_id) * FROM restatement ORDER BY entry_id, import_id DESC) r WHERE r.entry_id = h.id;

ANALYZE held_version
