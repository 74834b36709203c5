#include "moves.h"

#include <string>
#include <utility>

#include "backoff.h"

namespace stonecutter::sdk {
namespace {

// Whether the server has had its say on the move itself, and not on the request that carried it or
// on its sender. An error with no reason is a proxy's or our own.
bool is_judged(const Result<v1::SubmitMoveResponse>& reply) {
  if (reply) return true;
  const Error& error = reply.error();
  return !error.reason.empty() && !worth_retrying(error) &&
         (error.code == v1::CODE_ABORTED || error.code == v1::CODE_FAILED_PRECONDITION ||
          error.reason == "INVALID_FIELD" ||
          (error.reason == "NOT_FOUND" && error.field == "playlist"));
}

bool same_progress(const v1::SubmitMoveRequest& move, const auto& other) {
  const auto mode = [](const auto& request) {
    return request.mode() == v1::MODE_UNSPECIFIED ? v1::MODE_ENDLESS : request.mode();
  };
  return move.game() == other.game() && move.game_name() == other.game_name() &&
         mode(move) == mode(other) && move.playlist() == other.playlist();
}

Result<v1::SubmitMoveResponse> send_letter(Context& context, const PendingMove& pending) {
  auto reply =
      context.call_as_player<v1::SubmitMoveResponse>("PlayService/SubmitMove", pending.request);
  if (is_judged(reply)) context.outbox.remove(pending);
  return reply;
}

// Puts the move on the disk, before anything waits for the network.
Result<PendingMove> keep(Context& context, const v1::SubmitMoveRequest& request,
                         const std::shared_ptr<std::string>& filed_under) {
  std::string owner = context.authenticator.owner(*context.account);
  if (owner.empty()) {
    const auto login = context.authenticator.login(*context.account);
    if (!login) return tl::unexpected(login.error());
  } else if (!filed_under->empty()) {
    owner = *filed_under;
  }
  return context.outbox.add(owner, request, filed_under).and_then([&](PendingMove pending) {
    return context.outbox.sync().map([&] { return std::move(pending); });
  });
}

Result<v1::SubmitMoveResponse> send_in_order(Context& context, const PendingMove& pending) {
  const auto login = context.authenticator.finish_sign_in(*context.account, context.cutoff);
  if (!login) return tl::unexpected(login.error());
  if (pending.number != 0 && !login->token.empty() &&
      context.outbox.resolve(pending.owner) != login->player_id) {
    return tl::unexpected(
        Error{v1::CODE_UNAUTHENTICATED,
              "the move was made as an earlier player of this secret or identity, "
              "and is not sent as this one"});
  }
  const auto earlier = [&](const PendingMove& other) {
    return other.number < pending.number && same_progress(other.request, pending.request);
  };
  return deliver_waiting(context, earlier).and_then([&](const auto&) {
    return send_letter(context, pending);
  });
}

}  // namespace

Result<std::vector<Delivery>> deliver_waiting(
    Context& context, const std::function<bool(const PendingMove&)>& wanted) {
  const auto login = context.authenticator.finish_sign_in(*context.account, context.cutoff);
  if (!login) return tl::unexpected(login.error());
  std::vector<Delivery> deliveries;
  for (const PendingMove& pending : context.outbox.unclaimed(login->player_id)) {
    if (!wanted(pending)) continue;
    auto reply = send_letter(context, pending);
    if (!is_judged(reply)) return tl::unexpected(reply.error());
    deliveries.push_back({pending.request, std::move(reply)});
  }
  return deliveries;
}

Submission submission(const v1::SubmitMoveRequest& request) {
  // It holds the owner under whom the move was filed ahead of the job, if it was.
  auto claim = std::make_shared<std::string>();
  auto prepare = [request, weak = std::weak_ptr(claim)](Context& context) {
    context.authenticator.with_owner(
        *context.account, [request, weak, outbox = &context.outbox](const std::string& owner) {
          const auto held = weak.lock();
          // If this fails, the job tries again and reports it.
          const auto pending = outbox->add(owner, request, held);
          if (held && pending) *held = pending->owner;
        });
  };
  auto job = [request, claim = std::move(claim)](Context& context) mutable {
    const auto held = std::move(claim);
    return keep(context, request, held).and_then([&](const PendingMove& pending) {
      return send_in_order(context, pending);
    });
  };
  return {std::move(job), {.prepare = std::move(prepare)}};
}

Result<v1::Progress> current_level(Context& context, const v1::GetCurrentLevelRequest& request) {
  const auto same = [&](const PendingMove& pending) {
    return same_progress(pending.request, request);
  };
  return deliver_waiting(context, same)
      .and_then([&](const auto&) {
        return context.call_as_player<v1::GetCurrentLevelResponse>("PlayService/GetCurrentLevel",
                                                                   request);
      })
      .map([](const auto& response) { return response.progress(); });
}

}  // namespace stonecutter::sdk
