#include "games/program/host/probe.h"

#include <future>

namespace stonecutter::program {
namespace {

constexpr std::chrono::seconds kGrace{2};

enum class Heard : std::uint8_t { kNothing, kReply, kEnd };

Heard listen_until(Connection& connection, Instant deadline) {
  bool replied = false;
  const auto on_reply = [&](std::int64_t, const Reply&) {
    replied = true;
    return std::nullopt;
  };
  for (Instant now; !replied && (now = Instant::clock::now()) < deadline;) {
    auto descriptors = connection.descriptors(now);
    poll_until(descriptors, deadline);
    if (connection.exchange(descriptors, now, on_reply)) return Heard::kEnd;
  }
  return replied ? Heard::kReply : Heard::kNothing;
}

}  // namespace

PipeManners probe_pipes(const Launch& launch, std::string_view method, std::string_view params,
                        std::chrono::milliseconds patience) {
  const auto probe = [&] {
    block_signals();
    PipeManners manners;
    const Instant start = Instant::clock::now();
    Connection closed(launch);
    closed.add_request(1, method, params);
    closed.flush();
    closed.close_input();
    manners.answers = listen_until(closed, start + patience) == Heard::kReply;
    if (!manners.answers) return manners;
    const Instant answered = Instant::clock::now();
    manners.ends_with_its_input = listen_until(closed, answered + kGrace) == Heard::kEnd;

    Connection open(launch);
    open.add_request(1, method, params);
    const Instant deadline = Instant::clock::now() + (2 * (answered - start)) + kGrace;
    manners.answers_at_once = listen_until(open, deadline) == Heard::kReply;
    return manners;
  };
  // On a thread of its own, for the sake of the signals.
  return std::async(std::launch::async, probe).get();
}

}  // namespace stonecutter::program
