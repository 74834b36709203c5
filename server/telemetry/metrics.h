#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// The process's metrics. Any thread may call these, and none waits for more than a short lock.
// Every distinct label makes a series that is kept for good, so none may come from a client.
namespace stonecutter::telemetry {

using Seconds = std::chrono::duration<double>;

// One durable transaction, which carried `commits_in_group` of the service's commits.
void observe_commit(Seconds time, std::size_t commits_in_group);
void count_store_failure();
void set_queue_depth(std::string_view queue, std::int64_t depth);

void count_move(std::string_view game, std::string_view mode, std::string_view verdict);
// How long ago the first move that the learner has not seen was made.
void set_learner_lag(Seconds lag);

// `use` is "catalogue" or "reserved".
void set_stock(std::string_view game, std::string_view use, int band_lowest, int levels);
// `state` is "started", "finished" or "canceled".
void count_race(std::string_view game, std::string_view state);
void set_race_watchers(std::int64_t watchers);
// With a count of 0, these three only make the series, so that an alert sees the first increase.
void count_flag(std::string_view game, std::string_view cause, int count = 1);
void count_reserve_shortage(std::string_view game, int count = 1);
void count_program_failure(std::string_view game, std::string_view cause, int count = 1);
void count_program_start(std::string_view game);

// `method` is such as "PlayService/SubmitMove".
void count_call(std::string_view method, std::string_view protocol);
void count_error(std::string_view method, std::string_view code, std::string_view reason);
void observe_call(std::string_view method, Seconds time);

// `outcome` is "accepted" or "refused".
void count_connection(std::string_view listener, std::string_view outcome);
void set_connection_limit(int connections);
void set_ready(bool ready);
void count_clock_step();
void set_certificate_expiry(std::chrono::sys_seconds time);
void count_certificate_failure();
void set_identity_keys_failing(bool failing);

// Counts one of something for as long as it lives.
class Open {
 public:
  enum class Kind : std::uint8_t { kCall, kStream, kHttpConnection };

  explicit Open(Kind kind);
  ~Open();
  Open(const Open&) = delete;
  Open& operator=(const Open&) = delete;

 private:
  Kind kind_;
};

// In Prometheus's text format. A family is declared there even before its first sample.
std::string metrics_text();

}  // namespace stonecutter::telemetry
