#include "bench/neighbours/honest_players.h"

#include <limits>

namespace stonecutter::bench {

HonestPlayers::HonestPlayers(const Rig& rig) {
  // Apart from the numbers of the neighbour's guests.
  constexpr std::size_t kFirstNumber = 1'000'000;
  for (std::size_t i = 0; i < kCount; ++i) {
    const std::string address = fmt::format("127.0.1.{}", i + 1);
    callers_.push_back(
        std::move(load_.connect(rig.server().http, Protocol::kBinary, 1, address).front()));
    players_.emplace_back(rig.crib(), kFirstNumber + i,
                          i % 2 == 0 ? v1::GAME_BIRDS : v1::GAME_SHAPES, v1::MODE_ENDLESS);
  }
  load_.for_each(kCount, [&](std::size_t i) { return players_[i].sign_up(callers_[i]); });
  play(Seconds(0.5));
}

HonestFigures HonestPlayers::play(Seconds time) {
  Latencies served;
  const std::size_t refused = load_.at_rate(
      callers_, [&](Load::Callers&, std::size_t i) { return step(i); }, kCallsASecond, time,
      served);
  return {served.milliseconds.empty() ? std::numeric_limits<double>::infinity()
                                      : served.percentile(0.99),
          refused};
}

Task<bool> HonestPlayers::step(std::size_t index) {
  try {
    co_return co_await make_call(players_[index], callers_[index]);
  } catch (const Refused& refusal) {
    if (!refusal.is_for_load()) throw;
  } catch (const boost::system::system_error&) {
    callers_[index].close();
  }
  co_return false;
}

// Half are moves. Each other kind is a tenth, which is enough for it alone to spoil the p99.
Task<bool> HonestPlayers::make_call(Player& player, Caller& caller) {
  const std::string game = player.game() == v1::GAME_BIRDS ? "birds" : "shapes";
  const auto entries_of = [](const std::string& board) {
    return request_of("LeaderboardService/ListEntries", "",
                      fmt::format(R"({{"board": "{}", "pageSize": 10}})", board));
  };
  switch (random_.below(10)) {
    case 0:
      co_await player.sign_in(caller);
      break;
    case 1:
      co_await caller.served(request_of("PlayService/ListRuns", player.token(),
                                        fmt::format(R"({{"gameName": "{}"}})", game)));
      break;
    case 2:
      co_await caller.served(entries_of(game + ".all-time"));
      break;
    case 3:
      co_await caller.served(entries_of(game + ".weekly"));
      break;
    case 4:
      co_await caller.served(entries_of(kEmptyPastBoard));
      break;
    default:
      co_return co_await player.move(caller);
  }
  co_return true;
}

}  // namespace stonecutter::bench
