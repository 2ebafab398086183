-- When the scheduled rebuilds stopped finishing, if two or more in a row have not.
SELECT min(started_at) AS since FROM plumbline.rebuild
WHERE scheduled AND (status <> 'running' OR stepped_at < now() - :leeway::interval)
  AND id > (SELECT coalesce(max(id), 0) FROM plumbline.rebuild WHERE scheduled AND status = 'finished')
HAVING count(*) > 1
