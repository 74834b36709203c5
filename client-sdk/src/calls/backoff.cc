#include "backoff.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <random>

namespace stonecutter::sdk {

using std::chrono::milliseconds;

bool worth_retrying(const Error& error) {
  return error.code == v1::CODE_UNAVAILABLE || error.code == v1::CODE_DEADLINE_EXCEEDED ||
         error.retry_delay.count() > 0;
}

tl::unexpected<Error> canceled() {
  return tl::unexpected(Error{v1::CODE_CANCELED, "the call was canceled"});
}

bool pause_for(milliseconds time, const Options& options, const std::stop_token& stop) {
  if (options.pause) {
    options.pause(time);
  } else {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  }
  return !stop.stop_requested();
}

milliseconds Backoff::after(const Error& error) {
  constexpr milliseconds kLongestPause{2'000};
  // Jitter keeps clients that failed together from coming back together.
  std::random_device entropy;
  std::uniform_int_distribution<milliseconds::rep> spread(ceiling_.count() / 2, ceiling_.count());
  ceiling_ = std::min(2 * ceiling_, kLongestPause);
  return error.retry_delay + milliseconds(spread(entropy));
}

}  // namespace stonecutter::sdk
