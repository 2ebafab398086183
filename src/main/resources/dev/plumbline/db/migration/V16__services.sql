-- An entry as a service gives it. With no used_at, it is used when it is first appended.
CREATE TYPE new_entry AS (
    id                 text COLLATE "C",
    account_id         text COLLATE "C",
    kind               entry_kind,
    amount             numeric,
    currency           text COLLATE "C",
    used_at            timestamptz,
    model              text COLLATE "C",
    feature            text COLLATE "C",
    api_key            text COLLATE "C",
    corrects           text COLLATE "C",
    units              text[],
    unit_counts        numeric[],
    unit_prices        numeric[],
    input_tokens       bigint,
    input_price        numeric,
    cached_tokens      bigint,
    cached_price       numeric,
    cache_write_tokens bigint,
    cache_write_price  numeric,
    output_tokens      bigint,
    output_price       numeric,
    reasoning_tokens   bigint,
    reasoning_price    numeric
);

CREATE TYPE unit_lists AS (units text[], counts numeric[], prices numeric[]);
