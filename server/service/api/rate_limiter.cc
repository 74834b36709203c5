#include "service/api/rate_limiter.h"

#include <algorithm>

#include <fmt/core.h>

#include "service/limits.h"
#include "service/support/refusal.h"

namespace stonecutter::service {

RateLimiter::RateLimiter(const Clock& clock, Rate rate, std::string what)
    : clock_(&clock), rate_(rate), what_(std::move(what)), full_at_(kRateKeysRemembered) {}

void RateLimiter::spend(const std::string& key) {
  if (rate_.per_second == 0) return;
  const Moment now = clock_->now();
  const auto cost = Moment::duration(std::chrono::seconds(1)) / rate_.per_second;
  const Moment deepest = now + (cost * rate_.burst);
  const auto overdraft = full_at_.update(key, [&](Moment& full_at) {
    // The upper bound matters only when the clock has been set back.
    full_at = std::clamp(full_at, now, deepest);
    const auto over = full_at + cost - deepest;
    if (over.count() <= 0) full_at += cost;
    return over;
  });
  if (overdraft.count() <= 0) return;
  throw Refusal(Reason::kRateLimited,
                fmt::format("more than {} {} a second, after a burst of {}; wait and try again",
                            rate_.per_second, what_, rate_.burst),
                std::chrono::ceil<std::chrono::milliseconds>(overdraft));
}

}  // namespace stonecutter::service
