-- What retiring the group would drop or, with a topic, what ending that subscription would.
SELECT :group AS group, :topic::text AS topic, plumbline.removal_obstacle(:group, :topic) AS obstacle,
       ARRAY(SELECT topic FROM plumbline.subscription
             WHERE consumer_group = :group AND topic = coalesce(:topic, topic) ORDER BY 1) AS topics,
       count(*) FILTER (WHERE state = 'pending') AS open, count(*) FILTER (WHERE state = 'dead') AS dead,
       count(*) FILTER (WHERE state = 'discarded') AS discarded, count(*) FILTER (WHERE outside) AS outside
FROM plumbline.unfinished_claims(:group, :topic)
