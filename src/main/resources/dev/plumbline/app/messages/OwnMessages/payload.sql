-- An outside envelope has its own body in the inbox. Any other message has the outbox's.
SELECT payload FROM plumbline.inbox WHERE consumer_group = :group AND message_key = :key AND sent_at IS NOT NULL
UNION ALL SELECT payload FROM plumbline.outbox WHERE message_key = :key
