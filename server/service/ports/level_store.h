#pragma once

#include <string>
#include <vector>

#include "service/ports/keys.h"
#include "service/ports/view_update.h"
#include "service/support/task.h"

// Levels, and how often they are played.
namespace stonecutter::service {

// The numbers are stored: they never change.
enum class LevelUse : std::uint8_t {
  kCatalogue = 1,
  kDaily = 2,
  kReserved = 3,
  kRaced = 4,
  kPrivate = 5,  // For whichever playlist names it.
  kFresh = 6     // Made or drawn for one period of a playlist.
};

// Enough of a level to deal it.
struct LevelEntry {
  LevelNumber number = 0;  // Given by the store.
  GameNumber game = kNoGame;
  int difficulty = 0;
  bool retired = false;
  LevelUse use = LevelUse::kCatalogue;
};

// A stored level's puzzle and rating never change. So a move's level is also the record of the
// difficulty and par that it was dealt with.
struct LevelRecord {
  LevelEntry entry;
  std::string id;
  std::string message;  // A binary v1.Level, with its solution.
  // The end of its day or its race. Any other secret level's is Time::max().
  Time secret_until;
  int place = 0;  // Among its day's or its period's.
  // The playlist that holds a secret level, and the period, from 0, whose end makes it public.
  PlaylistNumber playlist = kNoPlaylist;
  int period = 0;
  Time imported;  // Zero unless an operator imported it.
};

// Players' own tries on the levels of one band of difficulty.
struct PlayCount {
  GameNumber game = kNoGame;
  int band = 0;
  std::int64_t tries = 0;
  std::int64_t wins = 0;
};

// Holds if the id is new, and so is its place in a day.
struct AddLevel {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  LevelRecord level;
};

// Holds if the level exists.
struct SetRetired {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  LevelNumber level = 0;
  bool retired = true;
};

// Gives a reserved level to a race. Holds if it is still reserved, and not retired.
struct TakeLevel {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  LevelNumber level = 0;
  Time secret_until;
};

// Gives a reserved level to a day. Holds as TakeLevel does, if the place is free.
struct TakeLevelForDay {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  LevelNumber level = 0;
  GameNumber game = kNoGame;
  Time secret_until;
  int place = 0;
};

// For a level of a day or a race that nobody has been shown. Does nothing to any other. Always
// holds.
struct ReturnToReserve {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  LevelNumber level = 0;
};

// For a race that ends early. Does nothing to a level that no race has taken. Always holds.
struct RevealLevel {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  LevelNumber level = 0;
  Time time;
};

// Adds to the band's counts. Always holds.
struct AddPlays {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  PlayCount plays;
};

class LevelStore {
 public:
  virtual ~LevelStore() = default;

  // These two are in the order asked for, and leave out what does not exist.
  virtual Task<std::vector<LevelRecord>> levels(std::vector<LevelNumber> numbers) = 0;
  virtual Task<std::vector<LevelRecord>> levels_by_id(std::vector<std::string> ids) = 0;
  // In the order of their places.
  virtual Task<std::vector<LevelRecord>> levels_of_day(GameNumber game, Day day) = 0;
  // Those that it holds for these periods, both included, by period and then by place.
  virtual Task<std::vector<LevelRecord>> levels_of_playlist(PlaylistNumber playlist, int first,
                                                            int last) = 0;
  // By number.
  virtual Task<std::vector<LevelRecord>> private_levels(GameNumber game, LevelNumber first,
                                                        int limit) = 0;
  virtual Task<std::vector<PlayCount>> plays() = 0;
};

}  // namespace stonecutter::service
