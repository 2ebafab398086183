ANALYZE candidate (id, key, changed);

-- Where an id was imported again after its entry was reversed, only the latest entry stands for that id.
DELETE FROM candidate e USING candidate newer WHERE newer.key <> newer.id AND newer.key = e.key AND newer.source > e.source;

CREATE TEMPORARY TABLE restatement ON COMMIT DROP AS
SELECT r.* FROM plumbline.import_restatement r JOIN source s ON s.id = r.import_id
WHERE entry_id IN (SELECT id FROM candidate);

-- A file knows nothing of staff's corrections, so those stay out of the figures that its rows are compared with.
UPDATE candidate e SET changed = true, by_staff = c.by_staff, staff_amount = c.staff_amount, corrections = c.corrections,
     amount = e.amount + c.amount, <add_tokens>
FROM (SELECT corrects, count(*) AS corrections, count(request_id) > 0 AS by_staff,
             sum(amount * (request_id IS NOT NULL)::int) AS staff_amount, sum(amount * (request_id IS NULL)::int) AS amount,
             <sum_tokens>
      FROM plumbline.ledger_entry
      WHERE corrects IS NOT NULL AND corrects IN (SELECT id FROM candidate) GROUP BY 1) c
WHERE c.corrects = e.id;

-- Every version that a corrected entry has had, so that an older export is still recognised.
CREATE TEMPORARY TABLE candidate_version ON COMMIT DROP AS
SELECT id, source, both_have_ids, within_rows, account_id, used_at, model, feature, api_key, v.*
FROM candidate e LEFT JOIN (SELECT entry_id AS id, array_agg(import_id) AS imports, array_agg(row_digest) AS digests,
                              array_agg(amount) AS amounts FROM restatement GROUP BY 1) r USING (id),
     unnest(e.source || r.imports, e.row_digest || r.digests, e.original || r.amounts) v (since, row_digest, amount)
WHERE (e.changed OR r.id IS NOT NULL) AND v.amount IS NOT NULL;

UPDATE candidate e SET changed = true, row_digest = r.row_digest, removed = r.amount IS NULL
FROM (SELECT DISTINCT ON (entry_id) * FROM restatement ORDER BY entry_id, import_id DESC) r WHERE r.entry_id = e.id;

ANALYZE candidate_version
