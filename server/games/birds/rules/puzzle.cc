#include "games/birds/rules/puzzle.h"

#include <string>

namespace stonecutter::birds {
namespace {

Check tidy_bird(Bird& bird) {
  constexpr Int kRightmost = kArenaWidth - kBirdRadius;
  if (auto fault = check_range("x", bird.x, kBirdRadius, kRightmost)) return fault;
  if (auto fault = check_range("y", bird.y, kBirdRadius, kArenaHeight - kBirdRadius)) return fault;
  if (auto fault = check_range("speed", bird.speed, -kMaxBirdSpeed, kMaxBirdSpeed)) return fault;
  if (bird.speed == 0) bird.left = bird.right = bird.x;
  if (auto fault = check_range("left", bird.left, kBirdRadius, bird.x)) return fault;
  if (auto fault = check_range("right", bird.right, bird.x, kRightmost)) return fault;
  if (bird.speed != 0 && bird.left == bird.right) {
    return Fault{"right", "must be greater than left for a bird that moves"};
  }
  if (bird.left < kCornerSize && bird.y < kCornerSize) {
    return Fault{"", "enters the slingshot's corner; keep its y or its left bound at " +
                         std::to_string(kCornerSize) + " or more"};
  }
  return std::nullopt;
}

std::optional<Int> first_meeting(const Bird& a, const Bird& b) {
  constexpr Int kReach = 2 * kBirdRadius;
  if (magnitude(a.y - b.y) >= kReach || a.left - b.right >= kReach || b.left - a.right >= kReach) {
    return std::nullopt;
  }
  for (Int tick = 0; tick <= kLastReleaseTick + kLongestFlight; ++tick) {
    const Vec apart = bird_at(a, tick).position - bird_at(b, tick).position;
    if (length_squared(apart) < kReach * kReach) return tick;
  }
  return std::nullopt;
}

}  // namespace

Check tidy(BirdsPuzzle& level) {
  auto& birds = level.birds;
  if (birds.size() < kMinBirds || birds.size() > kMaxBirds) {
    return Fault{"birds", "must list " + std::to_string(kMinBirds) + " to " +
                              std::to_string(kMaxBirds) + " birds, not " +
                              std::to_string(birds.size())};
  }
  for (std::size_t i = 0; i < birds.size(); ++i) {
    if (auto fault = tidy_bird(birds[i])) return fault->within(element("birds", i));
  }
  for (std::size_t a = 0; a < birds.size(); ++a) {
    for (std::size_t b = a + 1; b < birds.size(); ++b) {
      if (const auto tick = first_meeting(birds[a], birds[b])) {
        return Fault{"birds", "birds " + std::to_string(a) + " and " + std::to_string(b) +
                                  " meet at tick " + std::to_string(*tick) +
                                  " (the first bird is 0); move them apart"};
      }
    }
  }
  return std::nullopt;
}

}  // namespace stonecutter::birds
