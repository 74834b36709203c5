// See docs/game-protocol.md.
#include "support/programs.h"

#include <future>

#include <fmt/format.h>

#include "bench/load/rig.h"
#include "support/messages.h"

namespace stonecutter::bench {
namespace {

constexpr int kProgramRounds = 9;

double compare_moves(Rig& gridlock, Rig& birds, std::string_view name, Protocol protocol) {
  double own = 0;
  double base = 0;
  const auto rate = [&](Rig& rig) {
    return rig.flat_out(rig.callers(protocol), rig.moves(), kTrial);
  };
  const std::vector<double> middle =
      medians(kProgramRounds, {[&] { return own = rate(gridlock); },
                               [&] { return base = rate(birds); }, [&] { return own / base; }});
  print_row(fmt::format("durable moves of gridlock, {}", name), fmt::format("{:.0f}/s", middle[0]),
            fmt::format("birds: {:.0f}/s", middle[1]), fmt::format("{:.0f}%", 100 * middle[2]),
            "60%", middle[2] >= 0.6);
  return middle[1];
}

// A new player each time, since one who is refused would no longer make the program hang.
void hang_until(const std::string& url, const char* trick, Stopwatch::time_point end) {
  Client client = test::ok(Client::connect(url, {.max_attempts = 1}));
  test::ok(client.sign_in(new_device_secret()));
  while (Stopwatch::now() < end) {
    const auto reply = client.submit_move("sums", 1, custom_move(trick));
    if (reply || reply.error().reason != "GAME_FAILED")
      throw std::runtime_error("a try that hangs got " + test::refusal(reply));
  }
}

void compare_latency(Rig& birds, double rate, const char* trick, const char* how) {
  const test::TempFolder folder;
  birds.restart(
      {"--generator", "off", "--log-level", "off", "--game-program", test::sums_program(folder)});
  const std::string token = birds.data_file("admin.token");
  test::stonecutter(
      {"catalogue", "import", "-", "--server", birds.server().http, "--admin-token-file", token},
      R"({"custom": {"gameName": "sums", "text": "12"}})");
  birds.play(1);

  Load::Callers callers = birds.callers(Protocol::kJson);
  const auto p99 = [&] {
    Latencies served;
    if (birds.at_rate(callers, birds.moves(), rate, kTrial, served) > 0)
      throw std::runtime_error("a move was refused");
    return served.percentile(0.99);
  };
  const std::vector<double> middle =
      medians(kProgramRounds, {p99, [&] {
                                 auto attack =
                                     std::async(std::launch::async, hang_until, birds.server().http,
                                                trick, after(Stopwatch::now(), kTrial));
                                 const double milliseconds = p99();
                                 attack.get();
                                 return milliseconds;
                               }});
  print_row(fmt::format(
                "p99 of birds at {:.0f}/s, while another game's program {} on a player's every try",
                rate, how),
            fmt::format("{:.1f} ms", middle[1]), fmt::format("quiet: {:.1f} ms", middle[0]),
            fmt::format("{:.2f} times", middle[1] / middle[0]), "2 times",
            middle[1] <= 2 * middle[0]);
}

}  // namespace

void measure_programs() {
  Rig birds({.players = kPlayers, .games = {v1::GAME_BIRDS}});
  birds.play(kHistory);
  double rate = 0;
  {
    Rig gridlock({.players = kPlayers, .games = {v1::GAME_CUSTOM}});
    gridlock.play(kHistory);
    rate = compare_moves(gridlock, birds, "HTTP and JSON", Protocol::kJson);
    compare_moves(gridlock, birds, "gRPC", Protocol::kGrpc);
  }
  compare_latency(birds, rate / 4, "hang", "blocks");
  compare_latency(birds, rate / 4, "spin", "spins");
}

}  // namespace stonecutter::bench
