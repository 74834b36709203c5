#include "service/catalogue/race_reserve.h"

#include <algorithm>

#include "service/limits.h"

namespace stonecutter::service {

void RaceReserve::apply(const Changes& changes) {
  bool used = false;
  // A snapshot does not name those that have been taken.
  if (changes.is_snapshot) {
    const std::scoped_lock lock(mutex_);
    unused_.clear();
    counts_.clear();
  }
  for (const LevelEntry& entry : changes.levels) {
    if (entry.use == LevelUse::kCatalogue) continue;
    const GameNumber game = entry.game;
    const LevelIndex::Position position = LevelIndex::position_of(entry.difficulty, entry.number);
    const std::scoped_lock lock(mutex_);
    int& count = counts_[game][band_of(entry.difficulty)];
    if (entry.use == LevelUse::kReserved && !entry.retired) {
      if (unused_[game].insert(position).second) ++count;
      int& highest = highest_counts_[game][band_of(entry.difficulty)];
      highest = std::max(highest, count);
    } else if (unused_[game].erase(position) > 0) {
      --count;
      used = true;
    }
  }
  if (used && on_use_) on_use_();
}

RaceReserve::Hold RaceReserve::draw_near(GameNumber game, int difficulty, int most_off, Depth depth,
                                         rules::Window allowed) {
  Hold drawn;
  for (int slack = kBandWidth / 2; !drawn && slack - (kBandWidth / 2) <= most_off;
       slack += kBandWidth)
    drawn = draw(game,
                 {std::max(allowed.lowest, difficulty - slack),
                  std::min(allowed.highest, difficulty + slack - 1)},
                 depth);
  return drawn;
}

RaceReserve::Hold RaceReserve::draw(GameNumber game, rules::Window window, Depth depth) {
  // Half of fewer would not serve a race.
  constexpr int kFewestToHalve = 10;
  const std::scoped_lock lock(mutex_);
  const auto is_within_depth = [&](std::size_t band) {
    const int highest = highest_counts_[game][band];
    return depth == Depth::kAll || highest < kFewestToHalve || 2 * counts_[game][band] > highest;
  };
  const auto& unused = unused_[game];
  const auto end = unused.lower_bound(LevelIndex::position_of(window.highest + 1, 0));
  std::vector<LevelIndex::Position> choice;
  for (auto at = unused.lower_bound(LevelIndex::position_of(window.lowest, 0));
       at != end && choice.size() < kMostReservedConsidered; ++at) {
    if (!held_.contains(LevelIndex::number_at(*at)) &&
        is_within_depth(band_of(LevelIndex::difficulty_at(*at))))
      choice.push_back(*at);
  }
  if (choice.empty()) return nullptr;
  const LevelIndex::Position drawn = choice[random_.below(choice.size())];
  held_.insert(LevelIndex::number_at(drawn));
  return {new LevelEntry{LevelIndex::number_at(drawn), game, LevelIndex::difficulty_at(drawn)},
          [this](const LevelEntry* entry) {
            const std::scoped_lock release(mutex_);
            held_.erase(entry->number);
            delete entry;
          }};
}

BandCounts RaceReserve::stock(GameNumber game) const {
  const std::scoped_lock lock(mutex_);
  return counts_[game];
}

}  // namespace stonecutter::service
