#include "moves.h"

#include <utility>

#include "backoff.h"

namespace stonecutter::sdk {
namespace {

// Whether the server has had its say on the move itself. An error with no reason is a proxy's or
// our own.
bool is_judged(const Result<v1::SubmitMoveResponse>& reply) {
  if (reply) return true;
  const Error& error = reply.error();
  return !error.reason.empty() && error.reason != "UNKNOWN_DEVICE" && !worth_retrying(error) &&
         error.code != v1::CODE_UNAUTHENTICATED && error.code != v1::CODE_INTERNAL;
}

bool same_progress(const v1::SubmitMoveRequest& move, const auto& other) {
  const auto mode = [](const auto& request) {
    return request.mode() == v1::MODE_UNSPECIFIED ? v1::MODE_ENDLESS : request.mode();
  };
  return move.game() == other.game() && mode(move) == mode(other);
}

Result<v1::SubmitMoveResponse> send_letter(Context& context, Login& login, const Letter& letter) {
  auto reply = context.session.call_as<v1::SubmitMoveResponse>(login, "PlayService/SubmitMove",
                                                               letter.request, context.cutoff);
  if (is_judged(reply)) context.outbox.remove(letter);
  return reply;
}

}  // namespace

Result<std::vector<Delivery>> deliver_waiting(Context& context, Login& login,
                                              const std::function<bool(const Letter&)>& wanted) {
  std::vector<Delivery> deliveries;
  for (const Letter& letter : context.outbox.unclaimed(login.player_id)) {
    if (!wanted(letter)) continue;
    auto reply = send_letter(context, login, letter);
    if (!is_judged(reply)) return tl::unexpected(reply.error());
    deliveries.push_back({letter.request, std::move(reply)});
  }
  return deliveries;
}

Job<v1::SubmitMoveResponse> submission(Session& session, Outbox& outbox,
                                       v1::SubmitMoveRequest request) {
  Outbox::Claim claim = std::make_shared<char>();
  auto early = outbox.add(session.login().player_id, request, claim);
  return [request = std::move(request), claim = std::move(claim),
          early = std::move(early)](Context& context) mutable -> Result<v1::SubmitMoveResponse> {
    const Outbox::Claim held = std::move(claim);
    Login login = context.session.login();
    // A sign-in that was ahead in the queue decides whose move it is.
    if (early && early->player_id != login.player_id) context.outbox.remove(*early);
    const auto letter = context.outbox.add(login.player_id, request, held);
    if (!letter) return tl::unexpected(letter.error());
    const auto earlier = [&](const Letter& other) {
      return other.number < letter->number && same_progress(other.request, request);
    };
    return context.outbox.sync()
        .and_then([&] { return deliver_waiting(context, login, earlier); })
        .and_then([&](const auto&) { return send_letter(context, login, *letter); });
  };
}

Result<v1::Progress> current_level(Context& context, const v1::GetCurrentLevelRequest& request) {
  Login login = context.session.login();
  const auto same = [&](const Letter& letter) { return same_progress(letter.request, request); };
  return deliver_waiting(context, login, same)
      .and_then([&](const auto&) {
        return context.session.call_as<v1::GetCurrentLevelResponse>(
            login, "PlayService/GetCurrentLevel", request, context.cutoff);
      })
      .map([](const auto& response) { return response.progress(); });
}

}  // namespace stonecutter::sdk
