#include "service/catalogue/learned_index.h"

#include "learning/learner.h"
#include "service/api/bulk_work.h"
#include "service/support/slices.h"

namespace stonecutter::service {

// A refresh reads the whole catalogue, so it is given this share of the time at most.
constexpr int kRestForEachRefresh = 20;

void LearnedIndex::OfGame::apply(std::vector<LevelEntry> entries) {
  for (LevelEntry& entry : entries) {
    const int unplayed = learning::figure_of(curve.at(entry.difficulty)).value;
    entry.difficulty = learned.try_emplace(entry.number, unplayed).first->second;
  }
  index.apply(entries);
}

void LearnedIndex::apply(const Changes& changes) {
  if (changes.levels.empty()) return;
  const std::scoped_lock lock(mutex_);
  for (const auto& [game, entries] : catalogue_levels_in(changes)) {
    if (game == being_loaded_) missed_.insert(missed_.end(), entries.begin(), entries.end());
    if (const auto found = games_.find(game); found != games_.end()) found->second.apply(entries);
  }
}

Task<std::optional<LevelNumber>> LearnedIndex::deal(GameNumber game, rules::Window window,
                                                    std::span<const LevelNumber> recent) {
  const auto is_loaded = [&] {
    const std::scoped_lock lock(mutex_);
    return games_.contains(game);
  };
  if (!is_loaded()) {
    const auto turn = co_await loading_.lock();
    if (!is_loaded()) co_await load(game);
  }
  const std::scoped_lock lock(mutex_);
  co_return games_.at(game).index.deal(window, recent, random_).level;
}

Task<bool> LearnedIndex::refresh() {
  const std::vector<GameNumber> games = loaded_games();
  const auto began = std::chrono::steady_clock::now();
  if (games.empty() || began < next_refresh_) co_return false;
  const std::int64_t revision = (co_await store_->learner_position()).revision;
  if (revision == revision_read_) co_return false;
  for (const GameNumber game : games) {
    const auto turn = co_await loading_.lock();
    co_await load(game);
  }
  revision_read_ = revision;
  next_refresh_ = began + (kRestForEachRefresh * (std::chrono::steady_clock::now() - began));
  co_return false;
}

std::vector<GameNumber> LearnedIndex::loaded_games() const {
  const std::scoped_lock lock(mutex_);
  std::vector<GameNumber> games;
  games.reserve(games_.size());
  for (const auto& entry : games_) games.push_back(entry.first);
  return games;
}

Task<> LearnedIndex::load(GameNumber game) {
  {
    const std::scoped_lock lock(mutex_);
    being_loaded_ = game;
    missed_.clear();
  }
  const std::vector<LevelEntry> entries = catalogue_->entries(game);
  OfGame fresh;
  std::span rest(entries);
  do {
    const auto slice = take_slice(rest, kRowsReadInSlice);
    co_await bulk_->run({}, read_slice(game, slice, fresh));
  } while (!rest.empty());
  const std::scoped_lock lock(mutex_);
  being_loaded_ = kNoGame;
  fresh.apply(std::exchange(missed_, {}));
  std::swap(games_[game], fresh);
}

Task<> LearnedIndex::read_slice(GameNumber game, std::span<const LevelEntry> entries,
                                OfGame& into) {
  Learned stored{.games = {{game, {}}}};
  for (const LevelEntry& entry : entries) stored.levels[entry.number];
  stored = co_await store_->learned(std::move(stored));
  into.curve = learning::Curve(stored.games[game].curve);
  for (const LevelEntry& entry : entries) {
    const auto estimate =
        learning::estimate_of(stored.levels[entry.number], entry.difficulty, into.curve);
    into.learned[entry.number] = learning::figure_of(estimate).value;
  }
  into.apply({entries.begin(), entries.end()});
}

}  // namespace stonecutter::service
