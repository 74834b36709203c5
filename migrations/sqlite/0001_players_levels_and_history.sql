-- Times are milliseconds since 1970 in UTC. A game, a mode and a phase have the numbers that the
-- protos give them. Ids of players, devices and runs are random.

CREATE TABLE keys (
  id      INTEGER PRIMARY KEY,
  purpose INTEGER NOT NULL,  -- 1: HMAC for tokens; 2: a DER private key for receipts and exports
  secret  BLOB NOT NULL
) STRICT;

CREATE TABLE players (
  id           INTEGER PRIMARY KEY,
  display_name TEXT NOT NULL,
  created      INTEGER NOT NULL
) STRICT;

CREATE TABLE devices (
  id          INTEGER PRIMARY KEY,
  player      INTEGER NOT NULL REFERENCES players,
  secret_hash BLOB NOT NULL UNIQUE,
  created     INTEGER NOT NULL,
  identity    INTEGER NOT NULL
) STRICT;

CREATE INDEX devices_by_player ON devices (player);

CREATE TABLE link_codes (
  player    INTEGER PRIMARY KEY REFERENCES players,
  code_hash BLOB NOT NULL UNIQUE,
  expires   INTEGER NOT NULL,
  used_by   INTEGER
) STRICT;

-- Only for players who have one. It outlasts a deleted player, so that their tokens stay ended.
CREATE TABLE restrictions (
  player           INTEGER PRIMARY KEY,
  token_generation INTEGER NOT NULL DEFAULT 0,
  banned           INTEGER NOT NULL DEFAULT 0,
  deleted          INTEGER NOT NULL DEFAULT 0
) STRICT;

-- No row is deleted, and no message changed: history refers to them.
CREATE TABLE levels (
  number       INTEGER PRIMARY KEY,
  id           TEXT NOT NULL UNIQUE,
  game         INTEGER NOT NULL,
  difficulty   INTEGER NOT NULL,
  retired      INTEGER NOT NULL,
  purpose      INTEGER NOT NULL,  -- 1: the catalogue; 2: a day; 3: reserved; 4: taken by a race
  secret_until INTEGER NOT NULL,
  place        INTEGER NOT NULL,  -- among its day's
  message      BLOB NOT NULL      -- a binary stonecutter.v1.Level
) STRICT;

CREATE UNIQUE INDEX levels_by_day ON levels (game, secret_until, place) WHERE purpose = 2;
CREATE INDEX levels_in_stock ON levels (number) WHERE purpose IN (1, 3);

-- Players' own tries, by bands of 50 in difficulty.
CREATE TABLE plays (
  game  INTEGER NOT NULL,
  band  INTEGER NOT NULL,
  tries INTEGER NOT NULL,
  wins  INTEGER NOT NULL,
  PRIMARY KEY (game, band)
) STRICT, WITHOUT ROWID;

-- The feed that views in memory follow, in commit order. Its last row is never deleted, so no
-- position is given twice.
CREATE TABLE changes (
  position INTEGER PRIMARY KEY,
  kind     INTEGER NOT NULL,  -- 0: nothing; 1: a level; 2: a key; 3: a player; 4: a score; 5: an event
  subject  INTEGER NOT NULL
) STRICT;

-- A number above all those that scores and flags have been given.
CREATE VIEW next_order AS SELECT coalesce(max(position), 0) + 1 AS value FROM changes;

-- Small, since every move rewrites its row.
CREATE TABLE progress (
  player        INTEGER NOT NULL REFERENCES players,
  game          INTEGER NOT NULL,
  mode          INTEGER NOT NULL,
  turn          INTEGER NOT NULL,
  phase         INTEGER NOT NULL,
  tries         INTEGER NOT NULL,
  robots        INTEGER NOT NULL,
  own_wins      INTEGER NOT NULL,
  levels_beaten INTEGER NOT NULL,
  score         INTEGER NOT NULL,
  level         INTEGER NOT NULL,  -- not a foreign key, which every move would pay to check
  day           INTEGER NOT NULL,
  race          INTEGER,
  run           INTEGER,  -- this and the next seven are the ledger of the current run
  chain         BLOB NOT NULL,
  started       INTEGER NOT NULL,
  moved         INTEGER NOT NULL,
  week_score    INTEGER NOT NULL,
  least_time    INTEGER NOT NULL,
  suspicion     INTEGER NOT NULL,
  level_tried   INTEGER NOT NULL,
  newest_move   INTEGER,  -- its number in moves
  PRIMARY KEY (player, game, mode)
) STRICT, WITHOUT ROWID;

-- Apart from progress, because it is large and changes only with the level.
CREATE TABLE recent_levels (
  player  INTEGER NOT NULL REFERENCES players,
  game    INTEGER NOT NULL,
  mode    INTEGER NOT NULL,
  numbers BLOB NOT NULL,  -- four bytes each, big-endian, oldest first
  PRIMARY KEY (player, game, mode)
) STRICT;

-- Rows are in the order in which runs began, so those that are still changing lie close together.
CREATE TABLE runs (
  id            INTEGER NOT NULL UNIQUE,
  player        INTEGER NOT NULL REFERENCES players,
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
  flag_order    INTEGER
) STRICT;

CREATE INDEX runs_by_player ON runs (player, game, mode, first_turn);
CREATE INDEX runs_flagged ON runs (flag_order) WHERE flag_order IS NOT NULL;
CREATE INDEX runs_uncounted ON runs (id, status) WHERE status != 1;

-- What each run earned on each board, so that a player's next best is known when one is voided.
-- A board's number is 10000 * its first day + 100 * its kind + its game.
CREATE TABLE scores (
  number   INTEGER PRIMARY KEY,
  board    INTEGER NOT NULL,
  player   INTEGER NOT NULL,
  run      INTEGER NOT NULL,
  points   INTEGER NOT NULL,
  reached  INTEGER NOT NULL,
  position INTEGER NOT NULL,
  UNIQUE (player, run, board)
) STRICT;

CREATE INDEX scores_by_board ON scores (board);

-- All that is left of a deleted player's scores, so that an export can say what it leaves out.
CREATE TABLE deleted_runs (
  board INTEGER NOT NULL,
  run   INTEGER NOT NULL,
  PRIMARY KEY (board, run)
) STRICT, WITHOUT ROWID;

CREATE TABLE audit (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  time   INTEGER NOT NULL,
  action TEXT NOT NULL,
  player INTEGER,
  run    INTEGER,
  detail TEXT NOT NULL,
  reason TEXT NOT NULL
) STRICT;

CREATE INDEX audit_by_player ON audit (player);

-- Append-only, but for a deleted player's. An index by player would cost every move a random page,
-- so each move is linked to the one before it instead, starting from progress.newest_move.
CREATE TABLE moves (
  number   INTEGER PRIMARY KEY,
  previous INTEGER,
  player   INTEGER NOT NULL,
  game     INTEGER NOT NULL,
  mode     INTEGER NOT NULL,
  turn     INTEGER NOT NULL,
  run      INTEGER,
  level    INTEGER NOT NULL,
  tries    INTEGER NOT NULL,
  move     BLOB NOT NULL,  -- a binary stonecutter.v1.Move
  outcome  BLOB NOT NULL,  -- a binary stonecutter.v1.Outcome
  time     INTEGER NOT NULL
) STRICT;

-- Any turn is fewer than 64 links from one of these, or from the last move.
CREATE INDEX move_bookmarks ON moves (player, game, mode, turn) WHERE turn % 64 = 0;

CREATE TABLE races (
  id         INTEGER NOT NULL UNIQUE,
  code       TEXT,
  last_event INTEGER NOT NULL,
  due        INTEGER,        -- when time alone will next change it
  levels     BLOB NOT NULL,  -- as recent_levels.numbers
  message    BLOB NOT NULL   -- a binary stonecutter.v1.Race, without names
) STRICT;

CREATE UNIQUE INDEX races_by_code ON races (code) WHERE code IS NOT NULL;
CREATE INDEX races_due ON races (due) WHERE due IS NOT NULL;

CREATE TABLE race_events (
  entry   INTEGER PRIMARY KEY,
  race    INTEGER NOT NULL,
  number  INTEGER NOT NULL,
  message BLOB NOT NULL,  -- a binary stonecutter.v1.RaceEvent, without names
  UNIQUE (race, number)
) STRICT;

-- The race that a player is in, or with race 0, their search for one. A deleted player's stays until
-- the race has let them go.
CREATE TABLE seats (
  player INTEGER PRIMARY KEY,
  race   INTEGER NOT NULL,
  game   INTEGER NOT NULL,
  size   INTEGER NOT NULL,
  rating INTEGER NOT NULL,
  since  INTEGER NOT NULL
) STRICT;

CREATE INDEX searches ON seats (game, since) WHERE race = 0;

CREATE TABLE ratings (
  player     INTEGER NOT NULL REFERENCES players,
  game       INTEGER NOT NULL,
  races      INTEGER NOT NULL,
  rated      INTEGER NOT NULL,
  rating     REAL NOT NULL,
  deviation  REAL NOT NULL,
  volatility REAL NOT NULL,
  PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;
