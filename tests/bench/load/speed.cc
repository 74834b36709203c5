// This build's speed, against bare servers and at two sizes. See docs/performance.md.
#include <sstream>

#include "bench/load/trials.h"

namespace stonecutter::bench {
namespace {

constexpr int kRounds = 5;

void print_share(std::string_view work, double rate, std::string_view baseline, double base_rate,
                 int aim) {
  const double share = 100 * rate / base_rate;
  print_row(work, fmt::format("{:.0f}/s", rate), fmt::format("{}: {:.0f}/s", baseline, base_rate),
            fmt::format("{:.0f}%", share), fmt::format("{}%", aim), share >= aim);
}

// With the headers of a move.
Task<bool> empty_call(Load::Callers& callers, std::size_t i) {
  static const std::string token(111, 't');
  if ((co_await callers[i].exchange({"Bare/Nothing", token, {}})).status != 200)
    throw std::runtime_error("a bare server refused a call");
  co_return true;
}

void measure_latency(Rig& rig, std::string_view name, Protocol protocol, double rate) {
  const double milliseconds = medians(kRounds, {moving_at_rate(rig, protocol, rate)}).front();
  print_row(fmt::format("p99 of a move at {:.0f}/s, {}, while levels are made", rate, name),
            fmt::format("{:.1f} ms", milliseconds), "", "", "20 ms", milliseconds < 20);
}

}  // namespace

void measure_serving() {
  print_sync_time();
  const test::Process bare({test::built("bench_bare")});
  std::string bare_http;
  std::string bare_grpc;
  std::istringstream(bare.read_line()) >> bare_http >> bare_grpc;
  Rig rig({.players = kPlayers});
  rig.play(kHistory);

  const auto calling_bare = [&](const std::string& url, Protocol protocol) {
    return [&, protocol] {
      return rig.flat_out(rig.connect(url, protocol, kConnections), empty_call, kTrial);
    };
  };
  rig.wait_for_learner();
  enum : std::uint8_t { kBeastBesideReads, kTop, kAround };
  const std::vector<double> reads =
      medians(kRounds, {calling_bare(bare_http, Protocol::kJson), reading_boards(rig, false),
                        reading_boards(rig, true)});
  enum : std::uint8_t { kBeast, kJson, kBinary, kBareGrpc, kGrpc };
  const std::vector<double> rates =
      medians(kRounds, {calling_bare(bare_http, Protocol::kJson), moving(rig, Protocol::kJson),
                        moving(rig, Protocol::kBinary), calling_bare(bare_grpc, Protocol::kGrpc),
                        moving(rig, Protocol::kGrpc)});
  print_share("durable moves, HTTP and JSON", rates[kJson], "bare Beast", rates[kBeast], 15);
  print_share("durable moves, HTTP and binary", rates[kBinary], "bare Beast", rates[kBeast], 20);
  print_share("durable moves, gRPC", rates[kGrpc], "bare gRPC", rates[kBareGrpc], 40);
  print_share("top ten, JSON", reads[kTop], "bare Beast", reads[kBeastBesideReads], 30);
  print_share("ten around a player, JSON", reads[kAround], "bare Beast", reads[kBeastBesideReads],
              30);

  // A new one, since the learner is by now minutes behind.
  Rig steady({.players = kPlayers});
  steady.play(kHistory);
  start_generator(steady);
  measure_latency(steady, "JSON", Protocol::kJson, rates[kJson] / 2);
  measure_latency(steady, "gRPC", Protocol::kGrpc, rates[kGrpc] / 2);
}

void measure_growth() {
  Rig usual({.players = kPlayers});
  usual.play(kHistory);
  const Trial on_usual = moving(usual, Protocol::kJson);
  Rig large(ten_times({.players = kPlayers}));
  large.play(kHistory);
  const auto [rate, usual_rate, ratio] =
      side_by_side(kRounds, moving(large, Protocol::kJson), on_usual);
  print_row("moves with ten times the players, history and levels", fmt::format("{:.0f}/s", rate),
            fmt::format("the usual size: {:.0f}/s", usual_rate),
            fmt::format("{:.0f}%", 100 * ratio), "85%", ratio >= 0.85);
  const double each = (large.resident_bytes() - usual.resident_bytes()) /
                      static_cast<double>(large.players().size() - usual.players().size());
  print_row("memory for each further active player", fmt::format("{:.1f} KB", each / 1e3),
            fmt::format("{:.0f} MB against {:.0f} MB", large.resident_bytes() / 1e6,
                        usual.resident_bytes() / 1e6),
            "", "4 KB", each < 4'000);
}

}  // namespace stonecutter::bench
