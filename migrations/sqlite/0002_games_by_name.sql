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

-- Of the run's tries and their details, in a custom game.
ALTER TABLE progress ADD COLUMN text_bytes INTEGER NOT NULL DEFAULT 0;

-- For its receipt. In a custom game, each move's own is in its outcome.
ALTER TABLE runs ADD COLUMN rules_version INTEGER NOT NULL DEFAULT 1;

-- The rest are for games that have a program.
CREATE TABLE game_versions (
  game            INTEGER NOT NULL,
  version         INTEGER NOT NULL,
  checked_through INTEGER NOT NULL,  -- the last level whose solution a start has seen to
  PRIMARY KEY (game, version)
) STRICT, WITHOUT ROWID;

-- A sample of verdicts, which every start of the same version must give again.
CREATE TABLE judged_cases (
  game         INTEGER NOT NULL,
  version      INTEGER NOT NULL,
  kind         INTEGER NOT NULL,  -- 0: a win; 1: a partial one; 2: a miss; 3: a refusal; 4: a solution
  slot         INTEGER NOT NULL,
  player       INTEGER NOT NULL,  -- 0 for a solution
  level        INTEGER NOT NULL,
  move         BLOB NOT NULL,     -- a binary stonecutter.v1.Move
  percent      INTEGER NOT NULL,
  milliseconds INTEGER NOT NULL,
  PRIMARY KEY (game, version, kind, slot)
) STRICT;

CREATE INDEX judged_cases_by_player ON judged_cases (player);
