#include "service/races/matching.h"

#include <algorithm>
#include <tuple>

#include "service/races/race.h"

namespace stonecutter::service {
namespace {

constexpr int kFirstWindow = 100;
constexpr int kWideningPerSecond = 20;
constexpr std::chrono::seconds kPatienceForSize{20};

bool is_content(const Seat& search, int size, Time now) {
  return size == search.size || (size < search.size && now - search.since >= kPatienceForSize);
}

}  // namespace

int rating_window(const Seat& search, Time now) {
  const auto waited =
      std::chrono::floor<std::chrono::seconds>(std::max(now, search.since) - search.since);
  return kFirstWindow + (kWideningPerSecond * static_cast<int>(waited.count()));
}

std::vector<Seat> choose_field(const Seat& own, std::span<const Seat> others, Time now) {
  const auto distance = [&](const Seat& other) { return std::abs(other.rating - own.rating); };
  std::vector<Seat> near;
  std::ranges::copy_if(others, std::back_inserter(near), [&](const Seat& other) {
    return other.player != own.player &&
           distance(other) <= std::max(rating_window(own, now), rating_window(other, now));
  });
  std::ranges::sort(near, {}, [&](const Seat& other) {
    return std::tuple(distance(other), other.since, other.player);
  });
  for (int size = own.size; size >= kFewestRacers && is_content(own, size, now); --size) {
    std::vector<Seat> field{own};
    for (const Seat& other : near) {
      if (is_content(other, size, now)) field.push_back(other);
      if (std::ssize(field) == size) return field;
    }
  }
  return {};
}

}  // namespace stonecutter::service
