-- For --revised replace. An imported entry that no correction can turn into its row is unpaired, so that the entry is
-- reversed and the row is added. An entry that staff have corrected keeps its row, which would otherwise be charged anew.
UPDATE matched m SET how = 'same' FROM candidate e, staged_row r
WHERE e.id = m.id AND r.n = m.n AND e.by_staff AND r.account_id = e.account_id AND how IN ('other', 'remapped', 'similar');
UPDATE candidate SET replaceable = true WHERE id IN (SELECT id FROM matched WHERE how = 'remapped');
DELETE FROM matched WHERE how = 'overlapping';
WITH released AS (
    DELETE FROM matched m USING candidate e
    WHERE e.id = m.id AND e.replaceable AND how IN ('other', 'remapped', 'similar') RETURNING n, how)
UPDATE staged_row SET id_in_use = true WHERE n IN (SELECT n FROM released WHERE how = 'other')
