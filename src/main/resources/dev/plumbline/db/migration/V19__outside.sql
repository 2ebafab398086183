-- A requeue in a third party's database. Its audit row is written first, with the messages that it will ask for.
CREATE TABLE outside_requeue (
    audit_id        bigint PRIMARY KEY REFERENCES audit_log,
    consumer_groups text[] NOT NULL,
    message_keys    text[] NOT NULL,
    -- NULL if the program ended before it knew, or before it could say.
    outcome         text
);

GRANT SELECT ON outside_requeue TO plumbline_finance, plumbline_admin;
