-- Entries that a person has looked at and found right. Who did so, and why, is in the audit log alone.
CREATE TABLE dismissed_suspicion (
    audit_id   bigint NOT NULL,
    day        date NOT NULL,
    entry_id   text COLLATE "C" NOT NULL,
    kind       text NOT NULL,
    account_id text COLLATE "C" NOT NULL,
    PRIMARY KEY (entry_id, kind),
    CONSTRAINT kind_is_a_check CHECK (kind IN ('repeated', 'odd_price', 'mispriced', 'wrong_sign', 'unusable_price'))
);
CREATE INDEX dismissed_suspicion_by_account ON dismissed_suspicion (account_id, day);

GRANT SELECT ON dismissed_suspicion TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
