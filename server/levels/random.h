#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <string_view>

namespace stonecutter::levels {

// SplitMix64 and the few distributions that levels need. The standard ones differ between
// libraries, which would change what a seed generates.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() {
    std::uint64_t mixed = state_ += 0x9e37'79b9'7f4a'7c15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58'476d'1ce4'e5b9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d0'49bb'1331'11ebU;
    return mixed ^ (mixed >> 31);
  }

  // An unrelated stream for each label. This one does not advance, so work can be shared out
  // between threads in any order.
  [[nodiscard]] Random fork(std::uint64_t label) const {
    return Random(Random(Random(state_).bits() ^ label).bits());
  }
  [[nodiscard]] Random fork(std::string_view label) const {
    Random forked = *this;
    for (const char byte : label) forked = forked.fork(static_cast<unsigned char>(byte));
    return forked;
  }

  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  double uniform(double from, double to) { return std::lerp(from, to, uniform()); }
  // Each factor of two is as likely as any other.
  double log_uniform(double from, double to) { return from * std::pow(to / from, uniform()); }
  double angle() { return uniform(0, 2 * std::numbers::pi); }
  double sign() { return chance(0.5) ? 1 : -1; }
  bool chance(double probability) { return uniform() < probability; }
  std::size_t below(std::size_t count) { return bits() % count; }

  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(angle());
  }

 private:
  std::uint64_t state_;
};

}  // namespace stonecutter::levels
