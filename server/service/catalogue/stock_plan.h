#pragma once

#include <optional>

#include "service/catalogue/bands.h"
#include "service/options.h"

namespace stonecutter::service {

// Which levels of one game to make next. It is not thread-safe.
class StockPlan {
 public:
  explicit StockPlan(const StockTargets& targets);

  // Players are running out of fresh levels in this window.
  void ask_for_more(rules::Window window, const BandCounts& stock);

  // First a few levels for every band, taking turns with what players asked for; then the rest.
  // Each of these goes from easy to hard. Nothing when all bands are full.
  std::optional<std::size_t> next_band(const BandCounts& stock);

  [[nodiscard]] int target(std::size_t band) const { return std::max(usual_[band], asked_[band]); }

 private:
  BandCounts usual_{};
  BandCounts asked_{};
  bool players_first_ = false;
};

}  // namespace stonecutter::service
