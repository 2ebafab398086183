-- The columns of each of the inbox's unique indexes, in alphabetical order, with whatever weakens the index.
SELECT DISTINCT '(' || (
           SELECT string_agg(pg_get_indexdef(indexrelid, n, true), ', ' ORDER BY pg_get_indexdef(indexrelid, n, true))
           FROM generate_series(1, indnkeyatts) n) || ')'
       || CASE WHEN indpred IS NULL THEN '' ELSE ' for some rows only' END
       || CASE WHEN indisvalid THEN '' ELSE ', not valid' END
FROM pg_index WHERE indrelid = 'plumbline.inbox'::regclass AND indisunique ORDER BY 1
