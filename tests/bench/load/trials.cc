#include "bench/load/trials.h"

#include <fcntl.h>
#include <unistd.h>

#include "stonecutter/v1/admin_service.pb.h"
#include "stonecutter/v1/level_service.pb.h"
#include "support/wal.h"

namespace stonecutter::bench {
namespace {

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

Task<bool> check_miss(Caller& caller, const Request& request) {
  if ((co_await caller.call<v1::CheckMoveResponse>(request)).outcome().won())
    throw std::runtime_error("a miss was judged a win");
  co_return true;
}

int levels_in_stock(Rig& rig) {
  const auto stats =
      rig.run(rig.callers(Protocol::kBinary, 1)[0].call<v1::GetCatalogueStatsResponse>(
          "AdminService/GetCatalogueStats", rig.admin_token(), v1::GetCatalogueStatsRequest()));
  int levels = 0;
  for (const auto& game : stats.games()) levels += game.levels() + game.reserved();
  return levels;
}

}  // namespace

Trial moving(Rig& rig, Protocol protocol) {
  return rig.alone([&rig, protocol] {
    const auto laps = [&] { return test::laps_of_wal(rig.data_file("stonecutter.db")); };
    const std::int64_t before = laps();
    const double rate = rig.flat_out(rig.callers(protocol), rig.moves(), kLongTrial);
    if (laps() < before + 2)
      throw std::runtime_error("a trial of moves did not span two checkpoints");
    return rate;
  });
}

Trial reading_boards(Rig& rig, bool around_a_player) {
  const Load::Step step = [&players = rig.players(), around_a_player, random = levels::Random(1)](
                              Load::Callers& callers, std::size_t i) mutable {
    while (true) {
      const Player& player = players[random.below(players.size())];
      if (player.has_won()) return read_board(callers[i], player, around_a_player);
    }
  };
  return rig.alone(
      [&rig, step] { return rig.flat_out(rig.callers(Protocol::kJson), step, kTrial); });
}

Trial checking_moves(Rig& rig) {
  std::vector<Request> requests;
  for (const v1::Level& level : rig.crib().levels()) {
    v1::CheckMoveRequest request;
    *request.mutable_level() = level;
    *request.mutable_move() = rig.crib().answers_to(level.id())->miss.message;
    request.set_assist(true);
    requests.push_back({"LevelService/CheckMove", "", request.SerializeAsString()});
  }
  const Load::Step step = [requests, random = levels::Random(1)](Load::Callers& callers,
                                                                 std::size_t i) mutable {
    return check_miss(callers[i], requests[random.below(requests.size())]);
  };
  return rig.alone(
      [&rig, step] { return rig.flat_out(rig.callers(Protocol::kBinary), step, kTrial); });
}

// It fills only the races' reserve, since a player cannot win a level that is not in the crib.
void start_generator(Rig& rig) {
  rig.restart(
      {"--generator", "on", "--band-stock", "1", "--easy-stock", "1", "--race-stock", "10000"});
  rig.play(1);
  rig.wait_for_learner();
}

Trial moving_at_rate(Rig& rig, Protocol protocol, double rate) {
  return rig.alone([&rig, protocol, rate] {
    Load::Callers callers = rig.callers(protocol);
    const int before = levels_in_stock(rig);
    Latencies served;
    if (rig.at_rate(callers, rig.moves(), rate, kLongTrial, served) > 0)
      throw std::runtime_error("a move was refused at half the load");
    if (levels_in_stock(rig) == before) throw std::runtime_error("the generator was not running");
    return served.percentile(0.99);
  });
}

void print_sync_time() {
  constexpr int kSyncs = 2'000;
  const std::string page(4'096, 'p');
  const test::TempFolder folder;
  const int file = open(folder.write("page", page).c_str(), O_WRONLY | O_CLOEXEC);
  Latencies syncs;
  for (int i = 0; i < kSyncs; ++i) {
    const auto start = Stopwatch::now();
    if (pwrite(file, page.data(), page.size(), 0) < 0 || fdatasync(file) != 0)
      throw std::runtime_error("the disk's sync could not be timed");
    syncs.add_since(start);
  }
  close(file);
  print_row("the disk writes 4 KiB and syncs it",
            fmt::format("{:.2f} ms; p99 {:.2f} ms", syncs.percentile(0.5), syncs.percentile(0.99)),
            "", "", "", true);
}

}  // namespace stonecutter::bench
