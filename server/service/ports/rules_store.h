#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "service/ports/level_store.h"

namespace stonecutter::service {

// What is known of each version of the rules of a game that has a program.

// A try and its verdict, which that version must give for ever.
struct JudgedCase {
  // The numbers are stored: they never change.
  enum class Kind : std::uint8_t { kWin, kPartialWin, kMiss, kRefusal, kSolution };

  GameNumber game = kNoGame;
  int version = 0;
  Kind kind = Kind::kWin;
  int slot = 0;       // Among its kind.
  Id player = kNoId;  // Whose try it is. It is erased with them.
  LevelNumber level = 0;
  std::string move;  // A binary v1.Move.
  int percent = 0;   // 0 unless it won.
  std::int64_t milliseconds = 0;
};

// Replaces the one in its slot, unless its player is gone. Always holds.
struct SaveCase {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  JudgedCase judged;
};

// The stock up to this level has been checked under the version. Always holds.
struct SetCheckedThrough {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  GameNumber game = kNoGame;
  int version = 0;
  LevelNumber level = 0;
};

class RulesStore {
 public:
  virtual ~RulesStore() = default;

  virtual Task<std::vector<JudgedCase>> judged_cases(GameNumber game, int version) = 0;
  // The next levels to check, in order, without those that are retired or have been raced.
  virtual Task<std::vector<LevelRecord>> unchecked_levels(GameNumber game, int version,
                                                          int limit) = 0;
};

}  // namespace stonecutter::service
