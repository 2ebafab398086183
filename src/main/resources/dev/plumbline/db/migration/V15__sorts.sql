-- The orders of long lists. A name can be longer than an index allows.
CREATE INDEX account_by_name ON account (left(lower(name), 200), id);
CREATE INDEX inbox_by_time ON inbox (opened_at);
CREATE INDEX inbox_unusual ON inbox (deliveries) WHERE state <> 'pending' AND (attempts <> 0 OR deliveries <> 1);
CREATE INDEX audit_log_by_time ON audit_log (at, id);
CREATE INDEX audit_log_by_actor ON audit_log (actor, id);
CREATE INDEX audit_log_by_action ON audit_log (action, id);

-- A remembered day's usage by currency, so that a check need not add up its accounts.
ALTER TABLE ledger_day ADD usage usage_total[];
UPDATE ledger_day d SET usage = ARRAY(
    SELECT (currency, sum(usage_amount), sum(usage_entries), sum(usage_tokens))::usage_total
    FROM account_day WHERE day = d.day AND usage_entries > 0 GROUP BY currency);
ALTER TABLE ledger_day ALTER usage SET NOT NULL;

-- Their arguments have changed. The repeatable migrations create their successors.
DROP FUNCTION IF EXISTS redigested(date[], text[]);
DROP FUNCTION IF EXISTS parts_to_report(date, text[], int);
