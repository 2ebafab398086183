SELECT count(*) FILTER (WHERE NOT is_payment) AS calls, coalesce(sum(amount), 0) AS amount,
       count(*) FILTER (WHERE NOT is_payment) - count(amount) AS without_amount, count(*) FILTER (WHERE is_payment) AS payments
FROM (SELECT is_payment, CASE WHEN u.currency = a.currency AND NOT is_payment THEN u.amount END AS amount
      FROM plumbline.unbilled_call u JOIN plumbline.account a ON a.id = u.account_id WHERE a.id = :account) refused
