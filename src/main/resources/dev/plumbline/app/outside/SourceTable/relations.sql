-- The tables and views of that name in any letter case and schema, so that an error can suggest the right one.
SELECT c.oid::bigint AS oid, n.nspname AS schema, c.relname AS name, pg_table_is_visible(c.oid) AS on_path,
       has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT') AS readable,
       c.relkind IN ('r', 'p') AS is_table, has_table_privilege(c.oid, 'SELECT') AS whole, row_security_active(c.oid) AS hides_rows
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND c.relpersistence <> 't' AND lower(c.relname) = lower(:name COLLATE "C")
