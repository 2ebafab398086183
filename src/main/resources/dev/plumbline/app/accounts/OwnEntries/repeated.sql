-- A condition on the entry e: it is the later of two with the same labels, tokens and amount, less than a second apart.
-- Busy accounts make such pairs by chance, and so do times that are given only to the day. So a pair counts only if no
-- different call lies within ten seconds of it or, for two entries at one instant, at that instant.
-- ARRAY makes the server find them once, whatever its statistics say.
e.id = ANY (ARRAY(
    SELECT id FROM (
        SELECT id, used_at, input_tokens, output_tokens, plumbline.tokens_of(l) AS tokens, used_at - lag(used_at) OVER (
            PARTITION BY input_tokens, output_tokens, cached_tokens, cache_write_tokens, reasoning_tokens,
                         amount, model, feature, api_key, units, unit_counts
            ORDER BY used_at, id) AS since
        FROM plumbline.ledger_entry l
        WHERE account_id = :account AND used_at >= :start AND used_at < :end
          AND kind = 'usage' AND amount > 0 AND plumbline.tokens_of(l) > 0 AND corrects IS NULL
          AND NOT EXISTS (SELECT FROM plumbline.ledger_entry fix WHERE fix.corrects = l.id)) calls
    WHERE since < interval '1 second' AND NOT EXISTS (
        SELECT FROM plumbline.ledger_entry other, (SELECT (since > '0')::int * interval '10 seconds') _ (around)
        WHERE other.account_id = :account AND other.kind = 'usage'
          AND other.used_at BETWEEN calls.used_at - around AND calls.used_at + around
          AND (other.input_tokens, other.output_tokens, plumbline.tokens_of(other))
              <> (calls.input_tokens, calls.output_tokens, calls.tokens)
        OFFSET 0)))
