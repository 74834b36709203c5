#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "service/catalogue/catalogue.h"
#include "service/ports/learning_store.h"
#include "service/support/async_mutex.h"

namespace stonecutter::service {

class BulkWork;

// How much harder a level is in this format than its learned difficulty says. `game` may be null.
inline double handicap_of(const GameParts* game, const rules::Format& format) {
  return game != nullptr && !format.assist ? game->tools->assist_help : 0;
}

// The catalogue by learned difficulty. A game's is read when it is first dealt from, and again as
// the learner goes on. It must follow the Catalogue among the views. Any thread may call it.
class LearnedIndex final : public View {
 public:
  LearnedIndex(LearningStore& store, const Catalogue& catalogue, BulkWork& bulk, std::uint64_t seed)
      : store_(&store), catalogue_(&catalogue), bulk_(&bulk), random_(seed) {}

  void apply(const Changes& changes) override;

  // As Catalogue's.
  Task<std::optional<LevelNumber>> deal(GameNumber game, rules::Window window,
                                        std::span<const LevelNumber> recent);

  // A chore.
  Task<bool> refresh();

 private:
  struct OfGame {
    // Their `difficulty` is the rated one. Levels that it has not seen take the curve's.
    void apply(std::vector<LevelEntry> entries);

    learning::Curve curve{{}};
    boost::unordered_flat_map<LevelNumber, int> learned;
    LevelIndex index;
  };

  [[nodiscard]] std::vector<GameNumber> loaded_games() const;
  // With `loading_` held.
  Task<> load(GameNumber game);
  Task<> read_slice(GameNumber game, std::span<const LevelEntry> entries, OfGame& into);

  LearningStore* store_;
  const Catalogue* catalogue_;
  BulkWork* bulk_;

  AsyncMutex loading_;
  std::int64_t revision_read_ = 0;
  std::chrono::steady_clock::time_point next_refresh_;

  mutable std::mutex mutex_;
  std::map<GameNumber, OfGame> games_;
  // The game being loaded, and the changes to its levels since that began.
  GameNumber being_loaded_ = kNoGame;
  std::vector<LevelEntry> missed_;
  levels::Random random_;
};

}  // namespace stonecutter::service
