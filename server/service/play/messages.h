#pragma once

#include <algorithm>
#include <limits>

#include "rules/run/turn.h"
#include "service/catalogue/catalogue.h"
#include "service/play/contest.h"
#include "service/views/handler_context.h"
#include "stonecutter/v1/play_service.pb.h"

// The store's records of play, as callers see them.
namespace stonecutter::service {

inline constexpr int kLastTurn = std::numeric_limits<int>::max();

// A turn from a page token, which may hold any positive number.
inline int to_turn(std::int64_t number) {
  return static_cast<int>(std::min<std::int64_t>(number, kLastTurn));
}

v1::Progress to_message(const ProgressRecord& progress, const PlayMode& mode,
                        const PlayableLevel& level, const Contest* contest, Time now);
// For a player with no run to show, in a playlist that is not open.
v1::Progress outside_of(const PlayMode& mode, int turn, Time now);
v1::Outcome to_message(const GameParts& game, const rules::Move& move,
                       const rules::PlayedTurn& played);

// Without a receipt.
v1::Run to_message(const RunRecord& run, const HandlerContext& context, Time now);
v1::PastMove to_message(const MoveRecord& move);

// For any message that has a `mode` and a `playlist`.
void set_mode(auto& message, const ModeTerms& mode) {
  message.set_mode(static_cast<v1::Mode>(mode.id.kind));
  if (mode.playlist) message.set_playlist(mode.playlist->record.name);
}

}  // namespace stonecutter::service
