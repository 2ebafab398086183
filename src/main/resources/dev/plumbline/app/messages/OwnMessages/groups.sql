-- One row for each consumer group that is not retired. Done claims are not counted, because there are millions.
-- plumbline.served has a row for each group and topic that a live worker takes, and one with an empty topic for the group.
WITH unrelayed AS (SELECT topic, count(*) FROM plumbline.outbox WHERE relayed_at IS NULL GROUP BY 1)
SELECT g.name, g.paused, o.oldest_open, o.oldest_due,
       (g.name, '') IN (SELECT * FROM plumbline.served) AS served,
       ARRAY(SELECT topic FROM plumbline.subscription WHERE consumer_group = g.name ORDER BY 1) AS topics,
       ARRAY(SELECT topic FROM plumbline.subscription
             WHERE consumer_group = g.name AND (g.name, topic) NOT IN (SELECT * FROM plumbline.served)
             ORDER BY 1) AS unserved_topics,
       (SELECT coalesce(sum(count), 0) FROM unrelayed JOIN plumbline.subscription USING (topic)
        WHERE consumer_group = g.name) AS unrelayed,
       coalesce(o.waiting, 0) AS waiting, coalesce(o.retrying, 0) AS retrying,
       coalesce(d.dead, 0) AS dead, coalesce(d.discarded, 0) AS discarded
FROM plumbline.consumer_group g
LEFT JOIN (SELECT consumer_group, count(*) FILTER (WHERE attempts = 0) AS waiting,
                  count(*) FILTER (WHERE attempts > 0) AS retrying, min(opened_at) AS oldest_open,
                  min(due_at) FILTER (WHERE due_at <= now()) AS oldest_due
           FROM plumbline.inbox WHERE state = 'pending' GROUP BY 1) o ON o.consumer_group = g.name
LEFT JOIN (SELECT consumer_group, count(*) FILTER (WHERE state = 'dead') AS dead,
                  count(*) FILTER (WHERE state = 'discarded') AS discarded
           FROM plumbline.inbox WHERE state IN ('dead', 'discarded') GROUP BY 1) d ON d.consumer_group = g.name
WHERE NOT g.retired
ORDER BY g.name
