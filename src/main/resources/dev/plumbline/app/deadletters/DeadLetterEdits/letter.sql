SELECT consumer_group AS group, message_key AS key, payload,
       coalesce((SELECT error FROM plumbline.inbox_event v
                 WHERE (v.message_key, v.consumer_group) = (i.message_key, i.consumer_group) AND v.cause IS NOT NULL
                 ORDER BY id DESC LIMIT 1), cause) AS error
FROM plumbline.inbox i WHERE consumer_group = :group AND message_key = :key
