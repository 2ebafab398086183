-- The dead letters of <letters> by consumer group and cause.
WITH letters AS (<letters>),
money AS (
    -- Only a summary's messages hold money back, and only until a rebuild has counted them. Those of plumbline_intake are not billed.
    SELECT consumer_group, cause, array_agg(amount || ' ' || coalesce(currency, '') ORDER BY currency) AS held_back
    FROM (SELECT consumer_group, cause, currency, sum(amount) AS amount FROM letters
          WHERE settled_by IS NULL AND amount IS NOT NULL AND consumer_group = ANY (:groupsWithMoney)
            AND message_key NOT IN (SELECT message_key FROM plumbline.refused_record WHERE is_payment)
          GROUP BY 1, 2, 3) sums
    GROUP BY 1, 2),
seen AS (
    -- From the history, because a failed requeue gives a message a new time of death.
    SELECT consumer_group, cause, min(at) AS first_failure, max(at) AS last_failure, <error> AS error
    FROM letters JOIN plumbline.inbox_event USING (message_key, consumer_group, cause) GROUP BY 1, 2)
SELECT g.*, error, coalesce(held_back, '{}') AS held_back,
       coalesce(first_failure, first_death) AS first_seen, coalesce(last_failure, last_death) AS last_seen
FROM (SELECT consumer_group, cause, count(*) AS messages, count(settled_by) AS covered,
             count(DISTINCT account_id) AS accounts, min(died_at) AS first_death, max(died_at) AS last_death
      FROM letters GROUP BY 1, 2) g
LEFT JOIN money USING (consumer_group, cause) LEFT JOIN seen USING (consumer_group, cause)
ORDER BY messages DESC, consumer_group, cause
