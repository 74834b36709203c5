#include "service/judging/failure_guard.h"

#include <algorithm>

#include <fmt/format.h>

#include "service/limits.h"
#include "service/support/refusal.h"

namespace stonecutter::service {
namespace {

constexpr Time::duration kPlayersAllowance = kPlayerFailureTime * (kMostFailuresByPlayer - 1);
constexpr Time::duration kAddressesAllowance = kAddressFailureTime * (kMostFailuresByAddress - 1);
// One failure from an address may be an accident.
constexpr Time::duration kAddressesBenefitOfDoubt = 2 * kAddressFailureTime;
constexpr Time::duration kLongestDebt = 3 * std::max(kPlayersAllowance, kAddressesAllowance);

std::string player_key(const FailureGuard::Sender& sender) {
  return fmt::format("{} player {}", static_cast<int>(sender.game), sender.caller.player);
}

std::string address_key(const FailureGuard::Sender& sender) {
  return fmt::format("{} address {}", static_cast<int>(sender.game), sender.caller.address());
}

void refuse_past(Time::duration allowance, Time::duration debt, const char* whose) {
  if (debt <= allowance) return;
  throw Refusal(Reason::kRateLimited,
                fmt::format("too many of {} tries made the game fail; wait and try again", whose),
                debt - allowance);
}

}  // namespace

FailureGuard::FailureGuard(const Clock& clock)
    : clock_(&clock), forgiven_at_(kRateKeysRemembered) {}

bool FailureGuard::admit(const Sender& sender) {
  const Time now = Time(clock_->elapsed());
  if (now >= all_forgiven_at_.load()) return false;
  const Time::duration own = debt_of(player_key(sender), now);
  const Time::duration shared = debt_of(address_key(sender), now);
  const bool trusted = sender.established && own.count() == 0;
  refuse_past(kPlayersAllowance, own, "your");
  refuse_past(kAddressesAllowance * (trusted ? 2 : 1), shared, "this address's");
  return own.count() > 0 || (!trusted && shared > kAddressesBenefitOfDoubt);
}

void FailureGuard::count_failure(const Sender& sender) {
  const Time now = Time(clock_->elapsed());
  if (sender.caller.player != kNoId) add_debt(player_key(sender), kPlayerFailureTime, now);
  add_debt(address_key(sender), kAddressFailureTime, now);
  all_forgiven_at_ = now + kLongestDebt;
}

Time::duration FailureGuard::debt_of(const std::string& key, Time now) {
  return std::clamp(forgiven_at_.get(key).value_or(now) - now, Time::duration(0), kLongestDebt);
}

void FailureGuard::add_debt(const std::string& key, Time::duration more, Time now) {
  forgiven_at_.update(
      key, [&](Time& time) { time = std::min(std::max(time, now) + more, now + kLongestDebt); });
}

}  // namespace stonecutter::service
