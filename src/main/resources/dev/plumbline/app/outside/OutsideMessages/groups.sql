-- One row for each consumer that has any row. Whether a worker serves it is not known, so nothing says that none does.
SELECT consumer_group AS name, '{}'::text[] AS topics, false AS paused, true AS served, '{}'::text[] AS unserved_topics,
       0 AS unrelayed,
       count(*) FILTER (WHERE is_open AND attempts = 0) AS waiting, count(*) FILTER (WHERE is_open AND attempts > 0) AS retrying,
       count(*) FILTER (WHERE is_dead) AS dead, count(*) FILTER (WHERE (is_open OR is_done OR is_dead) IS NOT TRUE) AS discarded,
       min(opened_at) FILTER (WHERE is_open) AS oldest_open,
       min(due_at) FILTER (WHERE is_open AND is_running IS NOT TRUE AND due_at <= now()) AS oldest_due
FROM <claims> c GROUP BY 1 ORDER BY 1
