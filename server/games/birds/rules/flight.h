#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "games/birds/rules/puzzle.h"
#include "games/birds/rules/shot.h"

namespace stonecutter::birds {

struct Hit {
  Int bird = 0;  // Its place in the level's list, from 0.
  Int tick = 0;

  friend bool operator==(const Hit&, const Hit&) = default;
};

struct Body : Motion {
  enum class State : std::uint8_t { kFlying, kFalling, kGone };

  State state = State::kFlying;
  Int radius = kBirdRadius;
};

// One stone's flight. The level and the shot must be valid, and the level must outlive it.
class Flight {
 public:
  Flight(const BirdsPuzzle& level, const Shot& shot);

  // Moves on by `ticks`, then resolves contacts. One tick at a time is the rule itself; a longer
  // step gives the same hits if it passes over no contact.
  void step(Int ticks = 1);

  [[nodiscard]] bool won() const { return hit_count_ == level_->birds.size(); }
  // True once time is up or nothing falls any more. A flight may be stepped on after its win.
  [[nodiscard]] bool landed() const;

  [[nodiscard]] Int tick() const { return tick_; }
  [[nodiscard]] Int ticks_left() const { return last_tick_ - tick_; }
  [[nodiscard]] const BirdsPuzzle& level() const { return *level_; }
  // The stone, then the birds in the level's order.
  [[nodiscard]] std::span<const Body> bodies() const {
    return {bodies_.data(), level_->birds.size() + 1};
  }
  [[nodiscard]] std::span<const Hit> hits() const { return {hits_.data(), hit_count_}; }

 private:
  void resolve_contact(std::size_t first, std::size_t second);

  const BirdsPuzzle* level_;
  Int tick_;
  Int last_tick_;
  std::array<Body, kMaxBirds + 1> bodies_{};
  std::array<Hit, kMaxBirds> hits_{};
  std::size_t hit_count_ = 0;
};

}  // namespace stonecutter::birds
