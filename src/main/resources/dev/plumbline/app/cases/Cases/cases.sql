SELECT c.*, array_to_string(ARRAY(
           SELECT name FROM plumbline.case_account JOIN plumbline.account ON id = account_id
           WHERE key = lower(c.ticket) ORDER BY name LIMIT 3), ', ') AS accounts
FROM plumbline.support_case c
