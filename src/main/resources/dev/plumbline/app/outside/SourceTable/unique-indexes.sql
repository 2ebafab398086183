-- Going through JSON spares servers before version 15 the column indnullsnotdistinct, which they lack.
SELECT ARRAY(SELECT coalesce((SELECT attname::text FROM pg_attribute WHERE attrelid = indrelid AND attnum = indkey[n - 1]),
                             pg_get_indexdef(indexrelid, n, true))
             FROM generate_series(1, indnkeyatts) n ORDER BY n) AS columns,
       indpred IS NOT NULL AS partial, to_jsonb(i) ->> 'indnullsnotdistinct' IS DISTINCT FROM 'true' AS admits_nulls
FROM pg_index i WHERE indrelid = CAST(:oid AS oid) AND indisunique AND indisvalid ORDER BY indexrelid
