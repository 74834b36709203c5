#include "service/catalogue/stock_plan.h"

#include "service/catalogue/level_index.h"

namespace stonecutter::service {
namespace {

constexpr int kFew = 3;
constexpr int kTopUp = 20;
constexpr int kEasyBands = 150 / kBandWidth;
// A band this full has fresh levels for anyone, so demand cannot grow the catalogue for ever.
constexpr int kFullest = int{kRecentLevels} + (2 * kTopUp);

std::optional<std::size_t> first_short(const BandCounts& stock, const auto& wanted) {
  for (std::size_t band = 0; band < kBands; ++band) {
    if (stock[band] < wanted(band)) return band;
  }
  return std::nullopt;
}

}  // namespace

StockPlan::StockPlan(const StockTargets& targets) {
  usual_.fill(targets.per_band);
  std::fill_n(usual_.begin(), kEasyBands,
              std::max(targets.per_band, (targets.easy + kEasyBands - 1) / kEasyBands));
}

void StockPlan::ask_for_more(rules::Window window, const BandCounts& stock) {
  // A band that the window only grazes would take levels that fall outside it.
  const std::size_t first = band_of(window.lowest + kBandWidth - 1);
  const std::size_t last = band_of(window.highest - kBandWidth + 1);
  for (std::size_t band = first; band <= last; ++band) {
    if (asked_[band] <= stock[band]) asked_[band] = std::min(kFullest, stock[band] + kTopUp);
  }
}

std::optional<std::size_t> StockPlan::next_band(const BandCounts& stock) {
  const auto bare =
      first_short(stock, [&](std::size_t band) { return std::min(kFew, usual_[band]); });
  const auto asked = first_short(stock, [&](std::size_t band) { return asked_[band]; });
  players_first_ = !players_first_;
  if (asked && (players_first_ || !bare)) return asked;
  if (bare) return bare;
  return first_short(stock, [&](std::size_t band) { return usual_[band]; });
}

}  // namespace stonecutter::service
