#pragma once

#include "service/api/authorizer.h"
#include "service/api/fields.h"

namespace stonecutter::service {

// Which of the caller's progresses a request with a game and a mode means.
ProgressKey progress_key(const Caller& caller, const auto& request) {
  return {caller.player, require_valid(wire::game_from(request.game()), "game"),
          request.mode() == 0 ? Mode::kEndless : static_cast<Mode>(request.mode())};
}

struct ProgressKeyHash {
  // Players' ids are random already.
  std::size_t operator()(const ProgressKey& key) const {
    return static_cast<std::size_t>(key.player) ^ (static_cast<std::size_t>(key.game) << 8) ^
           static_cast<std::size_t>(key.mode);
  }
};

}  // namespace stonecutter::service
