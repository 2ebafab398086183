-- A ledger row counts once however many claims its message has, and as dead only if none of them still waits.
SELECT account, day, dimension, currency,
       coalesce(sum(amount) FILTER (WHERE NOT dead), 0) AS in_flight_amount, count(*) FILTER (WHERE NOT dead) AS in_flight_entries,
       coalesce(sum(input_tokens + output_tokens) FILTER (WHERE NOT dead), 0) AS in_flight_tokens,
       coalesce(sum(amount) FILTER (WHERE dead), 0) AS dead_amount, count(*) FILTER (WHERE dead) AS dead_entries,
       coalesce(sum(input_tokens + output_tokens) FILTER (WHERE dead), 0) AS dead_tokens
FROM (SELECT entry, bool_and(dead) AS dead FROM (<open>) claims GROUP BY 1) m JOIN <entries> ON <named>
GROUP BY 1, 2, 3, 4
