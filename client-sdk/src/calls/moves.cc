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
          error.reason == "INVALID_FIELD");
}

bool same_progress(const v1::SubmitMoveRequest& move, const auto& other) {
  const auto mode = [](const auto& request) {
    return request.mode() == v1::MODE_UNSPECIFIED ? v1::MODE_ENDLESS : request.mode();
  };
  return move.game() == other.game() && move.game_name() == other.game_name() &&
         mode(move) == mode(other);
}

Result<v1::SubmitMoveResponse> send_letter(Context& context, const PendingMove& pending) {
  auto reply =
      context.call_as_player<v1::SubmitMoveResponse>("PlayService/SubmitMove", pending.request);
  if (is_judged(reply)) context.outbox.remove(pending);
  return reply;
}

}  // namespace

Result<std::vector<Delivery>> deliver_waiting(
    Context& context, const std::function<bool(const PendingMove&)>& wanted) {
  const auto login = context.authenticator.login(*context.account);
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
  Outbox::Claim claim = std::make_shared<char>();
  auto prepare = [request, weak = std::weak_ptr(claim)](Context& context) {
    context.authenticator.with_player(
        *context.account, [request, weak, outbox = &context.outbox](const std::string& player_id) {
          // If this fails, the job tries again and reports it.
          static_cast<void>(outbox->add(player_id, request, weak.lock()));
        });
  };
  auto job = [request, claim = std::move(claim)](
                 Context& context) mutable -> Result<v1::SubmitMoveResponse> {
    const Outbox::Claim held = std::move(claim);
    const auto pending =
        context.authenticator.login(*context.account).and_then([&](const Login& login) {
          return context.outbox.add(login.player_id, request, held);
        });
    if (!pending) return tl::unexpected(pending.error());
    const auto earlier = [&](const PendingMove& other) {
      return other.number < pending->number && same_progress(other.request, request);
    };
    return context.outbox.sync()
        .and_then([&] { return deliver_waiting(context, earlier); })
        .and_then([&](const auto&) { return send_letter(context, *pending); });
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
