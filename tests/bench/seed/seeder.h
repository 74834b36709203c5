#pragma once

#include <functional>

#include "bench/seed/career.h"

namespace stonecutter::bench {

// Simulated players who have each won one level. Nobody can sign in as them.
struct Crowd {
  v1::Game game = v1::GAME_BIRDS;
  int weeks = 1;  // The last so many that have ended.
  int players_a_week = 0;
};

// A simulated player's past in birds. Each run misses once before each win, and is resigned.
struct History {
  int runs = 0;
  int wins_a_run = 1;
  int weeks = 1;  // The last so many that have ended.
  int races = 0;
};

// Writes large data straight into a database of schema 1, which is released and so never changes.
// Any server migrates it, so no benchmark depends on how that server stores things.
class Seeder {
 public:
  // The folder must have been stocked by the crib.
  static void fill(const std::string& folder, const Crib& crib,
                   const std::function<void(Seeder&)>& seed);

  // Keeps so many levels of each band for races. It must come first.
  void reserve_levels(int per_band);
  void add_crowd(const Crowd& crowd);
  // The Player of this number signs in as them.
  void add_veteran(std::size_t number, const History& history);
  // These two are of the runs and the players that were added first.
  void flag_runs(int count);
  void add_audit_events(int count);

 private:
  Seeder(const std::string& folder, const Crib& crib);

  evidence::Id add_player(const std::string& secret_hash, evidence::Time created);
  evidence::Id add_stranger(evidence::Time created);
  void add_race(Career& winner, evidence::Id player, evidence::Time time);

  SeedTables tables_;
};

// The name of the board of so many weeks ago.
std::string past_board(v1::Game game, int weeks_ago);

}  // namespace stonecutter::bench
