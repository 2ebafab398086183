-- The benchmarks' traffic, in a schema of its own beside the peers' tables. Shape.java fills in the braces.

CREATE SCHEMA bench;

-- Calls spread evenly over a span, the same ones for the same seed. Each account uses up to 6 models, 5 features
-- and 3 API keys.
CREATE FUNCTION bench.calls(p_count int, p_start timestamptz, p_span interval, p_seed int)
RETURNS TABLE (id text, account_id text, used_at timestamptz, amount numeric, currency text, model text, feature text,
               api_key text, input_tokens bigint, output_tokens bigint, input_price numeric, output_price numeric)
LANGUAGE sql AS $$
    SELECT setseed(1.0 / (2 + p_seed));
    SELECT {id}, 'acct-' || account, at,
           (input * price + output * price * 5) * 0.000001, 'USD',
           ('{swift-2,swift-2-mini,sage-4,sage-4-large,embed-3,vision-1}'::text[])[model],
           ('{chat,search,summarize,translate,agents}'::text[])[feature],
           'key-' || account || '-' || key, input, output, price, price * 5
    FROM (SELECT p_start + p_span * (n::float8 / p_count) AS at, ((1 + random()) * 2 ^ 52)::bigint AS salt,
                 10000 + floor({accounts} * random() ^ {skew})::int AS account,
                 1 + floor(6 * random() ^ 2)::int AS model, 1 + floor(5 * random() ^ 2)::int AS feature,
                 1 + floor(3 * random() ^ 2)::int AS key,
                 (20 + 8000 * random() ^ 3)::bigint AS input, (1 + 2000 * random() ^ 2)::bigint AS output
          FROM generate_series(0, p_count - 1) n) drawn,
         LATERAL (SELECT ('{0.8,0.15,3,15,0.02,2.5}'::numeric[])[model] AS price) priced
$$;

INSERT INTO plumbline.account (id, name, email, tenant, currency)
SELECT 'acct-' || n, 'Customer ' || n, 'billing' || n || '@example.com', 'tenant-' || n % 50, 'USD'
FROM generate_series(10000, 9999 + {accounts}) n;
