-- One row for each step of the period, oldest first, for one group or for all. The last step is the one under way.
-- Counts that no worker has added to queue_minute yet are still in queue_tally.
WITH steps AS (
    SELECT date_bin(:step::interval, now(), 'epoch') - back * :step::interval AS start FROM generate_series(0, :steps - 1) back),
minutes AS (
    SELECT minute, sum(delivered) AS delivered, sum(failed) AS failed, sum(backlog) AS backlog
    FROM (SELECT minute, delivered, failed, backlog, consumer_group FROM plumbline.queue_minute
          UNION ALL
          SELECT date_bin('1 minute', at, 'epoch'), delivered, failed, 0, unnest(groups) FROM plumbline.queue_tally) counts
    WHERE minute >= (SELECT min(start) FROM steps) AND (:group::text IS NULL OR consumer_group = :group)
    GROUP BY 1),
counted AS (
    SELECT date_bin(:step::interval, minute, 'epoch') AS start, sum(delivered) AS delivered, sum(failed) AS failed,
           max(backlog) AS backlog
    FROM minutes GROUP BY 1),
sampled AS (
    SELECT date_bin(:step::interval, minute, 'epoch') AS start, count(*) AS minutes, 0 AS none
    FROM plumbline.sampled_minute WHERE minute >= (SELECT min(start) FROM steps) GROUP BY 1)
SELECT start, coalesce(delivered, none) AS delivered, coalesce(failed, none) AS failed,
       coalesce(backlog, 0) + none AS backlog,
       least(extract(epoch FROM :step::interval)::int / 60, floor(extract(epoch FROM now() - start) / 60)::int + 1)
           - coalesce(minutes, 0) AS unknown_minutes
FROM steps LEFT JOIN counted USING (start) LEFT JOIN sampled USING (start)
ORDER BY start
