#include "service/identity/provider_keys.h"

#include <algorithm>

#include "service/support/refusal.h"
#include "telemetry/log.h"
#include "telemetry/metrics.h"

namespace stonecutter::service {

constexpr std::chrono::seconds kFirstRetryOfKeys{2};
constexpr std::chrono::seconds kSlowestRetryOfKeys{60};

ProviderKeys::ProviderKeys(KeySource source, const Clock& clock)
    : source_(std::move(source)), clock_(&clock) {}

ProviderKeys::Keys ProviderKeys::current() const {
  const std::scoped_lock lock(mutex_);
  return keys_;
}

Task<ProviderKeys::Keys> ProviderKeys::newer_than(Keys known) {
  const auto turn = co_await one_read_at_a_time_.lock();
  if (current() != known) co_return current();
  if (clock_->elapsed() >= due_) {
    co_await read();
  } else if (clock_->elapsed() >= end_of_rest_) {
    co_await read();
    end_of_rest_ = clock_->elapsed() + source_.rest;
  }
  co_return current();
}

Task<bool> ProviderKeys::read_if_due() {
  const auto turn = co_await one_read_at_a_time_.lock();
  if (clock_->elapsed() >= due_) co_await read();
  co_return false;
}

void ProviderKeys::stop() {
  stop_.request_stop();
  reader_.abandon();
}

Task<> ProviderKeys::read() {
  try {
    note_success(co_await reader_.run(
        [read = source_.read, stop = stop_.get_token()] { return read(stop); }));
  } catch (const std::exception& error) {
    if (stop_.stop_requested()) throw shutting_down();
    note_failure(error.what());
  }
  telemetry::set_identity_keys_failing(!failure_.empty());
}

void ProviderKeys::note_success(const KeySource::Copy& copy) {
  const bool changed = !current() || copy.jwks != jwks_;
  if (changed) {
    auto keys = evidence::KeySet::parse(copy.jwks);
    if (!keys) throw std::runtime_error(keys.error());
    jwks_ = copy.jwks;
    const std::scoped_lock lock(mutex_);
    keys_ = std::make_shared<const evidence::KeySet>(std::move(*keys));
  }
  if (changed || !failure_.empty()) telemetry::log_info("read the identity provider's keys");
  failure_.clear();
  retry_delay_ = {};
  due_ = clock_->elapsed() + copy.fresh_for;
}

void ProviderKeys::note_failure(const std::string& cause) {
  // A cause may say how long it took, so it is logged again only now and then.
  if (failure_.empty() || (cause != failure_ && retry_delay_ == kSlowestRetryOfKeys)) {
    telemetry::log(telemetry::Severity::kWarning,
                   current() ? "cannot read the identity provider's keys; the last ones stay in use"
                             : "cannot read the identity provider's keys; no identity can sign in",
                   {{"cause", cause}});
  }
  failure_ = cause;
  retry_delay_ = std::clamp<Elapsed>(2 * retry_delay_, kFirstRetryOfKeys, kSlowestRetryOfKeys);
  due_ = clock_->elapsed() + retry_delay_;
}

}  // namespace stonecutter::service
