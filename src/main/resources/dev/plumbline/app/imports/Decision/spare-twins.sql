-- Staff reversed one of two equal calls, and the provider's mended statement has dropped the other. The money has been
-- given back once already, so for each reversed entry that the file still has, one twin that it lacks stays.
WITH kept AS MATERIALIZED (
    SELECT account_id, model, feature, api_key, amount, count(*) AS reversed, array_agg(used_at) AS times
    FROM candidate JOIN matched USING (id) WHERE by_staff AND amount + staff_amount = 0 GROUP BY 1, 2, 3, 4, 5),
twins AS (
    SELECT id, reversed, row_number() OVER (PARTITION BY account_id, model, feature, api_key, amount ORDER BY id) AS nth
    FROM (SELECT * FROM <unpaired_entries> AND replaceable AND amount + staff_amount <> 0) e
    JOIN kept USING (account_id, model, feature, api_key, amount)
    WHERE EXISTS (SELECT FROM unnest(times) at WHERE at BETWEEN used_at - interval '1 minute' AND used_at + interval '1 minute'))
UPDATE candidate SET replaceable = false WHERE id IN (SELECT id FROM twins WHERE nth <= reversed)
