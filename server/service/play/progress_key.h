#pragma once

#include "service/api/authorizer.h"
#include "service/api/fields.h"
#include "service/views/games.h"

namespace stonecutter::service {

// Which of the caller's progresses a request with a game and a mode means.
ProgressKey progress_key(const Games& games, const Caller& caller, const auto& request) {
  return {caller.player, games.named_in(request),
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
