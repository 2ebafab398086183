SELECT format_type(t.oid, -1) AS argument, t.typcategory = 'A' AS takes_array,
       has_schema_privilege(n.oid, 'USAGE') AND has_function_privilege(p.oid, 'EXECUTE') AS permitted
FROM pg_proc p JOIN pg_namespace n ON n.oid = p.pronamespace JOIN pg_type t ON t.oid = p.proargtypes[0]
WHERE n.nspname = :schema AND p.proname = :name AND p.prokind = 'f'
