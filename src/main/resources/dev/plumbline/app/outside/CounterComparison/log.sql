-- Each counter's log in a few parts, so that a row is added up once. The prefix keeps these names apart from the log's.
SELECT *, size >= <not_a_number> AS not_a_number, <tolerance> AS tolerance FROM (
    SELECT plumbline_id AS id, plumbline_value AS value, <currency> AS currency,
           coalesce(<time> >= plumbline_reset, NOT isfinite(plumbline_reset)) AS since_reset,
           (<time> >= plumbline_reset AND <time> < plumbline_settled) IS TRUE AS just_after_reset,
           (<time> >= plumbline_mark) IS TRUE AS since_mark, (<time> >= :newMark) IS TRUE AS since_new_mark,
           (<time> >= :latest) IS TRUE AS latest,
           <amount> AS amount, <size> AS size, bool_or(<row_amount> < 0) AS has_negative, count(*) AS additions
    FROM <log> JOIN (
        SELECT id COLLATE "C", value::float8, reset::timestamptz, reset::timestamptz + CAST(:delay AS interval), mark::timestamptz
        FROM unnest(CAST(:ids AS text[]), CAST(:values AS text[]), CAST(:resets AS text[]), CAST(:marks AS text[]))
             given (id, value, reset, mark) OFFSET 0
    ) counters (plumbline_id, plumbline_value, plumbline_reset, plumbline_settled, plumbline_mark) ON plumbline_id = <account>
    GROUP BY 1, 2, 3, 4, 5, 6, 7, 8) parts
