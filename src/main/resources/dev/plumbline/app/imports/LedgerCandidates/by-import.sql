-- The entries of busy accounts that the given imports wrote in the period. The planner can take the index by import or
-- by account, whichever reads less.
INSERT INTO candidate
SELECT <columns>, <position>
FROM plumbline.ledger_entry e JOIN staged_account USING (account_id) JOIN source s ON s.id = e.import_id
WHERE e.import_id = ANY (:whole::bigint[]) AND e.account_id = ANY (:busy::text[]) AND e.used_at BETWEEN :from AND :to
  AND <comparable>
