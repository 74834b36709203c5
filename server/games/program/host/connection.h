#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include <nlohmann/json_fwd.hpp>
#include <poll.h>

#include "games/program/host/breakdown.h"
#include "games/program/host/child_process.h"
#include "games/program/host/standard_error.h"

namespace stonecutter::program {

// An answer to one request: a result, or else an error with code 1.
struct Reply {
  const nlohmann::json& result;
  std::optional<std::string> refusal;
};

// JSON-RPC with one process, a message a line. It never blocks: its owner polls.
class Connection {
 public:
  static constexpr std::size_t kDescriptors = 3;
  // It may end the exchange, by giving the reason.
  using OnReply = std::function<std::optional<Breakdown>(std::int64_t id, const Reply&)>;

  // Throws as ChildProcess does. The calling thread must have called `block_signals`.
  explicit Connection(const Launch& launch) : child_(launch) {}

  // `params` is JSON on one line. Nothing is written before `flush`.
  void add_request(std::int64_t id, std::string_view method, std::string_view params);
  void flush();
  void close_input() { child_.input = Descriptor(); }

  [[nodiscard]] std::array<pollfd, kDescriptors> descriptors(Instant now) const;
  // Takes those, as `poll` left them. After a breakdown the connection is of no more use.
  std::optional<Breakdown> exchange(std::span<const pollfd, kDescriptors> polled, Instant now,
                                    const OnReply& on_reply);

  StandardError& standard_error() { return standard_error_; }

 private:
  std::optional<Breakdown> read_output(Instant now, const OnReply& on_reply);
  void read_errors(Instant now);

  ChildProcess child_;
  StandardError standard_error_;
  std::string unsent_;
  std::string unfinished_line_;
  std::size_t bytes_since_reply_ = 0;
};

// For the calling thread: a write to a dead process must not end this one, and a stopping signal is
// another thread's.
void block_signals();

// Until `time`, or sooner if one of them is ready.
void poll_until(std::span<pollfd> descriptors, Instant time);

}  // namespace stonecutter::program
