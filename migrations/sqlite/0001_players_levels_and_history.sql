-- Times are milliseconds since 1970 in UTC. A game, a mode and a phase have the numbers that the
-- protos give them. Ids of players, devices and runs are random.

CREATE TABLE token_keys (
  id     INTEGER PRIMARY KEY,
  secret BLOB NOT NULL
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
  created     INTEGER NOT NULL
) STRICT;

CREATE INDEX devices_by_player ON devices (player);

-- Only `retired` ever changes, and no row is deleted: history refers to them.
CREATE TABLE levels (
  number     INTEGER PRIMARY KEY,
  id         TEXT NOT NULL UNIQUE,
  game       INTEGER NOT NULL,
  difficulty INTEGER NOT NULL,
  retired    INTEGER NOT NULL,
  message    BLOB NOT NULL  -- a binary stonecutter.v1.Level
) STRICT;

-- The feed that views in memory follow, in commit order.
CREATE TABLE changes (
  position INTEGER PRIMARY KEY AUTOINCREMENT,
  kind     INTEGER NOT NULL,  -- 1: a level, by its number
  subject  INTEGER NOT NULL
) STRICT;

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
  run           INTEGER,
  level         INTEGER NOT NULL REFERENCES levels,
  last_move     INTEGER,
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
  last_turn     INTEGER,
  levels_beaten INTEGER NOT NULL,
  score         INTEGER NOT NULL,
  started       INTEGER NOT NULL,
  ended         INTEGER
) STRICT;

CREATE INDEX runs_by_player ON runs (player, game, mode, first_turn);

-- Append-only. An index by player would cost every move a random page, so each move is linked to
-- the one before it instead, starting from progress.last_move.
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
