SELECT a.id, a.at, a.actor, a.action,
       CASE WHEN a.action IN ('note', 'case', 'request', 'apply', 'approve', 'reject') THEN a.subject ELSE '' END AS subject,
       concat_ws('. ', a.reason, a.edit_reason) AS text, a.items, c.shown_before, c.shown_after
FROM plumbline.account_activity a, LATERAL (
    -- A rebuild has the id of its audit row.
    SELECT sum(amount_before) AS shown_before, sum(amount_after) AS shown_after FROM plumbline.rebuild_cell
    WHERE rebuild_id = a.id AND account_id = a.account_id AND projection = 'account') c
WHERE a.account_id = :account
