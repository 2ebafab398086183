-- The entries to append: the new rows, and then the corrections. A correction has the day and dimensions of its entry,
-- so that the summaries end with the revised figures.
SELECT CASE WHEN key IS NULL THEN 'import-' || :import || '#' || n
            WHEN id_in_use THEN key || '#import-' || :import ELSE key END AS id,
       CASE WHEN id_in_use THEN key END AS source_id, NULL AS corrects, :import, <columns> FROM <new_rows>
UNION ALL
SELECT id || '#correction-' || (corrections + 1), NULL, id, :import, account_id, kind, currency, used_at,
       model, feature, api_key, d.amount, <tokens>, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL
FROM restated d JOIN candidate USING (id) WHERE differs
