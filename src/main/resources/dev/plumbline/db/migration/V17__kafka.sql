-- What the database keeps about the Kafka topics that workers read.

-- This group is built in, and gets its row with the first refused record.
ALTER TABLE consumer_group ADD CONSTRAINT intake_is_built_in CHECK (name <> 'plumbline_intake' OR outbox_only);

-- Each record that became a dead letter of plumbline_intake. It outlives the claim, so that reading the topic again passes over
-- the record, whatever a person has done about it since. The digest tells it from another record at the same offset of
-- a topic that was deleted and made again.
CREATE TABLE refused_record (
    message_key   text COLLATE "C" PRIMARY KEY,
    topic         text COLLATE "C" NOT NULL,
    partition     int NOT NULL,
    record_offset bigint NOT NULL,
    digest        bytea NOT NULL,
    -- What can be read of the claim's present payload.
    account_id    text COLLATE "C",
    amount        numeric,
    currency      text COLLATE "C",
    -- A top-up, credit or refund, whose amount is no charge.
    is_payment    boolean NOT NULL,
    UNIQUE (topic, partition, record_offset, digest)
);
CREATE INDEX refused_record_by_account ON refused_record (account_id);

-- How far this database has got, written with the records. Kafka's committed offset is ahead of it after a restore or a
-- failover that lost transactions. The reader is plumbline_intake, or the consumer group whose inbox the topic feeds.
CREATE TABLE topic_position (
    reader      text COLLATE "C" NOT NULL,
    topic_id    text COLLATE "C" NOT NULL,
    partition   int NOT NULL,
    next_offset bigint NOT NULL,
    PRIMARY KEY (reader, topic_id, partition)
);

CREATE TABLE topic_reader (
    topic       text COLLATE "C" NOT NULL,
    reader      text COLLATE "C" NOT NULL,
    lag         bigint NOT NULL,
    measured_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (topic, reader)
);
GRANT SELECT ON topic_position TO plumbline_service;
