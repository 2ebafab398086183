-- The orders of long lists. A name can be longer than an index allows.
CREATE INDEX account_by_name ON account (left(lower(name), 200), id);
CREATE INDEX audit_log_by_time ON audit_log (at, id);
CREATE INDEX audit_log_by_actor ON audit_log (actor, id);
CREATE INDEX audit_log_by_action ON audit_log (action, id);

-- Its arguments have changed. The repeatable migrations create its successor.
DROP FUNCTION IF EXISTS parts_to_report(date, text[], int);
