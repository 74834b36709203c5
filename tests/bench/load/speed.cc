// See docs/performance.md.
#include <sstream>

#include "bench/load/rig.h"
#include "stonecutter/v1/admin_service.pb.h"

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

Task<bool> read_board(Caller& caller, const Player& player, bool around) {
  const std::string id = fmt::format(R"("{}")", around ? player.id() : "");
  const Reply reply = co_await caller.exchange(
      {"LeaderboardService/ListEntries", "",
       fmt::format(R"({{"board":"{}.all-time","pageSize":10,"aroundPlayerId":{}}})",
                   player.game() == v1::GAME_BIRDS ? "birds" : "shapes", id)});
  const auto has = [&](std::string_view text) {
    return reply.message.find(text) != std::string_view::npos;
  };
  if (reply.status != 200 || !has(around ? id : R"("rank":10,)") || !has("Simulated"))
    throw std::runtime_error("a board was read as " + std::string(reply.message));
  co_return true;
}

Load::Step board_reads(Rig& rig, bool around) {
  return [&players = rig.players(), around, random = levels::Random(1)](Load::Callers& callers,
                                                                        std::size_t i) mutable {
    while (true) {
      const Player& player = players[random.below(players.size())];
      if (player.has_won()) return read_board(callers[i], player, around);
    }
  };
}

int levels_in_stock(Rig& rig) {
  const std::string token = test::lines_of(test::contents_of(rig.data_file("admin.token"))).at(0);
  Load::Callers callers = rig.callers(Protocol::kBinary, 1);
  int levels = 0;
  // NOLINTNEXTLINE(cppcoreguidelines-avoid-capturing-lambda-coroutines): it ends within `for_each`
  rig.for_each(1, [&](std::size_t) -> Task<> {
    const auto stats = co_await callers[0].call<v1::GetCatalogueStatsResponse>(
        "AdminService/GetCatalogueStats", token, v1::GetCatalogueStatsRequest());
    for (const auto& game : stats.games()) levels += game.levels() + game.reserved();
  });
  return levels;
}

void measure_latency(Rig& rig, std::string_view name, Protocol protocol, double rate) {
  Load::Callers callers = rig.callers(protocol);
  const int before = levels_in_stock(rig);

  const Trial p99 = [&] {
    Latencies served;
    if (rig.at_rate(callers, rig.moves(), rate, kTrial, served) > 0)
      throw std::runtime_error("a move was refused at half the load");
    return served.percentile(0.99);
  };
  const double milliseconds = medians(kRounds, {p99}).front();
  const int made = levels_in_stock(rig) - before;
  if (made == 0) throw std::runtime_error("the generator was not running");
  print_row(
      fmt::format("p99 of a move at {:.0f}/s, {}, while {} levels were made", rate, name, made),
      fmt::format("{:.1f} ms", milliseconds), "", "", "20 ms", milliseconds < 20);
}

Trial moving(Rig& rig, Protocol protocol) {
  return [&rig, protocol] { return rig.flat_out(rig.callers(protocol), rig.moves(), kTrial); };
}

}  // namespace

void measure_serving() {
  const test::Process bare({test::built("bench_bare")});
  std::string bare_http;
  std::string bare_grpc;
  std::istringstream(bare.read_line()) >> bare_http >> bare_grpc;
  Rig rig({.players = kPlayers});
  rig.play(kHistory);

  const auto calling = [&](const std::string& url, Protocol protocol, const Load::Step& step) {
    return [&, protocol, step] {
      return rig.flat_out(rig.connect(url, protocol, kConnections), step, kTrial);
    };
  };
  enum : std::uint8_t { kBeast, kJson, kBinary, kBareGrpc, kGrpc, kTop, kAround };
  const std::vector<double> rates = medians(
      kRounds, {calling(bare_http, Protocol::kJson, empty_call), moving(rig, Protocol::kJson),
                moving(rig, Protocol::kBinary), calling(bare_grpc, Protocol::kGrpc, empty_call),
                moving(rig, Protocol::kGrpc),
                calling(rig.server().http, Protocol::kJson, board_reads(rig, false)),
                calling(rig.server().http, Protocol::kJson, board_reads(rig, true))});
  print_share("durable moves, HTTP and JSON", rates[kJson], "bare Beast", rates[kBeast], 15);
  print_share("durable moves, HTTP and binary", rates[kBinary], "bare Beast", rates[kBeast], 20);
  print_share("durable moves, gRPC", rates[kGrpc], "bare gRPC", rates[kBareGrpc], 40);
  print_share("top ten, JSON", rates[kTop], "bare Beast", rates[kBeast], 30);
  print_share("ten around a player, JSON", rates[kAround], "bare Beast", rates[kBeast], 30);

  // It fills only the races' reserve, since a player cannot win a level that is not in the crib.
  rig.restart(
      {"--generator", "on", "--band-stock", "1", "--easy-stock", "1", "--race-stock", "1000"});
  rig.play(1);
  measure_latency(rig, "JSON", Protocol::kJson, rates[kJson] / 2);
  measure_latency(rig, "gRPC", Protocol::kGrpc, rates[kGrpc] / 2);
}

void measure_against(const std::string& release) {
  constexpr int kCloseRounds = 21;
  Rig own({.players = kPlayers});
  Rig old({.players = kPlayers, .release = release});
  own.play(kHistory);
  old.play(kHistory);
  const auto compare = [&](std::string_view work, const std::function<Trial(Rig&)>& trial_on) {
    double own_rate = 0;
    double old_rate = 0;
    // The ratio is taken within each round, since the machine's speed drifts between them.
    const std::vector<double> middle =
        medians(kCloseRounds,
                {[&] { return own_rate = trial_on(own)(); },
                 [&] { return old_rate = trial_on(old)(); }, [&] { return own_rate / old_rate; }});
    print_row(work, fmt::format("{:.0f}/s", middle[0]),
              fmt::format("the release: {:.0f}/s", middle[1]),
              fmt::format("{:.0f}%", 100 * middle[2]), "", true);
  };
  compare("durable moves, HTTP and JSON", [](Rig& rig) { return moving(rig, Protocol::kJson); });
  compare("durable moves, gRPC", [](Rig& rig) { return moving(rig, Protocol::kGrpc); });
  compare("ten around a player, JSON", [](Rig& rig) -> Trial {
    return [&rig] {
      return rig.flat_out(rig.callers(Protocol::kJson), board_reads(rig, true), kTrial);
    };
  });
}

void measure_growth() {
  constexpr std::size_t kTimes = 10;
  Rig usual({.players = kPlayers});
  usual.play(kHistory);
  Rig large({.players = kTimes * kPlayers, .levels_per_game = kTimes * Setup().levels_per_game});
  large.play(kHistory);
  const std::vector<double> rates =
      medians(kRounds, {moving(usual, Protocol::kJson), moving(large, Protocol::kJson)});
  print_share("moves with ten times the players, history and levels", rates[1], "the usual size",
              rates[0], 80);
  const double each = (large.resident_bytes() - usual.resident_bytes()) / ((kTimes - 1) * kPlayers);
  print_row("memory for each further active player", fmt::format("{:.1f} KB", each / 1e3),
            fmt::format("{:.0f} MB against {:.0f} MB", large.resident_bytes() / 1e6,
                        usual.resident_bytes() / 1e6),
            "", "4 KB", each < 4'000);
}

}  // namespace stonecutter::bench
