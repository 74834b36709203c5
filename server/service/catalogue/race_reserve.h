#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "levels/random.h"
#include "service/catalogue/level_index.h"
#include "service/views/feed.h"

namespace stonecutter::service {

// Races draw on this range alone: above it, five levels would take more than five minutes.
inline constexpr rules::Window kReservedRange{0, 649};

// The index of the levels that are kept secret, each for one race, day or period. Any thread may
// call it.
class RaceReserve final : public View {
 public:
  // A level that no other race on this server is offered for as long as this lives.
  using Hold = std::shared_ptr<const LevelEntry>;

  // Anyone can hold unrated races without end, so those leave half of each band for the rest.
  enum class Depth : std::uint8_t { kAll, kUpperHalf };

  explicit RaceReserve(std::uint64_t seed) : random_(seed) {}

  // Call this before anything else. It is told when stock has gone down.
  void on_use(std::function<void()> listener) { on_use_ = std::move(listener); }

  void apply(const Changes& changes) override;

  // One of about this difficulty, and no further from it than `most_off` or outside `allowed`, or
  // null.
  Hold draw_near(GameNumber game, int difficulty, int most_off, Depth depth = Depth::kAll,
                 rules::Window allowed = {});

  [[nodiscard]] BandCounts stock(GameNumber game) const;

 private:
  Hold draw(GameNumber game, rules::Window window, Depth depth);

  std::function<void()> on_use_;

  mutable std::mutex mutex_;
  std::map<GameNumber, std::set<LevelIndex::Position>> unused_;
  mutable std::map<GameNumber, BandCounts> counts_;
  std::map<GameNumber, BandCounts> highest_counts_;
  std::set<LevelNumber> held_;
  levels::Random random_;
};

}  // namespace stonecutter::service
