#include "service/catalogue/level_index.h"

#include <algorithm>
#include <map>

namespace stonecutter::service {
namespace {

constexpr std::size_t kLowWater = 20;
constexpr int kWideningStep = 50;
constexpr int kWidest = 100;
constexpr std::size_t kFewChanges = 16;

std::vector<LevelNumber> fresh_among(std::span<const LevelIndex::Position> positions,
                                     std::span<const LevelNumber> recent) {
  std::vector<LevelNumber> seen(recent.begin(), recent.end());
  std::ranges::sort(seen);
  std::vector<LevelNumber> fresh;
  for (const LevelIndex::Position position : positions) {
    const LevelNumber number = LevelIndex::number_at(position);
    if (!std::ranges::binary_search(seen, number)) fresh.push_back(number);
  }
  return fresh;
}

// One that is fresh, or else the one seen longest ago. There must be some.
LevelNumber least_recent(std::span<const LevelIndex::Position> positions,
                         std::span<const LevelNumber> recent) {
  const auto age = [&](LevelIndex::Position position) {
    return std::find(recent.rbegin(), recent.rend(), LevelIndex::number_at(position)) -
           recent.rbegin();
  };
  return LevelIndex::number_at(*std::ranges::max_element(positions, {}, age));
}

}  // namespace

void LevelIndex::apply(std::span<const LevelEntry> entries) {
  std::map<Position, bool> is_dealt;
  for (const LevelEntry& entry : entries) {
    is_dealt[position_of(entry.difficulty, entry.number)] = !entry.retired;
    if (entry.retired) {
      retired_.insert(entry.number);
    } else {
      retired_.erase(entry.number);
    }
  }
  // One change is a move of memory, where many are worth a merge.
  const bool few = is_dealt.size() <= kFewChanges;
  std::vector<Position> added;
  std::vector<Position> removed;
  for (const auto [position, wanted] : is_dealt) {
    const auto place = std::ranges::lower_bound(dealt_, position);
    if (wanted == (place != dealt_.end() && *place == position)) continue;
    if (few) {
      wanted ? dealt_.insert(place, position) : dealt_.erase(place);
    } else {
      (wanted ? added : removed).push_back(position);
    }
  }
  if (few) return;
  std::vector<Position> kept;
  kept.reserve(dealt_.size());
  std::ranges::set_difference(dealt_, removed, std::back_inserter(kept));
  dealt_.resize(kept.size() + added.size());
  std::ranges::merge(kept, added, dealt_.begin());
}

LevelIndex::Deal LevelIndex::deal(rules::Window window, std::span<const LevelNumber> recent,
                                  levels::Random& random) const {
  if (dealt_.empty()) return {std::nullopt, true};
  std::span<const Position> choice;
  for (int slack = 0; slack <= kWidest; slack += kWideningStep) {
    choice = within({window.lowest - slack, window.highest + slack});
    // In a well-stocked window most draws are fresh, so there is no need to list those that are.
    while (choice.size() >= (3 * recent.size() / 2) + kLowWater) {
      const LevelNumber drawn = number_at(choice[random.below(choice.size())]);
      if (std::ranges::find(recent, drawn) == recent.end()) return {drawn, slack > 0};
    }
    if (const auto fresh = fresh_among(choice, recent); !fresh.empty()) {
      return {fresh[random.below(fresh.size())], slack > 0 || fresh.size() < kLowWater};
    }
  }
  return {choice.empty() ? nearest_to(window, recent) : least_recent(choice, recent), true};
}

LevelNumber LevelIndex::nearest_to(rules::Window window,
                                   std::span<const LevelNumber> recent) const {
  for (int slack = kWidest;; ++slack) {
    const auto choice = within({window.lowest - slack, window.highest + slack});
    if (!choice.empty()) return least_recent(choice, recent);
  }
}

std::vector<LevelIndex::Position> LevelIndex::list(rules::Window window, Position from,
                                                   std::size_t limit) const {
  const auto all = within(window);
  const std::span rest(std::ranges::lower_bound(all, from), all.end());
  const auto page = rest.first(std::min(limit, rest.size()));
  return {page.begin(), page.end()};
}

LevelIndex::Stock LevelIndex::stock() const {
  Stock stock{.retired = static_cast<int>(retired_.size())};
  for (std::size_t band = 0; band < kBands; ++band) {
    stock.bands[band] = static_cast<int>(within(window_of(band)).size());
  }
  return stock;
}

std::span<const LevelIndex::Position> LevelIndex::within(rules::Window window) const {
  return {std::ranges::lower_bound(dealt_, position_of(window.lowest, 0)),
          std::ranges::lower_bound(dealt_, position_of(window.highest + 1, 0))};
}

}  // namespace stonecutter::service
