#include "telemetry/call_report.h"

#include <algorithm>
#include <atomic>
#include <cctype>
#include <random>

#include <fmt/core.h>

#include "telemetry/log.h"

namespace stonecutter::telemetry {
namespace {

constexpr std::size_t kLongestRequestId = 64;

// An overloaded server must not spend itself on saying so.
bool is_first_this_second() {
  using namespace std::chrono;
  static std::atomic<seconds> last{};
  const auto now = floor<seconds>(steady_clock::now().time_since_epoch());
  return last.exchange(now) != now;
}

}  // namespace

std::string request_id_from(std::string_view offered) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '-' || letter == '_';
  };
  if (!offered.empty() && offered.size() <= kLongestRequestId &&
      std::ranges::all_of(offered, plain))
    return std::string(offered);
  thread_local std::mt19937_64 numbers = [] {
    std::random_device entropy;
    return std::mt19937_64(std::uniform_int_distribution<std::uint64_t>()(entropy));
  }();
  // Fifteen digits fit in a string without an allocation.
  return fmt::format("{:015x}", numbers() >> 4);
}

CallReport::CallReport(Subject subject)
    : subject_(std::move(subject)),
      open_(subject_.streams ? Open::Kind::kStream : Open::Kind::kCall) {
  count_call(subject_.method, subject_.protocol);
}

CallReport::~CallReport() {
  const Seconds time = std::chrono::steady_clock::now() - start_;
  if (!subject_.streams) observe_call(subject_.method, time);
  Severity severity = Severity::kDebug;
  if (code_ == "unavailable" && is_first_this_second()) severity = Severity::kWarning;
  if (code_ == "internal") severity = Severity::kError;
  if (!is_logged(severity)) return;
  log(severity, "call",
      {{"request_id", subject_.request_id},
       {"method", subject_.method},
       {"protocol", subject_.protocol},
       {"code", code_},
       {"reason", reason_},
       {"milliseconds", fmt::format("{:.2f}", time.count() * 1'000)},
       {"player", player_ ? player_() : ""},
       {"address", subject_.address ? subject_.address() : ""},
       {"cause", cause_}});
}

void CallReport::fail(std::string code, std::string reason, std::string cause) {
  count_error(subject_.method, code, reason);
  code_ = std::move(code);
  reason_ = std::move(reason);
  cause_ = std::move(cause);
}

}  // namespace stonecutter::telemetry
