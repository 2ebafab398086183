-- Staff corrections with their approvals, and cases. Reasons are kept in the audit log alone.

CREATE TABLE request (
    id        bigint PRIMARY KEY REFERENCES audit_log DEFERRABLE INITIALLY DEFERRED,
    at        timestamptz NOT NULL DEFAULT now(),
    requester text NOT NULL DEFAULT session_user,
    kind      text NOT NULL CHECK (kind IN ('reverse', 'reprice', 'credit', 'limit', 'erase')),
    -- What was asked for, as request_lines() reads it, and the same in words.
    terms     jsonb NOT NULL,
    subject   text NOT NULL,
    ticket    text NOT NULL,
    currency  text COLLATE "C" NOT NULL,
    entries   bigint NOT NULL,
    -- The change to the ledger, and what a limit counts: the sum of its entries without their signs.
    amount    numeric NOT NULL,
    size      numeric NOT NULL,
    status    text NOT NULL CHECK (status IN ('pending', 'applied', 'rejected')),
    -- Both NULL for a request that needed no approval.
    decider   text,
    decision  bigint REFERENCES audit_log,
    CONSTRAINT nobody_approves_their_own CHECK (status <> 'applied' OR decider <> requester)
);
CREATE INDEX request_pending ON request (id) WHERE status = 'pending';
CREATE INDEX request_by_requester ON request (requester, at);
CREATE INDEX request_by_ticket ON request (lower(ticket));

-- The entries that a request appends.
CREATE TABLE request_line (
    request_id         bigint NOT NULL,
    -- The entry that it corrects; empty for a credit.
    entry_id           text COLLATE "C" NOT NULL,
    account_id         text COLLATE "C" NOT NULL,
    kind               entry_kind NOT NULL,
    used_at            timestamptz NOT NULL,
    -- That entry's corrections so far, and its amount with them.
    corrections        bigint NOT NULL,
    amount_before      numeric NOT NULL,
    amount             numeric NOT NULL,
    -- One for each token class, in the order input, cached, cache write, output, reasoning.
    tokens             bigint[] NOT NULL,
    prices             numeric[],
    PRIMARY KEY (request_id, entry_id)
);
CREATE INDEX request_line_by_account ON request_line (account_id, used_at);

ALTER TABLE ledger_entry ADD request_id bigint;

-- How much a login may correct in one UTC day without approval. No row means nothing.
CREATE TABLE approval_limit (
    login    text NOT NULL,
    currency text COLLATE "C" NOT NULL,
    amount   numeric NOT NULL,
    PRIMARY KEY (login, currency)
);

-- The one user of a local workspace, who has nobody to ask.
CREATE TABLE sole_user (login text PRIMARY KEY);

CREATE TABLE support_case (
    ticket     text NOT NULL,
    owner      text NOT NULL,
    open       boolean NOT NULL,
    changed_at timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX support_case_by_ticket ON support_case (lower(ticket));

CREATE INDEX audit_log_by_ticket ON audit_log (lower(subject)) WHERE action IN ('note', 'case');
CREATE INDEX audit_log_by_first_word ON audit_log (lower(substring(reason, '^[^\s:,;]{1,200}')));

-- Nothing says which earlier tickets are still open. A new note reopens one.
INSERT INTO support_case
SELECT DISTINCT ON (lower(subject)) subject, actor, false, at FROM audit_log
WHERE action = 'note' AND subject <> '' ORDER BY lower(subject), id DESC;

GRANT SELECT ON request, request_line, approval_limit, sole_user, support_case
    TO plumbline_support, plumbline_finance, plumbline_admin;
