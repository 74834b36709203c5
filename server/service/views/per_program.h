#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "service/views/games.h"

namespace stonecutter::service {

// A T for each game that has a program, and one that the other games share. So a program that
// hangs holds up no other game's queue or thread.
template <typename T>
class PerProgram {
 public:
  struct Group {
    std::vector<const HostedGame*> games;
    T state{};
  };

  explicit PerProgram(const Games& games) {
    groups_.push_back(std::make_unique<Group>());
    for (const HostedGame& game : games.hosted()) {
      if (game.has_program()) groups_.push_back(std::make_unique<Group>());
      (game.has_program() ? groups_.back() : groups_.front())->games.push_back(&game);
    }
  }

  [[nodiscard]] T& of(const HostedGame& game) const {
    const auto has_it = [&](const auto& own) { return std::ranges::count(own->games, &game) > 0; };
    return (*std::ranges::find_if(groups_, has_it))->state;
  }

  // The shared one is first.
  [[nodiscard]] const std::vector<std::unique_ptr<Group>>& groups() const { return groups_; }

 private:
  std::vector<std::unique_ptr<Group>> groups_;
};

}  // namespace stonecutter::service
