-- How many outbox messages and outside envelopes a retention of so many days would let pruning remove.
SELECT (SELECT count(*) FROM plumbline.outbox WHERE relayed_at < cutoff)
     + (SELECT count(*) FROM plumbline.inbox WHERE state = 'done' AND closed_at < cutoff AND sent_at < cutoff)
FROM (SELECT now() - make_interval(days => :days) AS cutoff) retained
