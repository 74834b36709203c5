#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>

#include "telemetry/metrics.h"

namespace stonecutter::telemetry {

// The caller's own, if it is 1 to 64 letters, digits, hyphens and underscores, or else a new one.
std::string request_id_from(std::string_view offered);

// Counts and times one call, and logs it as it ends. It is never shown a token, a message or a
// refusal's text, so the log can hold no secret of the caller's.
class CallReport {
 public:
  // Asked only if the call is logged.
  using LazyText = std::function<std::string()>;

  // The texts must outlive the report.
  struct Subject {
    std::string_view method;
    std::string_view protocol;
    std::string_view request_id;
    bool streams = false;
    LazyText address;
  };

  explicit CallReport(Subject subject);
  ~CallReport();

  void set_player(LazyText player) { player_ = std::move(player); }
  // `cause` is given where the fault is the server's own.
  void fail(std::string code, std::string reason, std::string cause);

 private:
  Subject subject_;
  Open open_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  LazyText player_;
  std::string code_ = "ok";
  std::string reason_;
  std::string cause_;
};

}  // namespace stonecutter::telemetry
