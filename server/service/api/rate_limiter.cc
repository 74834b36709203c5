#include "service/api/rate_limiter.h"

#include <algorithm>

#include <fmt/core.h>

#include "service/limits.h"
#include "service/support/refusal.h"

namespace stonecutter::service {

RateLimiter::RateLimiter(const Clock& clock, Rate rate, std::string what)
    : clock_(&clock), rate_(rate), what_(std::move(what)), full_at_(kRateKeysRemembered) {}

auto RateLimiter::draw(const std::string& key, int count, bool even_so) -> Moment {
  if (rate_.per_second == 0) return {};
  const Moment now = clock_->elapsed();
  const Moment cost = Moment(std::chrono::seconds(1)) / rate_.per_second;
  return full_at_.update(key, [&](Moment& full_at) {
    full_at = std::max(full_at, now);
    const Moment over = full_at + (cost * count) - (now + (cost * rate_.burst));
    if (over.count() <= 0 || even_so) full_at += cost * count;
    return std::max(over, Moment());
  });
}

std::chrono::microseconds RateLimiter::queue(const std::string& key, int count) {
  return draw(key, count, true);
}

void RateLimiter::spend(const std::string& key) {
  const Moment overdraft = draw(key, 1, false);
  if (overdraft.count() == 0) return;
  throw Refusal(Reason::kRateLimited,
                fmt::format("more than {} {} a second, after a burst of {}; wait and try again",
                            rate_.per_second, what_, rate_.burst),
                std::chrono::ceil<std::chrono::milliseconds>(overdraft));
}

}  // namespace stonecutter::service
