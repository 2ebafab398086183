-- In the customer's signs. A correction of a credit counts with the credits.
SELECT account_id,
       count(DISTINCT corrects) FILTER (WHERE kind <> 'credit' AND used_at < :end) AS corrected_entries,
       coalesce(-sum(amount) FILTER (WHERE kind <> 'credit' AND used_at < :end), 0) AS corrections,
       coalesce(-sum(amount) FILTER (WHERE kind = 'credit' AND used_at < :end), 0) AS credits,
       coalesce(sum(amount) FILTER (WHERE kind = 'credit' AND used_at < :end AND amount > 0), 0) AS withdrawn,
       coalesce(-sum(amount) FILTER (WHERE kind = 'credit' AND used_at >= :end), 0) AS later_credits
FROM plumbline.ledger_entry
WHERE account_id = ANY (:accounts) AND used_at >= :start AND (kind = 'credit' OR num_nonnulls(corrects) = 1)
GROUP BY account_id
