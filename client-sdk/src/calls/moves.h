#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "context.h"
#include "stonecutter/player_api.h"

// Getting moves to the server, by way of the outbox.
namespace stonecutter::sdk {

// Sends the player's moves that no call is seeing to and that `wanted` picks, oldest first.
Result<std::vector<Delivery>> deliver_waiting(
    Context& context, const std::function<bool(const PendingMove&)>& wanted);

struct Submission {
  Job<v1::SubmitMoveResponse> job;
  // Puts the move into the outbox as soon as its owner is known, since the job may have to wait.
  CallOptions call_options;
};

Submission submission(const v1::SubmitMoveRequest& request);

Result<v1::Progress> current_level(Context& context, const v1::GetCurrentLevelRequest& request);

}  // namespace stonecutter::sdk
