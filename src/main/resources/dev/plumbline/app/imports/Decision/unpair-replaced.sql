-- For --revised replace. An imported entry that no correction can turn into its row is unpaired, so that the entry is
-- reversed and the row is added.
UPDATE candidate SET replaceable = true WHERE id IN (SELECT id FROM matched WHERE how = 'remapped');
DELETE FROM matched WHERE how = 'overlapping';
WITH released AS (
    DELETE FROM matched m USING candidate e
    WHERE e.id = m.id AND e.replaceable AND how IN ('other', 'remapped', 'similar') RETURNING n, how)
UPDATE staged_row SET id_in_use = true WHERE n IN (SELECT n FROM released WHERE how = 'other')
