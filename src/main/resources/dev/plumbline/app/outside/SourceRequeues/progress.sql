-- How requeued rows have fared. Where the queue deletes what it has finished, a row that is gone has succeeded.
SELECT count(*) FILTER (WHERE is_done OR (gone AND :deletesDone)) AS succeeded,
       count(*) FILTER (WHERE is_open AND NOT failed) AS waiting,
       count(*) FILTER (WHERE is_dead OR (is_open AND failed)) AS failed_again,
       count(*) FILTER (WHERE is_open AND failed) AS retrying, false AS stalled
FROM (SELECT bool_and(c.row_id IS NULL) AS gone, bool_or(is_dead) AS is_dead, bool_and(is_done) AS is_done,
             bool_or(is_open) AND bool_or(is_dead) IS NOT TRUE AS is_open, max(c.attempts) > max(r.attempts) AS failed
      FROM unnest(CAST(:groups AS text[]), CAST(:ids AS text[]), CAST(CAST(:attempts AS text[]) AS int[]))
           WITH ORDINALITY r (consumer_group, row_id, attempts, nth)
      LEFT JOIN <claims> c USING (consumer_group, row_id) GROUP BY nth) requeued
