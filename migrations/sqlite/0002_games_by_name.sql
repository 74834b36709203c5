-- Every `game` column holds one of these numbers. A game keeps its number for ever, whether or not
-- the server still has it. A new row is a change of kind 6.
CREATE TABLE games (
  number INTEGER PRIMARY KEY,
  name   TEXT NOT NULL UNIQUE
) STRICT;

-- Schema 1 had these two. A database that was never used stays empty.
INSERT INTO games
SELECT * FROM (VALUES (1, 'birds'), (2, 'shapes'))
WHERE EXISTS (SELECT 1 FROM levels) OR EXISTS (SELECT 1 FROM players);

-- A board's number is 2^32 * its first day + 2^16 * its kind + its game. Kinds and modes from 100 up
-- are left for those that are not built in.
UPDATE scores SET board = ((board / 10000) << 32) + ((board / 100 % 100) << 16) + board % 100;
UPDATE deleted_runs SET board = ((board / 10000) << 32) + ((board / 100 % 100) << 16) + board % 100;
ALTER TABLE scores RENAME COLUMN position TO commit_order;

-- Both are in milliseconds: the least that the run's moves take to make, and the racer's clock.
ALTER TABLE progress RENAME COLUMN least_time TO pace;
ALTER TABLE progress ADD COLUMN race_clock INTEGER NOT NULL DEFAULT 0;
UPDATE progress SET race_clock = pace, pace = 0 WHERE mode = 3;
