-- The change in usage for each combination of model, feature and key, summed in all and by each of the three:
--   volume  the change in tokens, at the previous period's average cost of a token; calls stand in where tokens are missing
--   price   what this period's quantities cost, less what they would have at each model's previous prices
--   mix     the rest
WITH calls AS (
    SELECT used_at >= :start AS is_current, model, feature, api_key,
           input_price, cached_price, cache_write_price, output_price, reasoning_price, units, unit_counts, unit_prices,
           count(*) AS calls, sum(amount) AS amount, sum(input_tokens) AS input, sum(cached_tokens) AS cached,
           sum(cache_write_tokens) AS cache_write, sum(output_tokens) AS output, sum(reasoning_tokens) AS reasoning,
           min(day) AS first_day, max(day) AS last_day
    FROM plumbline.ledger_entry
    WHERE account_id = :account AND used_at >= :previous AND used_at < :end AND kind = 'usage' AND corrects IS NULL
    GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12),
-- A correction takes the prices of the call that it corrects, and so is netted with it. A reversed call is no call.
corrections AS (
    SELECT c.is_current, c.model, c.feature, c.api_key,
           e.input_price, e.cached_price, e.cache_write_price, e.output_price, e.reasoning_price, e.units, e.unit_counts,
           e.unit_prices, CASE WHEN e.amount <> 0 AND e.amount + c.amount = 0 THEN -1 ELSE 0 END AS calls,
           c.amount, c.input, c.cached, c.cache_write, c.output, c.reasoning, NULL::date, NULL::date
    FROM (SELECT used_at >= :start AS is_current, model, feature, api_key, corrects, sum(amount) AS amount,
                 sum(input_tokens) AS input, sum(cached_tokens) AS cached, sum(cache_write_tokens) AS cache_write,
                 sum(output_tokens) AS output, sum(reasoning_tokens) AS reasoning
          FROM plumbline.ledger_entry
          WHERE account_id = :account AND used_at >= :previous AND used_at < :end AND kind = 'usage' AND num_nonnulls(corrects) = 1
          GROUP BY 1, 2, 3, 4, 5) c
    LEFT JOIN plumbline.ledger_entry e ON e.id = c.corrects),
netted AS (
    SELECT is_current, model, feature, api_key,
           input_price, cached_price, cache_write_price, output_price, reasoning_price, units, unit_counts, unit_prices,
           sum(calls) AS calls, sum(amount) AS amount, sum(input) AS input, sum(cached) AS cached,
           sum(cache_write) AS cache_write, sum(output) AS output, sum(reasoning) AS reasoning,
           sum(input + cached + cache_write + output + reasoning) AS tokens, min(first_day) AS first_day, max(last_day) AS last_day
    FROM (SELECT * FROM calls UNION ALL SELECT * FROM corrections) both_kinds
    GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12),
costed AS (
    SELECT *, coalesce(list_cost <> 0 OR list_cost = amount, false) AS priced
    FROM netted, LATERAL (
        SELECT CASE WHEN NOT plumbline.any_unusable(input_price, cached_price, cache_write_price, output_price, reasoning_price)
               THEN 0.000001 * (CASE WHEN input = 0 THEN 0 ELSE input * input_price END
                              + CASE WHEN cached = 0 THEN 0 ELSE cached * cached_price END
                              + CASE WHEN cache_write = 0 THEN 0 ELSE cache_write * cache_write_price END
                              + CASE WHEN output = 0 THEN 0 ELSE output * output_price END
                              + CASE WHEN reasoning = 0 THEN 0 ELSE reasoning * reasoning_price END)
                    + CASE WHEN units IS NULL THEN 0 ELSE calls * plumbline.units_cost(unit_counts, unit_prices) END
               END AS list_cost) at_recorded_prices),
-- What was really charged, shared among the things sold as their recorded prices say. So longer answers at the same
-- prices are no change of price. Where there are no prices, all tokens are one thing.
items AS (
    SELECT is_current, model, feature, api_key, item, quantity,
           coalesce(round(amount * quantity * price, 30) / nullif(list_cost, 0), 0) AS amount
    FROM costed, LATERAL (
        VALUES ('input_tokens', input, input_price * 0.000001), ('cached_tokens', cached, cached_price * 0.000001),
               ('cache_write_tokens', cache_write, cache_write_price * 0.000001),
               ('output_tokens', output, output_price * 0.000001), ('reasoning_tokens', reasoning, reasoning_price * 0.000001)
        UNION ALL
        SELECT unit, count * calls, price FROM unnest(units, unit_counts, unit_prices) u (unit, count, price)
    ) sold (item, quantity, price)
    WHERE priced AND quantity <> 0
    UNION ALL
    SELECT is_current, model, feature, api_key, '', tokens, amount FROM costed WHERE NOT priced AND tokens <> 0),
previous_prices AS (
    SELECT model, item, round(sum(amount), 30) / sum(quantity) AS price
    FROM items WHERE NOT is_current GROUP BY 1, 2 HAVING sum(quantity) > 0),
price_changes AS (
    SELECT model, feature, api_key, sum(amount - quantity * price) AS price
    FROM items JOIN previous_prices USING (model, item) WHERE is_current GROUP BY 1, 2, 3),
paired AS (
    SELECT model, feature, api_key,
           coalesce(sum(amount) FILTER (WHERE NOT is_current), 0) AS previous_amount,
           coalesce(sum(calls) FILTER (WHERE NOT is_current), 0) AS previous_calls,
           coalesce(sum(tokens) FILTER (WHERE NOT is_current), 0) AS previous_tokens,
           coalesce(sum(amount) FILTER (WHERE is_current), 0) AS current_amount,
           coalesce(sum(calls) FILTER (WHERE is_current), 0) AS current_calls,
           coalesce(sum(tokens) FILTER (WHERE is_current), 0) AS current_tokens,
           min(first_day) FILTER (WHERE is_current) AS first_day, max(last_day) FILTER (WHERE is_current) AS last_day,
           bool_or(NOT priced AND amount <> 0) AS unpriced
    FROM costed GROUP BY 1, 2, 3),
whole AS (
    SELECT round(sum(previous_amount), 30) AS amount, sum(previous_calls) AS calls, sum(previous_tokens) AS tokens,
           sum(previous_tokens) > 0 AND (sum(current_tokens) > 0 OR sum(current_calls) = 0) AS by_tokens,
           greatest(6, max(min_scale(current_amount)), max(min_scale(previous_amount))) AS decimals
    FROM paired),
unrounded AS (
    SELECT paired.*, decimals, coalesce(price, 0) AS exact_price,
           CASE WHEN by_tokens THEN (current_tokens - previous_tokens) * whole.amount / whole.tokens
                WHEN whole.calls > 0 THEN (current_calls - previous_calls) * whole.amount / whole.calls
                ELSE current_amount - previous_amount - coalesce(price, 0) END AS exact_volume
    FROM paired LEFT JOIN price_changes USING (model, feature, api_key), whole),
-- The running totals are rounded, and not the parts, so that rounding errors do not pile up in the mix.
split AS (
    SELECT *, round(sum(exact_volume) OVER so_far, decimals)
                  - round(sum(exact_volume) OVER so_far - exact_volume, decimals) AS volume,
              round(sum(exact_price) OVER so_far, decimals)
                  - round(sum(exact_price) OVER so_far - exact_price, decimals) AS price
    FROM unrounded WINDOW so_far AS (ORDER BY model, feature, api_key ROWS UNBOUNDED PRECEDING))
SELECT CASE GROUPING(model, feature, api_key) WHEN 3 THEN 'model' WHEN 5 THEN 'feature' WHEN 6 THEN 'api_key' ELSE 'none' END
           AS dimension,
       coalesce(model, feature, api_key, '') AS label,
       coalesce(sum(previous_amount), 0) AS previous_amount, coalesce(sum(previous_calls), 0) AS previous_entries,
       coalesce(sum(previous_tokens), 0) AS previous_tokens,
       coalesce(sum(current_amount), 0) AS current_amount, coalesce(sum(current_calls), 0) AS current_entries,
       coalesce(sum(current_tokens), 0) AS current_tokens,
       coalesce(sum(volume), 0) AS volume, coalesce(sum(price), 0) AS price,
       min(first_day) AS first_day, max(last_day) AS last_day, coalesce(bool_or(unpriced), false) AS unpriced,
       CASE WHEN min(model) FILTER (WHERE current_calls > 0) = max(model) FILTER (WHERE current_calls > 0)
            THEN min(model) FILTER (WHERE current_calls > 0) END AS only_model
FROM split
GROUP BY GROUPING SETS ((), (model), (feature), (api_key))
ORDER BY GROUPING(model, feature, api_key), abs(sum(current_amount - previous_amount)) DESC, label
