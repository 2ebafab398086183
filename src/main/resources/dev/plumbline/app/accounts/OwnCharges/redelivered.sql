-- The messages of these days that the daily total's consumer was handed again, other than after a failure.
SELECT count(*) FROM unnest(:days::date[]) d (day)
JOIN plumbline.ledger_entry e ON e.account_id = :account
    AND e.used_at >= plumbline.start_of(d.day) AND e.used_at < plumbline.start_of(d.day + 1)
JOIN plumbline.inbox i
    ON i.consumer_group = 'daily_by_account' AND i.message_key = plumbline.message_key_of(e.id)
WHERE i.deliveries - i.attempts > 1
