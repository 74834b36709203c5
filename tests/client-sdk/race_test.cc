#include <future>
#include <numeric>

#include "polling.h"
#include "support/proxy.h"
#include "support/test_server.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;

// An engine's HTTP client, which cannot stream.
class Unary final : public Transport {
 public:
  explicit Unary(const std::string& url) : real_(ok(open_transport(url))) {}
  Result<std::string> send(const Call& call) override { return real_->send(call); }

 private:
  std::unique_ptr<Transport> real_;
};

class SdkRace : public OverBothProtocols {
 protected:
  SdkRace() {
    server.stock(v1::GAME_BIRDS, 8);
    ok(host.sign_in(secret_of("host")));
    ok(rival.sign_in(secret_of("rival")));
  }

  Client connect() { return ok(Client::connect(proxy.url(), endless_patience(1'000))); }

  void watch(Client& client, const v1::WatchRaceRequest& request = {}) {
    client.async()
        .watch_race(request, [this](const v1::RaceEvent& event) { seen.push_back(event.number()); })
        .then(into(ending));
  }

  void start() {
    race = ok(host.create_race(v1::GAME_BIRDS, 2));
    ok(rival.join_race(race.code()));
    server.clock().advance(5s);
  }

  void play(Client& client, bool winning) {
    const v1::Progress progress = ok(client.get_current_level(v1::GAME_BIRDS, v1::MODE_RACE));
    const v1::Move move = winning ? server.win(progress.level()) : miss(v1::GAME_BIRDS);
    ok(client.submit_move(v1::GAME_BIRDS, progress.turn(), move, v1::MODE_RACE));
  }

  void finish_the_race() {
    for (int level = 0; level < 5; ++level) {
      play(host, true);
      play(rival, true);
    }
    server.clock().advance(5min);
  }

  v1::Race race_now() {
    v1::GetRaceRequest request;
    request.set_race_id(race.id());
    return ok(host.get_race(request)).race();
  }

  void expect_every_event_once(Client& watcher) {
    poll_until(watcher, [&] { return ending.has_value(); });
    EXPECT_EQ(refusal(*ending), "ok");
    EXPECT_EQ(race_now().state(), v1::RACE_STATE_FINISHED);
    std::vector<int> all(static_cast<std::size_t>(race_now().last_event()));
    std::iota(all.begin(), all.end(), 1);
    EXPECT_EQ(seen, all);
  }

  TestServer server;
  Proxy proxy{server.url(GetParam())};
  Client host = connect();
  Client rival = connect();
  v1::Race race;
  std::vector<int> seen;
  std::optional<Result<void>> ending;
};
RUN_OVER_BOTH_PROTOCOLS(SdkRace);

TEST_P(SdkRace, AWatchResumesAcrossCutsAndARestartWithNoGapOrRepeat) {
  start();
  watch(host);
  poll_until(host, [&] { return !seen.empty(); });
  proxy.set(Proxy::Mode::kFlaky);
  for (int round = 0; round < 20; ++round) {
    play(rival, false);
    proxy.cut();
    host.poll();
  }
  server.restart();
  proxy.point_at(server.url(GetParam()));
  finish_the_race();
  expect_every_event_once(host);
}

TEST_P(SdkRace, AWatchOutlastsItsTokenAndItsPlayersPartInTheRace) {
  start();
  watch(host);
  poll_until(host, [&] { return !seen.empty(); });
  proxy.set(Proxy::Mode::kRefuse);
  proxy.cut();
  Client direct = server.player(GetParam(), "host");
  ok(direct.leave_race());
  server.clock().advance(48h);
  proxy.set(Proxy::Mode::kPass);
  expect_every_event_once(host);
}

TEST_P(SdkRace, ATransportThatCannotStreamWatchesByPolling) {
  start();
  Client spectator(std::make_unique<Unary>(server.url(GetParam())));
  ok(spectator.sign_in(secret_of("spectator")));
  v1::WatchRaceRequest request;
  request.set_code(race.code());
  watch(spectator, request);
  poll_until(spectator, [&] { return !seen.empty(); });
  finish_the_race();
  expect_every_event_once(spectator);
}

TEST_P(SdkRace, LaterCallsPassAWatchUpToALimit) {
  start();
  int refused = 0;
  for (int watches = 0; watches < 9; ++watches) {
    host.async().watch_race({}, nullptr).then([&](const Result<void>& result) {
      refused += !result && result.error().message.find("8 watches") != std::string::npos ? 1 : 0;
    });
  }
  ok(finish(host, host.async().get_player()));
  EXPECT_EQ(refused, 1);
}

TEST_P(SdkRace, AWatchEndsWithARefusalOrWhenItsAttemptsRunOut) {
  EXPECT_EQ(
      host.watch_race(parse<v1::WatchRaceRequest>(R"({"code": "AAAAAA"})"), nullptr).error().code,
      v1::CODE_NOT_FOUND);
  start();
  for (const int attempts : {1, 3}) {
    proxy.set(Proxy::Mode::kPass);
    Client impatient = ok(Client::connect(proxy.url(), endless_patience(attempts)));
    ok(impatient.sign_in(secret_of("host")));
    const auto cut_off = [&](const v1::RaceEvent&) {
      proxy.set(Proxy::Mode::kRefuse);
      proxy.cut();
    };
    EXPECT_EQ(refusal(impatient.watch_race({}, cut_off)), "CODE_UNAVAILABLE ");
  }
}

TEST_P(SdkRace, ASearchIsMatchedOrCalledOff) {
  std::optional<Result<v1::FindRaceResponse>> called_off;
  host.async().search_for_race(v1::GAME_BIRDS).then(into(called_off));
  EXPECT_FALSE(ok(finish(host, host.async().cancel_search())).has_value());
  poll_until(host, [&] { return called_off.has_value(); });
  EXPECT_EQ(ok(*called_off).state(), v1::SEARCH_STATE_ENDED);

  auto rivals =
      std::async(std::launch::async, [&] { return rival.search_for_race(v1::GAME_BIRDS); });
  const auto hosts = ok(finish(host, host.async().search_for_race(v1::GAME_BIRDS)));
  EXPECT_EQ(hosts.state(), v1::SEARCH_STATE_MATCHED);
  EXPECT_EQ(ok(rivals.get()).race().id(), hosts.race().id());
}

TEST_P(SdkRace, ACanceledSearchIsCalledOffAtTheServer) {
  const auto again = parse<v1::FindRaceRequest>(R"({"game": "GAME_BIRDS", "existingOnly": true})");
  Ticket search = host.async().search_for_race(v1::GAME_BIRDS).then(nullptr);
  EXPECT_EQ(ok(finish(host, host.async().find_race(again))).state(), v1::SEARCH_STATE_SEARCHING);
  search.cancel();
  EXPECT_EQ(ok(finish(host, host.async().find_race(again))).state(), v1::SEARCH_STATE_ENDED);
}

TEST_P(SdkRace, ACancelThatCrossesAMatchStaysInTheRace) {
  Ticket search = host.async().search_for_race(v1::GAME_BIRDS).then(nullptr);
  ok(finish(host, host.async().get_player()));
  race = ok(rival.search_for_race(v1::GAME_BIRDS)).race();
  search.cancel();
  EXPECT_EQ(ok(finish(host, host.async().cancel_search())).value().id(), race.id());
  server.clock().advance(5s);
  play(host, true);
}

// Streams events with the given numbers, as a sound server never would.
class Misnumbering final : public Transport {
 public:
  explicit Misnumbering(std::vector<int> numbers) : numbers_(std::move(numbers)) {}

  Result<std::string> send(const Call&) override { return {}; }
  Result<void> stream(const Call&, const OnMessage& on_message) override {
    for (const int number : numbers_) {
      v1::WatchRaceResponse message;
      message.mutable_event()->set_number(number);
      on_message(message.SerializeAsString());
    }
    return {};
  }

 private:
  std::vector<int> numbers_;
};

TEST(SdkWatch, DropsARepeatAndReportsAGap) {
  Client client(std::make_unique<Misnumbering>(std::vector{1, 2, 2, 1, 3, 5, 4}));
  std::vector<int> seen;
  const auto result = client.watch_race({}, [&](auto& event) { seen.push_back(event.number()); });
  EXPECT_THAT(seen, testing::ElementsAre(1, 2, 3));
  EXPECT_EQ(refusal(result), "CODE_DATA_LOSS ");
}

TEST(SdkWatch, WaitsForAGameThatDoesNotPoll) {
  std::vector<int> numbers(1'000);
  std::iota(numbers.begin(), numbers.end(), 1);
  Client client(std::make_unique<Misnumbering>(numbers));
  std::vector<int> seen;
  client.async().watch_race({}, [&](auto& event) { seen.push_back(event.number()); }).then(nullptr);
  wait_until([&] {
    EXPECT_LE(client.poll(), 65);
    return seen.size() == numbers.size();
  });
  EXPECT_EQ(seen, numbers);
  // Nor does a full queue keep it from being destroyed.
  client.async().watch_race({}, [](auto&) {}).then(nullptr);
  ok(finish(client, client.async().get_player()));
}

}  // namespace
}  // namespace stonecutter::test
