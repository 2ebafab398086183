-- Each monthly cap that an account has had, and from when. NULL is no cap. Nothing is known before an account's first row.
CREATE TABLE cap_history (
    id         bigint GENERATED ALWAYS AS IDENTITY,
    since      timestamptz NOT NULL,
    account_id text COLLATE "C" NOT NULL,
    cap        numeric,
    PRIMARY KEY (account_id, id)
);

-- Release 1.0.0 could store NaN and Infinity, which count as no cap.
INSERT INTO cap_history (since, account_id, cap)
SELECT now(), id, CASE WHEN monthly_cap < 'Infinity' THEN monthly_cap END FROM account;

GRANT SELECT ON cap_history TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;

-- Finds an account's few payments, credits and corrections among its many calls, which it leaves out. The condition
-- is not "corrects IS NOT NULL", or the server could scan this index for each entry whose corrections it looks up.
CREATE INDEX ledger_entry_other_than_calls ON ledger_entry (account_id, used_at)
    WHERE kind <> 'usage' OR num_nonnulls(corrects) = 1;
