-- The price snapshot holds every token class, and anything else that is sold.

ALTER TABLE ledger_entry
    ADD cached_tokens      bigint NOT NULL DEFAULT 0,
    ADD cache_write_tokens bigint NOT NULL DEFAULT 0,
    ADD reasoning_tokens   bigint NOT NULL DEFAULT 0,
    ADD cached_price       numeric,
    ADD cache_write_price  numeric,
    ADD reasoning_price    numeric,
    -- Other units, such as images, side by side. A price is per unit, and NULL where it is not known.
    ADD units              text[],
    ADD unit_counts        numeric[],
    ADD unit_prices        numeric[],
    ADD CONSTRAINT other_tokens_can_be_summed CHECK (
        least(cached_tokens, cache_write_tokens, reasoning_tokens) >= -1000000000000
        AND greatest(cached_tokens, cache_write_tokens, reasoning_tokens) <= 1000000000000);

GRANT INSERT (cached_tokens, cache_write_tokens, reasoning_tokens, cached_price, cache_write_price, reasoning_price,
    units, unit_counts, unit_prices) ON ledger_entry TO plumbline_service;
