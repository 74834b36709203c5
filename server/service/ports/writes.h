#pragma once

#include <variant>

#include "service/ports/records.h"

// What can be asked of the store. Each write carries its own precondition, and those of a commit
// are made in order.
namespace stonecutter::service {

// Holds if the id is new. Records a change.
struct AddKey {
  KeyRecord key;
};

// Holds if the id is new.
struct AddPlayer {
  PlayerRecord player;
};

inline constexpr int kMostDevices = 32;

// Holds if the id and the secret are new, and the player exists and has room for it.
struct AddDevice {
  DeviceRecord device;
};

// Replaces the player's earlier code. Holds if the player exists and the code is new.
struct SetLinkCode {
  Id player = kNoId;
  std::string code_hash;
  Time expires;
};

// Holds if the code is there and unused.
struct UseLinkCode {
  std::string code_hash;
  Id device = kNoId;
};

// Holds if the player exists. Records a change.
struct RenamePlayer {
  Id player = kNoId;
  std::string display_name;
};

// Ends the player's tokens and link code, and removes their devices but this one and their
// identity. Holds if the device is still the player's. Records a change.
struct SignOut {
  Id player = kNoId;
  Id kept_device = kNoId;
};

// Holds if the player exists. Records a change.
struct SetBanned {
  Id player = kNoId;
  bool banned = true;
};

// Leaves only the random ids of the player and of their runs on boards. Holds if the player
// exists. Records a change.
struct ErasePlayer {
  Id player = kNoId;
};

// Holds if the id is new, and so is its place in a day. Records a change.
struct AddLevel {
  LevelRecord level;
};

// Holds if the level exists. Records a change.
struct SetRetired {
  LevelNumber level = 0;
  bool retired = true;
};

// Gives a reserved level to a race. Holds if it is still reserved. Records a change.
struct TakeLevel {
  LevelNumber level = 0;
  Time secret_until;
};

// For a race that ends early. Does nothing to a level that no race has taken. Always holds.
struct RevealLevel {
  LevelNumber level = 0;
  Time time;
};

// Adds to the band's counts. Always holds.
struct AddPlays {
  Plays plays;
};

// Holds if the player exists and the key has no progress yet.
struct StartProgress {
  ProgressRecord progress;
};

// Takes a turn with no move, as a new day or race does. Holds if the stored turn is the one before.
struct AdvanceProgress {
  ProgressRecord progress;
};

// Appends the move and replaces the progress. Holds if the stored turn is still the move's.
struct RecordMove {
  MoveRecord move;
  ProgressRecord progress;
  bool dealt = false;  // Whether `progress.recent` has changed.
};

// Adds the run, or updates all but its start. Holds unless the id is another key's.
struct SaveRun {
  RunRecord run;
};

// Adds or raises it. On a rating board it replaces the player's last. Always holds. Records a
// change.
struct SaveScore {
  Score score;
};

// Does nothing to a run that has been flagged before, so that a moderator's word stands. Always
// holds. Records a change.
struct FlagRun {
  Id run = kNoId;
  std::string evidence;
  bool hold = false;
};

// Holds if the run exists. Records a change.
struct SetRunStatus {
  Id run = kNoId;
  RunStatus status = RunStatus::kCounted;
};

// Always holds.
struct AddAudit {
  AuditRecord record;
};

// Holds if the stored race's last event is the one before these. If they are its first, holds if
// its id and code are new. Records a change for each event.
struct SaveRace {
  RaceRecord race;
  std::vector<RaceEventRecord> events;
};

// Holds if the player exists and has no seat.
struct TakeSeat {
  Seat seat;
};

// Turns a search into a seat in the race. Holds if that very search is still there.
struct MatchSeat {
  Seat search;
  Id race = kNoId;
};

// Only if the seat is in this race, or with kNoId, if it is a search. Always holds.
struct FreeSeat {
  Id player = kNoId;
  Id race = kNoId;
  Time begun_by = Time::max();  // Spares a later search.
};

// Sets a race run's place, and its end unless it has one. Always holds.
struct PlaceRun {
  Id player = kNoId;
  Id run = kNoId;
  int place = 0;
  Time ended;
};

// Holds if the player exists and their stored rating is of one race fewer.
struct SaveRating {
  RatingRecord rating;
};

using Write = std::variant<AddKey, AddPlayer, AddDevice, SetLinkCode, UseLinkCode, RenamePlayer,
                           SignOut, SetBanned, ErasePlayer, AddLevel, SetRetired, TakeLevel,
                           RevealLevel, AddPlays, StartProgress, AdvanceProgress, RecordMove,
                           SaveRun, SaveScore, FlagRun, SetRunStatus, AddAudit, SaveRace, TakeSeat,
                           MatchSeat, FreeSeat, PlaceRun, SaveRating>;

}  // namespace stonecutter::service
