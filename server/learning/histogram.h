#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <optional>

namespace stonecutter::learning {

// How many players, or levels of runs, are in each of a row of buckets.
struct Histogram {
  static constexpr int kBuckets = 160;

  static int nearest_bucket(double place) {
    return static_cast<int>(std::clamp(place + 0.5, 0.0, kBuckets - 1.0));
  }
  void add(int bucket, int times) { counts.at(static_cast<std::size_t>(bucket)) += times; }

  // The bucket at which the best hundredth begins. Nothing until there are so many in all.
  [[nodiscard]] std::optional<int> top_percent(std::int64_t enough) const {
    const std::int64_t all = std::reduce(counts.begin(), counts.end());
    if (all < enough) return std::nullopt;
    std::size_t bucket = kBuckets;
    for (std::int64_t above = 0; 100 * above < all;) above += counts[--bucket];
    return static_cast<int>(bucket);
  }

  std::array<std::int64_t, kBuckets> counts{};

  friend bool operator==(const Histogram&, const Histogram&) = default;
};

}  // namespace stonecutter::learning
