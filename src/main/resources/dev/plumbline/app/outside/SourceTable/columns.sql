-- A column counts as indexed if a valid index over all rows starts with it. A domain has the type that it is based on.
SELECT a.attname, coalesce(base.typname, t.typname) AS type, format_type(a.atttypid, a.atttypmod) AS declared_type,
       a.attnotnull AND NOT a.atthasdef AND a.attidentity = '' AS required,
       has_column_privilege(a.attrelid, a.attnum, 'SELECT') AS readable,
       EXISTS (SELECT FROM pg_index i
               WHERE i.indrelid = a.attrelid AND i.indkey[0] = a.attnum AND i.indisvalid AND i.indpred IS NULL) AS indexed
FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid LEFT JOIN pg_type base ON base.oid = t.typbasetype
WHERE a.attrelid = CAST(:oid AS oid) AND a.attnum > 0 AND NOT a.attisdropped
ORDER BY a.attnum
