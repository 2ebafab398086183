-- What the admin on call sees: the queues over time, and the findings as the workers last saw them.

-- One row for each batch that was delivered and each failure, until a worker adds it to queue_minute. Deliveries only
-- append here, so none waits for another.
CREATE TABLE queue_tally (
    at        timestamptz NOT NULL DEFAULT clock_timestamp(),
    delivered int NOT NULL,
    failed    int NOT NULL,
    -- The counts hold for each of these.
    groups    text[] COLLATE "C" NOT NULL
);

-- The last week. A minute in which a group had nothing to count has no row.
CREATE TABLE queue_minute (
    minute         timestamptz NOT NULL,
    delivered      bigint NOT NULL,
    failed         bigint NOT NULL,
    -- The highest that a sample saw.
    backlog        bigint NOT NULL,
    consumer_group text COLLATE "C" NOT NULL,
    PRIMARY KEY (minute, consumer_group)
);

-- The minutes in which a worker looked at the queues. Of any other minute the backlog is unknown.
CREATE TABLE sampled_minute (
    minute   timestamptz PRIMARY KEY,
    next_due timestamptz NOT NULL
);

CREATE TABLE finding_check (
    name       text PRIMARY KEY,
    next_due   timestamptz NOT NULL,
    -- When the latest run that finished had started.
    checked_at timestamptz
);

-- One row for each kind of finding that a check has ever raised.
CREATE TABLE finding (
    kind        text PRIMARY KEY,
    check_name  text NOT NULL REFERENCES finding_check,
    appeared_at timestamptz NOT NULL,
    cleared_at  timestamptz,
    -- What a post may say of it. NULL for a finding that is never posted.
    seen        text,
    -- The latest post's message, and whether it said that the finding is open.
    post_key    text COLLATE "C",
    posted_open boolean NOT NULL DEFAULT false
);

-- Since when the reader has not been gaining on its topic. A trigger keeps it.
ALTER TABLE topic_reader ADD behind_since timestamptz;

GRANT SELECT ON queue_tally, queue_minute, sampled_minute, finding_check, finding
    TO plumbline_support, plumbline_finance, plumbline_admin, plumbline_service;
