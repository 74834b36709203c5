#include <future>

#include "polling.h"
#include "support/process.h"
#include "support/test_server.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class BotRaces : public testing::Test {
 protected:
  BotRaces() {
    server.stock(v1::GAME_BIRDS, 12);
    server.stock(v1::GAME_SHAPES, 12);
  }

  std::future<Exit> start_bots(Protocol protocol, Words flags) {
    flags.insert(flags.begin(), {"bot", "--server", server.url(protocol), "--mode", "race"});
    return std::async(std::launch::async, [flags] { return stonecutter(flags); });
  }

  // Moves the clock past the countdown of the race that the client is in, once that has begun.
  v1::Race skip_countdown(Client& client) {
    Result<v1::GetRaceResponse> reply;
    wait_until([&] {
      reply = client.get_race({});
      return reply && reply->race().state() == v1::RACE_STATE_COUNTDOWN;
    });
    server.clock().advance(5s);
    return reply->race();
  }

  TestServer server;
};

TEST_F(BotRaces, BotsFindRatedRacesAndPrintTheirPlaces) {
  auto bots = start_bots(
      Protocol::kGrpc, {"--game", "shapes", "--players", "3", "--race-size", "3", "--races", "2"});
  std::vector<Client> as_bots;
  for (const char* number : {"1", "2", "3"}) {
    as_bots.push_back(server.visitor(Protocol::kHttp));
    ok(as_bots.back().sign_in(std::string("stonecutter-bot-1-") + number));
  }
  EXPECT_TRUE(skip_countdown(as_bots[0]).rated());
  // Their ratings are now far apart, so the second search has to widen.
  const auto look = parse<v1::FindRaceRequest>(R"({"game": "GAME_SHAPES", "existingOnly": true})");

  const auto is_searching = [&](Client& bot) {
    return ok(bot.find_race(look)).state() == v1::SEARCH_STATE_SEARCHING;
  };
  wait_until([&] { return std::ranges::all_of(as_bots, is_searching); });
  // In steps, since a searcher that has been silent for 15 s is passed over. None of them stops
  // between 20 s, when a smaller field will do, and 30 s, when each reaches the others.
  for (const auto step : {10s, 9s, 11s}) {
    if (std::ranges::all_of(as_bots, is_searching)) server.clock().advance(step);
  }
  EXPECT_EQ(skip_countdown(as_bots[0]).racers_size(), 3);
  const Exit exit = bots.get();
  EXPECT_EQ(exit.status, 0) << exit.err;
  EXPECT_THAT(lines_of(exit.out),
              testing::AllOf(testing::SizeIs(3), testing::Each(HasSubstr(R"("wins":10,)"))));
  for (const char* place : {R"("place":1)", R"("place":2)", R"("place":3)"})
    EXPECT_THAT(exit.out, HasSubstr(place));
}

TEST_F(BotRaces, ABotJoinsAPlayersRaceByItsCode) {
  Client host = server.player(Protocol::kHttp);
  const std::string code = ok(host.create_race(v1::GAME_BIRDS, 2)).code();
  EXPECT_THAT(start_bots(Protocol::kHttp, {"--game", "shapes", "--race-code", code}).get().err,
              HasSubstr("that race is of birds"));

  auto bot = start_bots(Protocol::kHttp, {"--game", "birds", "--race-code", code});
  skip_countdown(host);
  wait_until([&] { return ok(host.get_race({})).race().racers(0).levels_beaten() == 5; });
  server.clock().advance(5min);
  const Exit exit = bot.get();
  EXPECT_EQ(exit.status, 0) << exit.err;
  EXPECT_THAT(exit.out, testing::AllOf(HasSubstr(R"("wins":5,)"), HasSubstr(R"("place":1)")));
}

TEST_F(BotRaces, ABotWithNoOpponentSaysSo) {
  auto bot = start_bots(Protocol::kHttp, {"--game", "birds"});
  while (bot.wait_for(50ms) != std::future_status::ready) server.clock().advance(30s);
  const Exit exit = bot.get();
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.err, HasSubstr("no race took place"));
  EXPECT_EQ(stonecutter({"bot", "--game", "birds", "--race-code", "AAAAAA"}).status, 2);
}

}  // namespace
}  // namespace stonecutter::test
