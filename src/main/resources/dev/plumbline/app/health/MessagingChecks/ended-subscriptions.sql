-- The retired groups and unsubscribed topics that a live worker still has a handler for.
SELECT concat_ws(' in ', nullif(topic, ''), name)
FROM plumbline.served s JOIN plumbline.consumer_group g ON g.name = s.consumer_group
WHERE CASE WHEN retired THEN topic = ''
           ELSE topic <> '' AND (topic, name) NOT IN (SELECT topic, consumer_group FROM plumbline.subscription) END
ORDER BY 1
