-- Balances in the list of accounts, and the erasure of a customer's personal data.

-- The cap counters hold the sum of all usage, so a balance needs only the other entries, which are few.
CREATE INDEX ledger_entry_not_usage ON ledger_entry (account_id) INCLUDE (amount) WHERE kind <> 'usage';

-- Only erase_personal_data() writes here.
CREATE TABLE erasure (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at         timestamptz NOT NULL DEFAULT now(),
    actor      text NOT NULL DEFAULT session_user,
    account_id text COLLATE "C" NOT NULL,
    -- The transaction that may overwrite texts in the audit log. NULL once the function has returned.
    open_in    xid8
);
GRANT SELECT (id, at, actor, account_id) ON erasure TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
