-- Pairs each row with the entry that has its id. Only the columns that both sides have are compared.
INSERT INTO matched
SELECT r.n, e.id, e.source, CASE
    WHEN <other_charge> THEN 'other'
    -- Release 1.0.0 kept no digest, did not always read tokens, and never read cached or reasoning tokens.
    WHEN r.amount = e.amount AND (<same_tokens> OR e.row_digest IS NULL AND (e.input_tokens + e.output_tokens = 0
        OR r.cached_tokens + r.cache_write_tokens + r.reasoning_tokens > 0)) THEN 'same'
    -- The row is an earlier version of an entry that has been corrected since.
    WHEN r.row_digest = ANY (v.digests) OR r.amount <> e.amount AND r.amount = ANY (v.amounts) THEN 'same'
    -- No correction turns a charge into a credit.
    WHEN r.amount * e.original < 0 THEN 'other' ELSE 'revised' END
FROM staged_row r JOIN candidate e USING (key)
LEFT JOIN (SELECT id, array_agg(row_digest) AS digests, array_agg(amount) AS amounts
           FROM candidate_version GROUP BY id) v USING (id);
ANALYZE matched
