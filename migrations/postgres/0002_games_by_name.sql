-- Replicas of schema 1 stall on a game that they do not know, and number boards differently. While
-- any is running, one of them holds the leader's lock. If one slips past, the renamed columns keep it
-- from writing a move or a score.
DO $$
BEGIN
  IF NOT pg_try_advisory_xact_lock(hashtext(current_schema()), 2) THEN
    RAISE EXCEPTION 'a replica of Stonecutter 1.0 is using it: stop them all, then start this one';
  END IF;
END $$;

UPDATE schema_version SET oldest_usable = 2;

CREATE TABLE games (
  number smallint PRIMARY KEY,
  name   text NOT NULL UNIQUE
);

INSERT INTO games
SELECT * FROM (VALUES (1, 'birds'), (2, 'shapes')) AS released
WHERE EXISTS (SELECT 1 FROM levels) OR EXISTS (SELECT 1 FROM players);

ALTER TABLE scores RENAME COLUMN position TO commit_order;
UPDATE scores SET board = ((board / 10000) << 32) + ((board / 100 % 100) << 16) + board % 100;
UPDATE deleted_runs SET board = ((board / 10000) << 32) + ((board / 100 % 100) << 16) + board % 100;

ALTER TABLE progress RENAME COLUMN least_time TO pace;
ALTER TABLE progress ADD COLUMN race_clock bigint NOT NULL DEFAULT 0;
UPDATE progress SET race_clock = pace, pace = 0 WHERE mode = 3;

ALTER TABLE progress ADD COLUMN text_bytes integer NOT NULL DEFAULT 0;

ALTER TABLE runs ADD COLUMN rules_version integer NOT NULL DEFAULT 1;

CREATE TABLE game_versions (
  version         integer NOT NULL,
  checked_through integer NOT NULL,
  game            smallint NOT NULL,
  PRIMARY KEY (game, version)
);

CREATE TABLE judged_cases (
  player       bigint NOT NULL,
  version      integer NOT NULL,
  level        integer NOT NULL,
  milliseconds integer NOT NULL,
  game         smallint NOT NULL,
  kind         smallint NOT NULL,
  slot         smallint NOT NULL,
  percent      smallint NOT NULL,
  move         bytea NOT NULL,
  PRIMARY KEY (game, version, kind, slot)
);

CREATE INDEX judged_cases_by_player ON judged_cases (player);
