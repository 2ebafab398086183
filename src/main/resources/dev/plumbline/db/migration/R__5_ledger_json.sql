-- Reads entries from JSON, with the fields and limits of an import. The small functions are inlined into one query, and
-- none of them raises, so that the query can say which entry and field are at fault.

-- NULL for a missing, null or empty value. Some tools write the id 1001 as 1001.0.
CREATE OR REPLACE FUNCTION json_label(p_value jsonb, p_text text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN jsonb_typeof(p_value) = 'number' THEN trim_scale(p_value::numeric)::text ELSE nullif(p_text, '') END
$$;

-- The ledger takes 1,000 bytes, and a correction's id is longer than its entry's.
CREATE OR REPLACE FUNCTION is_no_label(p_value jsonb, p_text text) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT p_text IS NOT NULL AND (octet_length(p_text) > 900 OR jsonb_typeof(p_value) NOT IN ('string', 'number'))
$$;

-- NULL for a missing, null or empty value, and NaN for one that is no number.
CREATE OR REPLACE FUNCTION json_number(p_value jsonb, p_text text) RETURNS numeric
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN p_text IS NULL OR p_text = '' THEN NULL
                WHEN jsonb_typeof(p_value) = 'number' THEN trim_scale(p_value::numeric)
                WHEN octet_length(p_text) <= 100 AND p_text COLLATE "C" ~ '^-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9][0-9]?)?$'
                    THEN trim_scale(p_text::numeric)
                ELSE 'NaN' END
$$;

-- NaN sorts above every number, so these three refuse it too.
CREATE OR REPLACE FUNCTION is_no_amount(numeric) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$ SELECT abs($1) >= 1e15 OR scale($1) > 30 $$;

CREATE OR REPLACE FUNCTION is_no_measure(numeric) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$ SELECT $1 IS NOT NULL AND ($1 < 0 OR $1 >= 1e15 OR scale($1) > 30) $$;

CREATE OR REPLACE FUNCTION is_no_token_count(numeric) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$ SELECT $1 IS NOT NULL AND ($1 < 0 OR $1 >= 1e12 OR scale($1) > 0) $$;

CREATE OR REPLACE FUNCTION unix_time(p_number numeric) RETURNS timestamptz
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN p_number >= 1e13 THEN 'infinity'
                ELSE timestamptz 'epoch' + trunc(p_number * CASE WHEN p_number < 1e11 THEN 1e6 ELSE 1e3 END) * interval '1 microsecond' END
$$;

-- NULL for a missing or empty value, and -infinity for one that is no time. A cast alone would take "yesterday", read a
-- time with no zone in the session's, and round 23:59:59.9999999 into the next day.
CREATE OR REPLACE FUNCTION json_time(p_text text) RETURNS timestamptz
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT CASE
        WHEN p_text IS NULL OR p_text = '' THEN NULL
        WHEN octet_length(p_text) > 50 THEN '-infinity'
        WHEN p_text COLLATE "C" ~ ('^[12][0-9][0-9][0-9]-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12][0-9]|3[01])[Tt ](?:[01][0-9]|2[0-3]):[0-5][0-9]'
                                   || '(?::[0-5][0-9](?:\.[0-9]+)?)? ?(?:[Zz]|UTC|[-+](?:0[0-9]|1[0-4])(?::?[0-5][0-9])?)$') THEN CASE
            WHEN substr(p_text, 9, 2) COLLATE "C" > '28'
                 AND extract(day FROM (left(p_text, 8) || '01')::date + (substr(p_text, 9, 2)::int - 1)) < 28 THEN '-infinity'
            WHEN substr(p_text, 27, 1) COLLATE "C" BETWEEN '0' AND '9' THEN regexp_replace(p_text, '(\.[0-9]{6})[0-9]+', '\1')::timestamptz
            ELSE p_text::timestamptz END
        WHEN p_text COLLATE "C" ~ '^[0-9]+(?:\.[0-9]+)?$' THEN plumbline.unix_time(p_text::numeric)
        ELSE '-infinity' END
$$;

CREATE OR REPLACE FUNCTION json_kind(p_text text) RETURNS entry_kind
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT CASE translate(lower(coalesce(nullif(p_text, ''), 'usage') COLLATE "C"), '_- ', '')
        WHEN 'usage' THEN 'usage' WHEN 'topup' THEN 'top_up' WHEN 'credit' THEN 'credit' WHEN 'refund' THEN 'refund'
        WHEN 'adjustment' THEN 'adjustment' WHEN 'purchase' THEN 'purchase' WHEN 'tax' THEN 'tax'::plumbline.entry_kind END
$$;

CREATE OR REPLACE FUNCTION emptied_lists(p_object jsonb) RETURNS jsonb
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT jsonb_object_agg(key, CASE WHEN jsonb_typeof(value) IN ('array', 'object') THEN '[]' ELSE value END)
    FROM jsonb_each(p_object)
$$;

-- No field takes an array or an object, so their content is never read. As text, 60 KB of 1e131071 would fill 900 MB.
CREATE OR REPLACE FUNCTION flat_fields(p_value jsonb) RETURNS jsonb
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN jsonb_typeof(p_value) = 'object' AND p_value @? 'strict $.**{2}' THEN plumbline.emptied_lists(p_value) ELSE p_value END
$$;

CREATE OR REPLACE FUNCTION entry_fields() RETURNS text[]
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT '{id, account, time, currency, amount, kind, model, feature, api_key, input_tokens, input_price, output_tokens,
        output_price, cached_tokens, cached_price, cache_write_tokens, cache_write_price, reasoning_tokens, reasoning_price,
        images, image_price, seconds, second_price, unit, quantity, unit_price, account_name, email, tenant, corrects}'::text[]
$$;

CREATE OR REPLACE FUNCTION unknown_key(p_object jsonb, p_known text[]) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$ SELECT left(min(key), 60) FROM jsonb_object_keys(p_object - p_known) key $$;

-- The units that were used, in the order in which the library and the importer store them.
CREATE OR REPLACE FUNCTION used_units(p_units text[], p_counts numeric[], p_prices numeric[]) RETURNS unit_lists
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    RETURN (SELECT (array_agg(unit), array_agg(count), array_agg(price))::plumbline.unit_lists
            FROM (SELECT * FROM unnest(p_units, p_counts, p_prices) u (unit, count, price)
                  WHERE count <> 0 ORDER BY unit COLLATE "C") used);
END $$;

-- A row for each element of an array: its entry, or its fault as the field and the name of the rule that it breaks.
-- Each OFFSET 0 keeps the planner from working a value out again wherever it is used.
CREATE OR REPLACE FUNCTION read_entries(p_array jsonb) RETURNS TABLE (n bigint, entry new_entry, fault text[])
LANGUAGE sql STABLE AS $$
    SELECT n, CASE WHEN fault IS NULL THEN ROW(
        id, account, kind, amount, currency, used_at, coalesce(model, ''), coalesce(feature, ''), coalesce(api_key, ''), corrects,
        (other).units, (other).counts, (other).prices,
        coalesce(input_tokens, 0), input_price, coalesce(cached_tokens, 0), cached_price, coalesce(cache_write_tokens, 0),
        cache_write_price, coalesce(output_tokens, 0), output_price, coalesce(reasoning_tokens, 0), reasoning_price
        )::plumbline.new_entry END, fault
    FROM (SELECT *, CASE
            WHEN unreadable IS NOT NULL THEN unreadable
            WHEN id IS NULL OR btrim(id) = '' THEN '{id, missing}'
            WHEN account IS NULL OR btrim(account) = '' THEN '{account, missing}'
            WHEN currency IS NULL THEN '{currency, missing}'
            WHEN octet_length(currency) <> 3 OR btrim(currency, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ') <> '' THEN '{currency, currency}'
            WHEN kind IS NULL THEN '{kind, kind}'
            WHEN used_at = '-infinity' THEN '{time, time}'
            WHEN used_at < '2000-01-01 00:00+00' THEN '{time, past}'
            WHEN used_at > now() + interval '744 hours' THEN '{time, future}'
            WHEN octet_length(api_key) > 18
                 AND api_key ~ '^(?:sk[-_]|gsk_|xai-|pplx-|hf_|r8_|AIza)[\w-]*(?=[a-zA-Z]*\d)[a-zA-Z\d]{16}[\w-]*$' THEN '{api_key, secret}'
            WHEN plumbline.is_no_token_count(input_tokens) THEN '{input_tokens, tokens}'
            WHEN plumbline.is_no_token_count(cached_tokens) THEN '{cached_tokens, tokens}'
            WHEN plumbline.is_no_token_count(cache_write_tokens) THEN '{cache_write_tokens, tokens}'
            WHEN plumbline.is_no_token_count(output_tokens) THEN '{output_tokens, tokens}'
            WHEN plumbline.is_no_token_count(reasoning_tokens) THEN '{reasoning_tokens, tokens}'
            WHEN plumbline.is_no_measure(input_price) THEN '{input_price, measure}'
            WHEN plumbline.is_no_measure(cached_price) THEN '{cached_price, measure}'
            WHEN plumbline.is_no_measure(cache_write_price) THEN '{cache_write_price, measure}'
            WHEN plumbline.is_no_measure(output_price) THEN '{output_price, measure}'
            WHEN plumbline.is_no_measure(reasoning_price) THEN '{reasoning_price, measure}'
            WHEN plumbline.is_no_measure(images) THEN '{images, measure}'
            WHEN plumbline.is_no_measure(image_price) THEN '{image_price, measure}'
            WHEN plumbline.is_no_measure(seconds) THEN '{seconds, measure}'
            WHEN plumbline.is_no_measure(second_price) THEN '{second_price, measure}'
            WHEN plumbline.is_no_measure(quantity) THEN '{quantity, measure}'
            WHEN plumbline.is_no_measure(unit_price) THEN '{unit_price, measure}'
            WHEN amount IS NULL THEN CASE
                WHEN input_tokens <> 0 AND input_price IS NULL THEN '{input_price, price}'
                WHEN cached_tokens <> 0 AND cached_price IS NULL THEN '{cached_price, price}'
                WHEN cache_write_tokens <> 0 AND cache_write_price IS NULL THEN '{cache_write_price, price}'
                WHEN output_tokens <> 0 AND output_price IS NULL THEN '{output_price, price}'
                WHEN reasoning_tokens <> 0 AND reasoning_price IS NULL THEN '{reasoning_price, price}'
                WHEN images <> 0 AND image_price IS NULL THEN '{image_price, price}'
                WHEN seconds <> 0 AND second_price IS NULL THEN '{second_price, price}'
                WHEN quantity <> 0 AND unit_price IS NULL THEN '{unit_price, price}'
                ELSE '{amount, no_cost}' END::text[]
            WHEN plumbline.is_no_amount(amount) THEN '{amount, amount}' END AS fault
        FROM (SELECT *,
                coalesce(stated, CASE
                    -- Such a number is refused by its name. Its product might overflow.
                    WHEN greatest(abs(input_tokens), abs(cached_tokens), abs(cache_write_tokens), abs(output_tokens),
                                  abs(reasoning_tokens), abs(images), abs(seconds), abs(quantity)) >= 1e15
                      OR greatest(abs(input_price), abs(cached_price), abs(cache_write_price), abs(output_price),
                                  abs(reasoning_price), abs(image_price), abs(second_price), abs(unit_price)) >= 1e15 THEN NULL
                    WHEN num_nonnulls(input_tokens, cached_tokens, cache_write_tokens, output_tokens, reasoning_tokens, images,
                                      seconds, quantity) > 0 THEN trim_scale(
                        (CASE WHEN input_tokens <> 0 THEN input_tokens * input_price ELSE 0 END
                         + CASE WHEN cached_tokens <> 0 THEN cached_tokens * cached_price ELSE 0 END
                         + CASE WHEN cache_write_tokens <> 0 THEN cache_write_tokens * cache_write_price ELSE 0 END
                         + CASE WHEN output_tokens <> 0 THEN output_tokens * output_price ELSE 0 END
                         + CASE WHEN reasoning_tokens <> 0 THEN reasoning_tokens * reasoning_price ELSE 0 END) * 0.000001
                        + CASE WHEN images <> 0 THEN images * image_price ELSE 0 END
                        + CASE WHEN seconds <> 0 THEN seconds * second_price ELSE 0 END
                        + CASE WHEN quantity <> 0 THEN quantity * unit_price ELSE 0 END) END) AS amount,
                CASE WHEN images <> 0 OR seconds <> 0 OR quantity <> 0 THEN plumbline.used_units(
                    ARRAY['images', 'seconds', coalesce(unit, 'units')], ARRAY[images, seconds, quantity],
                    ARRAY[image_price, second_price, unit_price]) END AS other
            FROM (SELECT n,
                    CASE WHEN jsonb_typeof(e) <> 'object' THEN '{NULL, object}'
                         WHEN e - plumbline.entry_fields() <> '{}' THEN ARRAY[plumbline.unknown_key(e, plumbline.entry_fields()), 'unknown']
                         WHEN plumbline.is_no_label(e -> 'id', e ->> 'id') THEN '{id, label}'
                         WHEN plumbline.is_no_label(e -> 'account', e ->> 'account') THEN '{account, label}'
                         WHEN plumbline.is_no_label(e -> 'model', e ->> 'model') THEN '{model, label}'
                         WHEN plumbline.is_no_label(e -> 'feature', e ->> 'feature') THEN '{feature, label}'
                         WHEN plumbline.is_no_label(e -> 'api_key', e ->> 'api_key') THEN '{api_key, label}'
                         WHEN plumbline.is_no_label(e -> 'corrects', e ->> 'corrects') THEN '{corrects, label}'
                         WHEN plumbline.is_no_label(e -> 'unit', e ->> 'unit') THEN '{unit, label}'
                         WHEN plumbline.is_no_label(e -> 'account_name', e ->> 'account_name') THEN '{account_name, label}'
                         WHEN plumbline.is_no_label(e -> 'email', e ->> 'email') THEN '{email, label}'
                         WHEN plumbline.is_no_label(e -> 'tenant', e ->> 'tenant') THEN '{tenant, label}' END AS unreadable,
                    plumbline.json_label(e -> 'id', e ->> 'id') COLLATE "C" AS id,
                    plumbline.json_label(e -> 'account', e ->> 'account') COLLATE "C" AS account,
                    plumbline.json_label(e -> 'model', e ->> 'model') COLLATE "C" AS model,
                    plumbline.json_label(e -> 'feature', e ->> 'feature') COLLATE "C" AS feature,
                    plumbline.json_label(e -> 'api_key', e ->> 'api_key') COLLATE "C" AS api_key,
                    plumbline.json_label(e -> 'corrects', e ->> 'corrects') COLLATE "C" AS corrects,
                    plumbline.json_label(e -> 'unit', e ->> 'unit') COLLATE "C" AS unit,
                    plumbline.json_number(e -> 'amount', e ->> 'amount') AS stated,
                    plumbline.json_number(e -> 'input_tokens', e ->> 'input_tokens') AS input_tokens,
                    plumbline.json_number(e -> 'input_price', e ->> 'input_price') AS input_price,
                    plumbline.json_number(e -> 'cached_tokens', e ->> 'cached_tokens') AS cached_tokens,
                    plumbline.json_number(e -> 'cached_price', e ->> 'cached_price') AS cached_price,
                    plumbline.json_number(e -> 'cache_write_tokens', e ->> 'cache_write_tokens') AS cache_write_tokens,
                    plumbline.json_number(e -> 'cache_write_price', e ->> 'cache_write_price') AS cache_write_price,
                    plumbline.json_number(e -> 'output_tokens', e ->> 'output_tokens') AS output_tokens,
                    plumbline.json_number(e -> 'output_price', e ->> 'output_price') AS output_price,
                    plumbline.json_number(e -> 'reasoning_tokens', e ->> 'reasoning_tokens') AS reasoning_tokens,
                    plumbline.json_number(e -> 'reasoning_price', e ->> 'reasoning_price') AS reasoning_price,
                    plumbline.json_number(e -> 'images', e ->> 'images') AS images,
                    plumbline.json_number(e -> 'image_price', e ->> 'image_price') AS image_price,
                    plumbline.json_number(e -> 'seconds', e ->> 'seconds') AS seconds,
                    plumbline.json_number(e -> 'second_price', e ->> 'second_price') AS second_price,
                    plumbline.json_number(e -> 'quantity', e ->> 'quantity') AS quantity,
                    plumbline.json_number(e -> 'unit_price', e ->> 'unit_price') AS unit_price,
                    upper(nullif(e ->> 'currency', '') COLLATE "C") AS currency,
                    plumbline.json_time(e ->> 'time') AS used_at,
                    plumbline.json_kind(e ->> 'kind') AS kind
                FROM (SELECT plumbline.flat_fields(e) AS e, n
                      FROM jsonb_array_elements(p_array) WITH ORDINALITY given (e, n) OFFSET 0) flat
                OFFSET 0) fields
            OFFSET 0) priced
        OFFSET 0) checked
$$;

-- Raises the error for a malformed entry or account. It quotes no value, since errors reach the server's log.
CREATE OR REPLACE FUNCTION refuse_field(p_subject text, p_field text, p_rule text, p_detail text DEFAULT '') RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    RAISE '% is refused: %.', p_subject, concat_ws(' ', p_field, CASE p_rule
        WHEN 'object' THEN 'it is not a JSON object'
        WHEN 'unknown' THEN 'is not one of its fields'
        WHEN 'missing' THEN 'is missing'
        WHEN 'label' THEN 'must be a text of up to 900 bytes'
        WHEN 'flag' THEN 'must be true or false'
        WHEN 'currency' THEN 'must be a code of three letters, such as USD'
        WHEN 'kind' THEN 'must be one of ' || array_to_string(enum_range(NULL::plumbline.entry_kind), ', ')
        WHEN 'time' THEN 'must be a date and time with its zone, such as 2025-03-10T14:05:00Z, or Unix seconds or milliseconds'
        WHEN 'past' THEN 'is before the year 2000'
        WHEN 'future' THEN 'is more than 31 days in the future'
        WHEN 'secret' THEN 'looks like a secret key, which could never be removed from the ledger. Give the key''s name'
        WHEN 'tokens' THEN 'must be a whole number from 0 to 999,999,999,999'
        WHEN 'measure' THEN 'must be a number of zero or more, with up to 15 digits before the point and 30 after it'
        WHEN 'amount' THEN 'must be a number with up to 15 digits before the point and 30 after it'
        WHEN 'price' THEN 'is missing, so the amount cannot be worked out'
        WHEN 'no_cost' THEN 'is missing, and there is no quantity to work it out from' END)
        USING ERRCODE = 'PL003', COLUMN = coalesce(p_field, ''), DETAIL = p_detail;
END $$;

REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA plumbline FROM PUBLIC;
