-- How the messages of one requeue have fared. A requeue sets a message's attempts back to zero.
SELECT count(*) FILTER (WHERE state = 'done') AS succeeded,
       count(*) FILTER (WHERE state = 'pending' AND attempts = 0) AS waiting,
       count(*) FILTER (WHERE state <> 'done' AND attempts > 0) AS failed_again,
       count(*) FILTER (WHERE state = 'pending' AND attempts > 0) AS retrying,
       coalesce(bool_or(state = 'pending' AND consumer_group = ANY (:stopped)), false) AS stalled
FROM plumbline.inbox WHERE requeued_by = :id
