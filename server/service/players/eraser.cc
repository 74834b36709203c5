#include "service/players/eraser.h"

#include "service/support/refusal.h"
#include "telemetry/log.h"

namespace stonecutter::service {

Task<> Eraser::erase(const Caller& caller, Id player, std::vector<Write> also) {
  // The commit fails if they are gone already, or have just linked an identity.
  for (int round = 0;; ++round) {
    if (round == kMostRounds) throw contended();
    std::vector<Write> writes{carry_overs_->on_leaving(player, co_await players_->devices(player)),
                              ErasePlayer{player}};
    writes.insert(writes.end(), also.begin(), also.end());
    if (co_await context_.feed.commit(std::move(writes), caller.source) ||
        (co_await players_->players({player})).empty())
      break;
  }
  try {
    // For most players this is all of it.
    co_await context_.feed.commit({EraseHistory{player}}, caller.source);
  } catch (const Refusal& refusal) {
    telemetry::log_debug(refusal.what());
  }
  log_has_traces_ = true;
}

Task<bool> Eraser::erase_more() {
  if (!store_->is_leader()) co_return false;
  const auto next = co_await players_->players_being_erased(last_, 1);
  const bool began_round = last_ != kNoId;
  last_ = next.empty() ? kNoId : next.front();
  if (next.empty()) co_return began_round;
  co_await context_.feed.commit({EraseHistory{last_}});
  log_has_traces_ = true;
  co_return true;
}

Task<bool> Eraser::forget_identities() {
  if (!store_->is_leader() || !co_await carry_overs_->forget_expired()) co_return false;
  log_has_traces_ = true;
  co_return true;
}

Task<bool> Eraser::wipe_log() {
  if (!log_has_traces_.exchange(false)) co_return false;
  try {
    if (!co_await store_->wipe_log()) log_has_traces_ = true;
  } catch (const Refusal&) {
    log_has_traces_ = true;
    throw;
  }
  co_return false;
}

}  // namespace stonecutter::service
