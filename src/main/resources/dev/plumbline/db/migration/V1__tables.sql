-- Identifiers are COLLATE "C": they compare by bytes, which is quick, and they sort alike on every server, which the
-- sorted lock orders rely on. Functions, triggers and views are in the repeatable migrations.

DO $$
DECLARE
    wanted text;
BEGIN
    FOREACH wanted IN ARRAY ARRAY['plumbline_support', 'plumbline_finance', 'plumbline_admin', 'plumbline_service'] LOOP
        CONTINUE WHEN EXISTS (SELECT FROM pg_roles WHERE rolname = wanted);
        IF NOT (SELECT rolcreaterole OR rolsuper FROM pg_roles WHERE rolname = current_user) THEN
            RAISE 'The role % does not exist, and % may not create it. Give this login CREATEROLE, or have the four Plumbline roles created first.',
                wanted, current_user USING ERRCODE = 'PL001';
        END IF;
        EXECUTE format('CREATE ROLE %I NOLOGIN', wanted);
    END LOOP;
END $$;

-- Audit ---------------------------------------------------------------------------------------------------------------

CREATE TABLE audit_log (
    id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at      timestamptz NOT NULL DEFAULT now(),
    actor   text NOT NULL,
    action  text NOT NULL,
    subject text NOT NULL,
    reason  text NOT NULL,
    effect  text NOT NULL
);

-- The accounts that an action touched, for the audit filter and the account's timeline.
CREATE TABLE audit_account (
    account_id text COLLATE "C" NOT NULL,
    audit_id   bigint NOT NULL REFERENCES audit_log,
    items      bigint NOT NULL,
    PRIMARY KEY (account_id, audit_id)
);
CREATE INDEX audit_account_by_action ON audit_account (audit_id);

-- Messaging -----------------------------------------------------------------------------------------------------------

CREATE TABLE consumer_group (
    name         text COLLATE "C" PRIMARY KEY CHECK (name <> ''),
    paused       boolean NOT NULL DEFAULT false,
    -- Such a group takes a message only from this database's outbox, never as a copy that cannot be traced to it.
    outbox_only  boolean NOT NULL DEFAULT false,
    max_attempts int NOT NULL DEFAULT 8 CHECK (max_attempts > 0),
    first_delay  interval NOT NULL DEFAULT '2 seconds',
    max_delay    interval NOT NULL DEFAULT '5 minutes'
);

CREATE TABLE subscription (
    topic          text COLLATE "C" NOT NULL,
    consumer_group text COLLATE "C" NOT NULL REFERENCES consumer_group,
    PRIMARY KEY (topic, consumer_group)
);

CREATE TABLE outbox (
    created_at  timestamptz NOT NULL DEFAULT now(),
    relayed_at  timestamptz,
    -- The day of the event that the message tells of. It finds one day's open messages inside a large backlog.
    event_day   date,
    message_key text COLLATE "C" PRIMARY KEY,
    topic       text COLLATE "C" NOT NULL,
    tenant      text,
    payload     text NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_analyze_scale_factor = 0.05);
CREATE INDEX outbox_unrelayed ON outbox (created_at, event_day) WHERE relayed_at IS NULL;
CREATE INDEX outbox_relayed ON outbox (relayed_at) WHERE relayed_at IS NOT NULL;

CREATE TYPE claim_state AS ENUM ('pending', 'done', 'dead', 'discarded');

-- A consumer serves the lanes in turn, so that neither a large requeue nor a failing message holds up fresh ones.
-- Messages in 'alone' are delivered one at a time, which is how a failure is pinned on its cause.
CREATE TYPE claim_lane AS ENUM ('fresh', 'requeued', 'alone');

CREATE TABLE inbox (
    opened_at      timestamptz NOT NULL DEFAULT now(),
    due_at         timestamptz DEFAULT now(),
    closed_at      timestamptz,
    state          claim_state NOT NULL DEFAULT 'pending',
    lane           claim_lane NOT NULL DEFAULT 'fresh',
    -- Failures held against the message, and all hand-overs to a handler, since it was opened.
    attempts       int NOT NULL DEFAULT 0,
    deliveries     int NOT NULL DEFAULT 0,
    event_day      date,
    consumer_group text COLLATE "C" NOT NULL,
    message_key    text COLLATE "C" NOT NULL,
    -- For display. It is no part of any lookup.
    tenant         text,
    cause          text,
    settled_by     bigint,
    requeued_by    bigint,
    -- Only an envelope from an outside broker keeps its body here; the outbox holds all others.
    sent_at        timestamptz,
    topic          text,
    payload        text,
    CONSTRAINT inbox_claim_key PRIMARY KEY (consumer_group, message_key),
    CONSTRAINT pending_claims_are_due CHECK ((state = 'pending') = (due_at IS NOT NULL)),
    CONSTRAINT other_claims_are_closed CHECK ((state = 'pending') = (closed_at IS NULL)),
    CONSTRAINT settled_claims_stay_closed CHECK (settled_by IS NULL OR state <> 'pending'),
    CONSTRAINT dead_letters_have_a_cause CHECK (state IN ('pending', 'done') OR cause IS NOT NULL)
) WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_analyze_scale_factor = 0.05);
CREATE INDEX inbox_due ON inbox (consumer_group, lane, due_at, event_day) WHERE state = 'pending';
CREATE INDEX inbox_dead ON inbox (event_day, consumer_group) WHERE state IN ('dead', 'discarded');
CREATE INDEX inbox_requeued ON inbox (requeued_by) WHERE requeued_by IS NOT NULL;
CREATE INDEX inbox_redelivered ON inbox (opened_at) WHERE deliveries - attempts >= 5;
CREATE INDEX inbox_outside_done ON inbox (closed_at) WHERE state = 'done' AND payload IS NOT NULL;

CREATE TABLE inbox_event (
    id             bigint GENERATED ALWAYS AS IDENTITY,
    at             timestamptz NOT NULL DEFAULT now(),
    consumer_group text COLLATE "C" NOT NULL,
    message_key    text COLLATE "C" NOT NULL,
    kind           text NOT NULL CHECK (kind IN ('failed', 'crashed', 'parked', 'requeued', 'discarded', 'restored')),
    attempt        int,
    error          text,
    stack_trace    text,
    actor          text,
    -- Of a crash only, so that a worker which turns out to be alive can take the charge back.
    flight         uuid,
    PRIMARY KEY (message_key, consumer_group, id)
);
CREATE INDEX inbox_event_crashes ON inbox_event (flight) WHERE flight IS NOT NULL;

-- A batch on its way through a handler. The row is committed before the handler starts, locked while it runs and
-- deleted with its result, so a row that nobody holds marks a process that died. UNLOGGED on purpose: a server crash
-- empties the table, and so costs no message an attempt.
CREATE UNLOGGED TABLE flight (
    id             uuid PRIMARY KEY,
    consumer_group text COLLATE "C" NOT NULL,
    started_at     timestamptz NOT NULL DEFAULT now(),
    noticed_at     timestamptz,
    message_keys   text[] COLLATE "C" NOT NULL
);
ALTER TABLE flight ALTER message_keys SET STORAGE EXTERNAL;

CREATE TABLE worker (
    id         uuid PRIMARY KEY,
    name       text NOT NULL,
    started_at timestamptz NOT NULL DEFAULT now(),
    seen_at    timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE retention (
    only_row      boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    keep_for      interval NOT NULL DEFAULT '30 days' CHECK (keep_for >= '0'),
    -- Claims from before this may be gone, even if keep_for has been lengthened since.
    pruned_before timestamptz NOT NULL DEFAULT '-infinity'
);
INSERT INTO retention DEFAULT VALUES;

-- Ledger --------------------------------------------------------------------------------------------------------------

CREATE TABLE account (
    id          text COLLATE "C" PRIMARY KEY CHECK (id <> ''),
    name        text NOT NULL,
    email       text,
    tenant      text,
    currency    text COLLATE "C" NOT NULL CHECK (currency ~ '^[A-Z]{3}$'),
    monthly_cap numeric CHECK (monthly_cap >= 0),
    internal    boolean NOT NULL DEFAULT false
);

CREATE TYPE entry_kind AS ENUM ('usage', 'top_up', 'credit', 'refund', 'adjustment', 'purchase', 'tax');

CREATE TABLE ledger_entry (
    used_at       timestamptz NOT NULL,
    recorded_at   timestamptz NOT NULL DEFAULT now(),
    day           date NOT NULL GENERATED ALWAYS AS ((used_at AT TIME ZONE 'UTC')::date) STORED,
    kind          entry_kind NOT NULL DEFAULT 'usage',
    input_tokens  bigint NOT NULL DEFAULT 0,
    output_tokens bigint NOT NULL DEFAULT 0,
    account_id    text COLLATE "C" NOT NULL,
    -- Positive is charged to the customer.
    amount        numeric NOT NULL,
    model         text COLLATE "C" NOT NULL DEFAULT '',
    feature       text COLLATE "C" NOT NULL DEFAULT '',
    api_key       text COLLATE "C" NOT NULL DEFAULT '',
    id            text COLLATE "C" PRIMARY KEY,
    currency      text COLLATE "C" NOT NULL,
    -- Per million tokens, as they stood at the time of use.
    input_price   numeric,
    output_price  numeric,
    -- The entry whose amount this one revises.
    corrects      text COLLATE "C",
    CONSTRAINT amount_is_exact_and_finite CHECK (min_scale(amount) <= 30 AND abs(amount) < 1e20),
    CONSTRAINT time_is_plausible CHECK (used_at >= '1970-01-01 00:00+00' AND used_at < '3000-01-01 00:00+00'),
    -- These two keep every summary cell insertable, whatever an entry holds.
    CONSTRAINT tokens_can_be_summed CHECK (
        input_tokens BETWEEN -1000000000000 AND 1000000000000 AND output_tokens BETWEEN -1000000000000 AND 1000000000000),
    CONSTRAINT labels_fit_an_index CHECK (
        id <> '' AND greatest(octet_length(id), octet_length(account_id), octet_length(model), octet_length(feature),
                              octet_length(api_key)) <= 1000)
);
CREATE INDEX ledger_entry_by_day ON ledger_entry (day, account_id);
CREATE INDEX ledger_entry_by_account ON ledger_entry (account_id, used_at, id);
CREATE INDEX ledger_entry_corrections ON ledger_entry (corrects) WHERE corrects IS NOT NULL;

CREATE TABLE budget_counter (
    account_id text COLLATE "C" NOT NULL,
    month      date NOT NULL,
    spent      numeric NOT NULL,
    PRIMARY KEY (account_id, month)
) WITH (fillfactor = 70);

-- Projections ---------------------------------------------------------------------------------------------------------

CREATE TYPE projection AS ENUM ('account', 'model', 'feature', 'api_key');

-- One definition; each projection is a partition of it. The amount may be negative: a rebuild subtracts.
CREATE TABLE daily_summary (
    entries    bigint NOT NULL DEFAULT 0,
    tokens     bigint NOT NULL DEFAULT 0,
    day        date NOT NULL,
    projection projection NOT NULL,
    account_id text COLLATE "C" NOT NULL,
    dimension  text COLLATE "C" NOT NULL DEFAULT '',
    amount     numeric NOT NULL DEFAULT 0 CONSTRAINT amount_is_finite CHECK (abs(amount) < 'Infinity'),
    PRIMARY KEY (day, account_id, dimension, projection)
) PARTITION BY LIST (projection);

DO $$
DECLARE
    each_one projection;
BEGIN
    FOREACH each_one IN ARRAY enum_range(NULL::projection) LOOP
        EXECUTE format(
            'CREATE TABLE %I PARTITION OF daily_summary (projection DEFAULT %2$L) FOR VALUES IN (%2$L) WITH (fillfactor = 85)',
            'daily_by_' || each_one, each_one);
        INSERT INTO consumer_group (name, outbox_only) VALUES ('daily_by_' || each_one, true);
        INSERT INTO subscription VALUES ('ledger.usage', 'daily_by_' || each_one);
    END LOOP;
END $$;

-- Rebuilds and accepted differences -----------------------------------------------------------------------------------

CREATE TABLE rebuild (
    id               bigint PRIMARY KEY REFERENCES audit_log,
    actor            text NOT NULL,
    reason           text NOT NULL,
    scheduled        boolean NOT NULL,
    from_day         date NOT NULL,
    to_day           date NOT NULL,
    account_id       text COLLATE "C",
    -- Whether it is limited to the cells in rebuild_target.
    targeted         boolean NOT NULL,
    status           text NOT NULL DEFAULT 'running' CHECK (status IN ('running', 'finished', 'cancelled', 'failed')),
    started_at       timestamptz NOT NULL DEFAULT now(),
    stepped_at       timestamptz NOT NULL DEFAULT now(),
    messages_settled bigint NOT NULL DEFAULT 0,
    cells_corrected  bigint NOT NULL DEFAULT 0,
    CONSTRAINT window_runs_forward CHECK (from_day <= to_day)
);

CREATE TABLE rebuild_target (
    rebuild_id bigint NOT NULL,
    day        date NOT NULL,
    projection projection NOT NULL,
    account_id text COLLATE "C" NOT NULL,
    dimension  text COLLATE "C" NOT NULL,
    PRIMARY KEY (rebuild_id, day, projection, account_id, dimension)
);

CREATE TABLE rebuild_cell (
    rebuild_id     bigint NOT NULL,
    day            date NOT NULL,
    projection     projection NOT NULL,
    account_id     text COLLATE "C" NOT NULL,
    dimension      text COLLATE "C" NOT NULL,
    -- False where the rebuild only delivered the cell's open messages.
    corrected      boolean NOT NULL,
    amount_before  numeric NOT NULL,
    entries_before bigint NOT NULL,
    tokens_before  bigint NOT NULL,
    amount_after   numeric NOT NULL,
    entries_after  bigint NOT NULL,
    tokens_after   bigint NOT NULL,
    PRIMARY KEY (rebuild_id, day, account_id, projection, dimension)
);
CREATE INDEX rebuild_cell_by_cell ON rebuild_cell (day, account_id);

CREATE TABLE rebuild_schedule (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    every    interval NOT NULL DEFAULT '1 hour' CHECK (every > '0'),
    days     int NOT NULL DEFAULT 2 CHECK (days > 0),
    next_due timestamptz NOT NULL DEFAULT now() + '1 hour'
);
INSERT INTO rebuild_schedule DEFAULT VALUES;

-- The gap is summary - ledger + in flight, so that messages passing through do not reopen an accepted difference.
CREATE TABLE accepted_difference (
    day          date NOT NULL,
    account_id   text COLLATE "C" NOT NULL,
    projection   projection NOT NULL,
    dimension    text COLLATE "C" NOT NULL,
    gap_amount   numeric NOT NULL,
    gap_entries  bigint NOT NULL,
    gap_tokens   bigint NOT NULL,
    dead_entries bigint NOT NULL,
    actor        text NOT NULL,
    reason       text NOT NULL,
    at           timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (day, account_id, projection, dimension)
);

-- Who reads what. No staff role may write to any table: each action is a function that audits itself. ------------------

GRANT USAGE ON SCHEMA plumbline TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
GRANT SELECT ON schema_history, consumer_group, subscription, inbox_event, worker, retention, account, ledger_entry,
    budget_counter, daily_summary, daily_by_account, daily_by_model, daily_by_feature, daily_by_api_key, rebuild,
    rebuild_target, rebuild_cell, rebuild_schedule, accepted_difference
    TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
GRANT SELECT (created_at, relayed_at, event_day, message_key, topic, tenant) ON outbox
    TO plumbline_support, plumbline_finance;
GRANT SELECT (opened_at, due_at, closed_at, state, lane, attempts, deliveries, event_day, consumer_group, message_key,
    tenant, cause, settled_by, requeued_by, sent_at, topic) ON inbox TO plumbline_support, plumbline_finance;
GRANT SELECT ON outbox, inbox TO plumbline_admin, plumbline_service;
GRANT SELECT ON audit_log, audit_account TO plumbline_finance, plumbline_admin;
GRANT INSERT, UPDATE (name, email, tenant, monthly_cap, internal) ON account TO plumbline_service;
GRANT INSERT (id, account_id, kind, amount, currency, used_at, model, feature, api_key, input_tokens, output_tokens,
    input_price, output_price, corrects) ON ledger_entry TO plumbline_service;
