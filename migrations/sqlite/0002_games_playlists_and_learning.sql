-- Every `game` column holds one of these numbers. A game keeps its number for ever, whether or not
-- the server still has it. A new row is a change of kind 6, and a score whose run has been held,
-- voided or restored is one of kind 7.
CREATE TABLE games (
  number INTEGER PRIMARY KEY,
  name   TEXT NOT NULL UNIQUE
) STRICT;

-- Schema 1 had these two. A database that was never used stays empty.
INSERT INTO games
SELECT * FROM (VALUES (1, 'birds'), (2, 'shapes'))
WHERE EXISTS (SELECT 1 FROM levels) OR EXISTS (SELECT 1 FROM players);

-- A board's number is 2^32 * its first day + 2^16 * its kind + its game. A kind or a mode from 100 up
-- is the number of a playlist.

UPDATE deleted_runs SET board = ((board / 10000) << 32) + ((board / 100 % 100) << 16) + board % 100;
ALTER TABLE scores RENAME COLUMN position TO commit_order;

-- Both are in milliseconds: the least that the run's moves take to make, and the racer's clock.
ALTER TABLE progress RENAME COLUMN least_time TO pace;
ALTER TABLE progress ADD COLUMN race_clock INTEGER NOT NULL DEFAULT 0;
UPDATE progress SET race_clock = pace, pace = 0 WHERE mode = 3;

-- Of the run's tries and their details, in a custom game.
ALTER TABLE progress ADD COLUMN text_bytes INTEGER NOT NULL DEFAULT 0;

-- Made anew without its foreign key, since a deleted player's runs are erased after the player.
CREATE TABLE new_runs (
  id            INTEGER NOT NULL UNIQUE,
  player        INTEGER NOT NULL,
  game          INTEGER NOT NULL,
  mode          INTEGER NOT NULL,
  first_turn    INTEGER NOT NULL,
  levels_beaten INTEGER NOT NULL,
  score         INTEGER NOT NULL,
  started       INTEGER NOT NULL,
  last_turn     INTEGER NOT NULL,
  moved         INTEGER NOT NULL,
  week_score    INTEGER NOT NULL,
  chain         BLOB NOT NULL,
  ended         INTEGER,
  race          INTEGER,
  place         INTEGER NOT NULL DEFAULT 0,
  status        INTEGER NOT NULL DEFAULT 1,
  flag          TEXT,
  flag_order    INTEGER,
  rules_version INTEGER NOT NULL DEFAULT 1,  -- for its receipt; a custom move's is in its outcome
  moves_removed INTEGER NOT NULL DEFAULT 0
) STRICT;

INSERT INTO new_runs SELECT *, 1, 0 FROM runs ORDER BY rowid;
DROP TABLE runs;
ALTER TABLE new_runs RENAME TO runs;
CREATE INDEX runs_by_player ON runs (player, game, mode, first_turn);
CREATE INDEX runs_flagged ON runs (flag_order) WHERE flag_order IS NOT NULL;
CREATE INDEX runs_uncounted ON runs (id, status) WHERE status != 1;

-- `merit` finds a player's best score without reading the rest. An index on the points would cost
-- every win a random page, so it is 1 while the run goes on. After that it is 0 if the run cannot
-- count, or else a number that is higher for a better score.
ALTER TABLE scores ADD COLUMN game INTEGER NOT NULL DEFAULT 0;
ALTER TABLE scores ADD COLUMN merit INTEGER NOT NULL DEFAULT 1;
DROP INDEX scores_by_board;
UPDATE scores SET
  board = ((board / 10000) << 32) + ((board / 100 % 100) << 16) + board % 100,
  game = board % 100,
  merit = coalesce((
    SELECT CASE WHEN status = 1 THEN points * 8796093022208 + (8796093022207 - reached) ELSE 0 END
    FROM runs WHERE id = scores.run AND ended IS NOT NULL), 1);
CREATE INDEX scores_by_board ON scores (game, board);
CREATE INDEX scores_by_merit ON scores (player, board, merit, run);

-- A change of kind 4 now has the player for its subject, and a copy of the rest of the score.
ALTER TABLE changes ADD COLUMN board INTEGER;
ALTER TABLE changes ADD COLUMN run INTEGER;
ALTER TABLE changes ADD COLUMN points INTEGER;
ALTER TABLE changes ADD COLUMN reached INTEGER;
ALTER TABLE changes ADD COLUMN commit_order INTEGER;

-- The last few levels that were dealt, as in recent_levels, which is rewritten only now and then.
ALTER TABLE progress ADD COLUMN latest_levels BLOB NOT NULL DEFAULT x'';

-- Old moves can be removed, so a link may lead nowhere. The next older move, if there is one, is
-- then a bookmark. So is every 64th turn, and the move before a turn that was taken with no move.
ALTER TABLE moves ADD COLUMN bookmark INTEGER NOT NULL DEFAULT 0;
DROP INDEX move_bookmarks;
UPDATE moves SET bookmark = 1 WHERE turn % 64 = 0;
UPDATE moves SET bookmark = 1 WHERE number IN (
  SELECT earlier.number FROM moves AS later JOIN moves AS earlier ON earlier.number = later.previous
  WHERE later.mode != 1 AND earlier.turn < later.turn - 1
  UNION ALL SELECT newest_move FROM progress WHERE mode != 1);
CREATE INDEX move_bookmarks ON moves (player, game, mode, turn) WHERE bookmark = 1;

-- Deleted players whose moves, runs, scores, meetings or entries in the audit log are still to be erased.
CREATE TABLE erasures (
  player INTEGER PRIMARY KEY
) STRICT;

-- The next_order of the last sign-out or the deletion, or 0. A server remembers only the latest.
ALTER TABLE restrictions ADD COLUMN ending_order INTEGER NOT NULL DEFAULT 0;
UPDATE restrictions SET ending_order = 1 WHERE token_generation > 0 OR deleted = 1;
CREATE INDEX restrictions_by_ending ON restrictions (ending_order);
CREATE INDEX bans ON restrictions (player) WHERE banned = 1;

-- When a searcher last asked for news.
ALTER TABLE seats ADD COLUMN seen INTEGER NOT NULL DEFAULT 0;
UPDATE seats SET seen = since;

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

-- The name as it is searched for. Only a program can work that out, so the start fills it in.
ALTER TABLE players ADD COLUMN name_key BLOB;
CREATE INDEX players_by_name ON players (name_key, id);
-- Their identity's, at the provider.
ALTER TABLE players ADD COLUMN subject BLOB;

ALTER TABLE link_codes ADD COLUMN created INTEGER NOT NULL DEFAULT 0;
UPDATE link_codes SET created = expires - 600000;

CREATE INDEX runs_flagged_by_player ON runs (player, flag_order) WHERE flag_order IS NOT NULL;

-- What an identity cannot shed by leaving its player. It is known by a hash, under the key of
-- purpose 3.
CREATE TABLE kept_bans (
  identity BLOB PRIMARY KEY,
  expires  INTEGER NOT NULL
) STRICT;

CREATE INDEX kept_bans_by_expiry ON kept_bans (expires);

CREATE TABLE kept_runs (
  identity BLOB NOT NULL,
  game     INTEGER NOT NULL,
  mode     INTEGER NOT NULL,
  day      INTEGER NOT NULL,
  expires  INTEGER NOT NULL,
  runs     INTEGER NOT NULL,
  player   INTEGER,  -- the one that the identity has come back as
  PRIMARY KEY (identity, game, mode, day)
) STRICT;

CREATE INDEX kept_runs_by_expiry ON kept_runs (expires);
CREATE INDEX kept_runs_by_player ON kept_runs (player);

-- Any new or deleted row is a change of kind 8.
CREATE TABLE admin_tokens (
  name       TEXT PRIMARY KEY,
  token_hash BLOB NOT NULL,
  role       INTEGER NOT NULL,  -- as in the protos
  created    INTEGER NOT NULL
) STRICT;

-- The name of an admin token. Schema 1 had only the server's own.
ALTER TABLE audit ADD COLUMN actor TEXT NOT NULL DEFAULT 'admin';

-- What must be known of moves that are gone.
CREATE TABLE move_marks (
  kind   INTEGER PRIMARY KEY,  -- 1: a number that was given, so none up to it is again; 2: the highest that was removed as old
  number INTEGER NOT NULL
) STRICT;

-- Any new or changed row is a change of kind 9. None is deleted.
CREATE TABLE playlists (
  number         INTEGER PRIMARY KEY,
  closed         INTEGER,  -- every move in the playlist reads it, so it comes before the blobs
  game           INTEGER NOT NULL,
  name           TEXT NOT NULL,
  revision       INTEGER NOT NULL,
  start          INTEGER NOT NULL,
  periods_opened INTEGER NOT NULL,
  message        BLOB NOT NULL,  -- a binary stonecutter.v1.Playlist, without the ids of levels
  levels         BLOB NOT NULL,  -- of a fixed list, as recent_levels.numbers
  pinned_starts  BLOB NOT NULL,  -- pairs of a day and milliseconds, eight bytes each, big-endian
  UNIQUE (game, name)
) STRICT;

-- A level of purpose 5 is private, and one of purpose 6 is fresh. It is secret until this period of
-- this playlist has ended, whatever secret_until says.
ALTER TABLE levels ADD COLUMN playlist INTEGER NOT NULL DEFAULT 0;
ALTER TABLE levels ADD COLUMN period INTEGER NOT NULL DEFAULT 0;
CREATE INDEX levels_by_playlist ON levels (playlist, period, place) WHERE playlist > 0;
CREATE INDEX levels_private ON levels (game, number) WHERE purpose = 5;

-- When an operator imported it, or 0.
ALTER TABLE levels ADD COLUMN imported INTEGER NOT NULL DEFAULT 0;
CREATE INDEX levels_generated ON levels (game, purpose, retired, number) WHERE imported = 0;
CREATE INDEX levels_imported ON levels (game, purpose, retired, number) WHERE imported > 0;

-- For a playlist's drop-out. An ending is 1 for a run that was lost, and 2 for one that was resigned.
ALTER TABLE runs ADD COLUMN levels_skipped INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN ending INTEGER NOT NULL DEFAULT 0;
CREATE INDEX runs_by_playlist ON runs (mode, started, id) WHERE mode >= 100;

-- These are 0 outside playlists.
ALTER TABLE progress ADD COLUMN levels_skipped INTEGER NOT NULL DEFAULT 0;
ALTER TABLE progress ADD COLUMN earlier_runs INTEGER NOT NULL DEFAULT 0;
ALTER TABLE progress ADD COLUMN move_count INTEGER NOT NULL DEFAULT 0;

-- Fair play now judges results in the background. A move only notes that its run's pace is flagged.
ALTER TABLE progress DROP COLUMN suspicion;
ALTER TABLE progress RENAME COLUMN level_tried TO too_quick;
UPDATE progress SET too_quick = EXISTS (SELECT 1 FROM runs WHERE id = run AND flag IS NOT NULL);

-- 1 for a run that is held, voided, or flagged and not restored.
ALTER TABLE runs ADD COLUMN doubted INTEGER NOT NULL DEFAULT 0;
UPDATE runs SET doubted = 1
WHERE status != 1 OR (flag IS NOT NULL AND NOT EXISTS (
  SELECT 1 FROM audit WHERE audit.player = runs.player AND run = runs.id AND action = 'RestoreRun'));
CREATE INDEX runs_doubted ON runs (player) WHERE doubted = 1;

-- Players who are or were banned, or have or had a doubted run.
CREATE TABLE distrust (
  player      INTEGER PRIMARY KEY,
  distrusted  INTEGER NOT NULL,
  review_from INTEGER  -- the first level whose meeting may not have followed that yet
) STRICT;
CREATE INDEX reviews ON distrust (player) WHERE review_from IS NOT NULL;
INSERT INTO distrust (player, distrusted)
SELECT player, 1 FROM runs WHERE doubted = 1 UNION SELECT player, 1 FROM restrictions WHERE banned = 1;

-- The rest are the learner's, and server/learning/state.h explains their columns. Each of its commits
-- raises the revision of this table's one row, so that no move is learned from twice.
CREATE TABLE learner (
  id           INTEGER PRIMARY KEY,
  revision     INTEGER NOT NULL,
  last_move    INTEGER NOT NULL,
  judged_after INTEGER NOT NULL  -- the last move of schema 1
) STRICT;
INSERT INTO learner SELECT 1, 0, 0, number FROM moves ORDER BY number DESC LIMIT 1;

CREATE TABLE learned_games (
  game            INTEGER PRIMARY KEY,
  form_variance   REAL NOT NULL,
  form_certainty  REAL NOT NULL,
  full_variance   REAL NOT NULL,
  spared_variance REAL NOT NULL,
  curve           BLOB NOT NULL,  -- every blob here is words of eight bytes, big-endian
  skills          BLOB NOT NULL
) STRICT;

CREATE TABLE learned_scores (
  game   INTEGER NOT NULL,
  mode   INTEGER NOT NULL,
  counts BLOB NOT NULL,
  PRIMARY KEY (game, mode)
) STRICT;

-- A certainty is a precision, which is a word that PostgreSQL keeps for itself.
CREATE TABLE learned_levels (
  level               INTEGER PRIMARY KEY,
  players             INTEGER NOT NULL,
  first_try_wins      INTEGER NOT NULL,
  tries               INTEGER NOT NULL,
  wins                INTEGER NOT NULL,
  skips               INTEGER NOT NULL,
  lost_runs           INTEGER NOT NULL,
  certainty           REAL NOT NULL,
  weighted            REAL NOT NULL,
  newcomers_certainty REAL NOT NULL,
  newcomers_weighted  REAL NOT NULL,
  newcomers           INTEGER NOT NULL,
  game                INTEGER NOT NULL,  -- these two are the level's, and stay so once it is played
  purpose             INTEGER NOT NULL
) STRICT;

CREATE INDEX levels_by_players ON learned_levels (game, purpose, players, level);

CREATE TABLE skills (
  player            INTEGER NOT NULL,
  game              INTEGER NOT NULL,
  lasting           REAL NOT NULL,
  lasting_variance  REAL NOT NULL,
  form              REAL NOT NULL,
  form_variance     REAL NOT NULL,
  covariance        REAL NOT NULL,
  meetings          INTEGER NOT NULL,
  credit            REAL NOT NULL,
  day               INTEGER NOT NULL,  -- since 1970
  meetings_that_day INTEGER NOT NULL,
  bucket            INTEGER,
  suspicion         BLOB NOT NULL,
  suspect_runs      BLOB NOT NULL,
  PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;

CREATE TABLE meetings (
  player    INTEGER NOT NULL,
  level     INTEGER NOT NULL,
  moves     INTEGER NOT NULL,
  ended     INTEGER NOT NULL,
  certainty REAL NOT NULL,
  weighted  REAL NOT NULL,
  voice     INTEGER NOT NULL,
  counted   INTEGER NOT NULL,
  PRIMARY KEY (player, level)
) STRICT, WITHOUT ROWID;
