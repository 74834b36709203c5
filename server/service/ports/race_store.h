#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/ports/keys.h"
#include "service/ports/view_update.h"
#include "service/support/task.h"

// Races, the searches for them, and ratings.
namespace stonecutter::service {

struct RaceRecord {
  Id id = kNoId;
  std::optional<std::string> code;
  int last_event = 0;
  std::optional<Time> due;  // When time alone will next change it.
  std::vector<LevelNumber> levels;
  std::string message;  // A binary v1.Race, without players' names.
};

struct RaceEventRecord {
  Id race = kNoId;
  int number = 0;
  std::string message;  // A binary v1.RaceEvent, without players' names.
};

// A player has at most one, which is what keeps them to one race or search at a time.
struct Seat {
  Id player = kNoId;
  Id race = kNoId;  // kNoId while they search, and only then do the rest matter.
  GameNumber game = kNoGame;
  int size = 0;
  int rating = 0;
  Time since;
  Time seen;  // When they last asked for news, give or take a few seconds.
};

struct Glicko {
  double rating = 1'500;
  double deviation = 350;
  double volatility = 0.06;
};

struct RatingRecord {
  Id player = kNoId;
  GameNumber game = kNoGame;
  int races = 0;
  Time rated;
  Glicko skill;
};

// Holds if the stored race's last event is the one before these. If they are its first, holds if
// its id and code are new.
struct SaveRace {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kOnNextRead;
  RaceRecord race;
  std::vector<RaceEventRecord> events;
};

// Holds if the player exists and has no seat.
struct TakeSeat {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  Seat seat;
};

// Does nothing unless the player is searching. Always holds.
struct RenewSearch {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  Id player = kNoId;
  Time seen;
};

// Turns a search into a seat in the race. Holds if that very search is still there.
struct MatchSeat {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  Seat search;
  Id race = kNoId;
};

// Only if the seat is in this race, or with kNoId, if it is a search. Always holds.
struct FreeSeat {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  Id player = kNoId;
  Id race = kNoId;
  Time begun_by = Time::max();  // Spares a later search.
};

// Sets a race run's place, and its end unless it has one. Always holds.
struct PlaceRun {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  Id player = kNoId;
  Id run = kNoId;
  int place = 0;
  Time ended;
};

// For a run of a race that was canceled, which has no moves. Always holds.
struct DropRun {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  Id player = kNoId;
  Id run = kNoId;
};

// For a race that was canceled. It erases a slice of its events, and with the last, the race.
// Always holds.
struct EraseRace {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  Id race = kNoId;
};

// Holds if the player exists and their stored rating is of one race fewer.
struct SaveRating {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  RatingRecord rating;
};

class RaceStore {
 public:
  virtual ~RaceStore() = default;

  virtual Task<std::optional<RaceRecord>> race(Id id) = 0;
  virtual Task<std::optional<RaceRecord>> race_by_code(std::string code) = 0;
  virtual Task<std::vector<RaceEventRecord>> race_events(Id race, int after, int limit) = 0;
  // The longest due first, but for the first `skipped`.
  virtual Task<std::vector<Id>> due_races(Time now, int skipped, int limit) = 0;
  virtual Task<std::optional<Seat>> seat(Id player) = 0;
  // Those begun after `since` and seen after `seen`, oldest first.
  virtual Task<std::vector<Seat>> searches(GameNumber game, Time since, Time seen, int limit) = 0;
  // A newcomer's for a player who has none. It leaves out players who do not exist.
  virtual Task<std::vector<RatingRecord>> ratings(GameNumber game, std::vector<Id> players) = 0;
};

}  // namespace stonecutter::service
