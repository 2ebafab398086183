-- Other requests for these accounts, which may have answered the same complaint.
SELECT * FROM plumbline.request_with_reasons
WHERE id <> :own AND (status = 'pending' OR status = 'applied' AND coalesce(decided_at, at) > now() - interval '30 days')
  AND id IN (SELECT id FROM plumbline.account_activity WHERE account_id = ANY (:accounts::text[]))
ORDER BY id DESC
