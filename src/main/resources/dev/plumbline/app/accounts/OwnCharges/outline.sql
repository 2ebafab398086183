-- The period's calls, and which of the checks that read entries can find anything. A twin's hour may be noted a day earlier.
SELECT coalesce(sum(calls) FILTER (WHERE day >= :from), 0) AS calls,
       coalesce(sum(priced) FILTER (WHERE day >= :from), 0) AS priced,
       coalesce(sum(indistinct) FILTER (WHERE day >= :from), 0) AS indistinct,
       coalesce(bool_or(<mispriced>), false) AS mispriced, coalesce(bool_or(unusable), false) AS unusable,
       count(twin_hours) > 0 AS twins
FROM plumbline.charge_groups(:from::date - 1, :to, ARRAY[:account::text]) e
