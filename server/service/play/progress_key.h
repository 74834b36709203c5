#pragma once

#include <string>

#include "service/api/authorizer.h"
#include "service/api/fields.h"
#include "service/views/handler_context.h"

namespace stonecutter::service {

// Throws a Refusal unless the game has a playlist of this name, and the mode fits.
Task<ModeId> playlist_named(const HandlerContext& context, GameNumber game, int mode,
                            const std::string& name);

// Which of the caller's progresses a request with a game, a mode and perhaps a playlist means.
Task<ProgressKey> progress_key(const HandlerContext& context, const Caller& caller,
                               const auto& request) {
  ProgressKey key{caller.player, context.games.named_in(request)};
  if (request.mode() != 0) key.mode.kind = static_cast<Mode>(request.mode());
  if (key.mode.kind == Mode::kPlaylist || !request.playlist().empty())
    key.mode = co_await playlist_named(context, key.game, request.mode(), request.playlist());
  co_return key;
}

struct ProgressKeyHash {
  // Players' ids are random already.
  std::size_t operator()(const ProgressKey& key) const {
    return static_cast<std::size_t>(key.player) ^ (static_cast<std::size_t>(key.game) << 16) ^
           static_cast<std::size_t>(key.mode.number());
  }
};

}  // namespace stonecutter::service
