#include <future>

#include "polling.h"
#include "support/proxy.h"
#include "support/test_server.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;

constexpr auto kNever = [](const auto&) { ADD_FAILURE() << "a callback ran"; };

class Async : public OverBothProtocols {
 protected:
  Async() { server.stock(v1::GAME_BIRDS, 2); }

  // Starts a call that the server never hears of.
  Ticket start_a_lost_call() {
    proxy.set(Proxy::Mode::kLoseRequests);
    Ticket ticket = client->async().list_boards({}).then(kNever);
    wait_until([&] { return proxy.reads_lost() > 0; });
    return ticket;
  }

  TestServer server;
  Proxy proxy{server.url(GetParam())};
  std::optional<Client> client = ok(Client::connect(proxy.url(), endless_patience(100)));
};
RUN_OVER_BOTH_PROTOCOLS(Async);

TEST_P(Async, CallsGoInOrderAndCallbacksRunOnlyInsidePoll) {
  std::vector<std::string> heard;
  const auto hear = [&, game_thread = std::this_thread::get_id()](const auto& result) {
    EXPECT_EQ(std::this_thread::get_id(), game_thread);
    heard.push_back(refusal(result));
  };
  client->async().sign_in(secret_of("first")).then(hear);
  client->async().get_current_level(v1::GAME_BIRDS).then(nullptr);
  for (const int turn : {1, 2, 9, 3})
    client->async().submit_move(v1::GAME_BIRDS, turn, miss(v1::GAME_BIRDS)).then(hear);

  Client onlooker = server.player(GetParam());
  wait_until([&] { return ok(onlooker.get_current_level(v1::GAME_BIRDS)).turn() == 4; });
  EXPECT_TRUE(heard.empty());
  poll_until(*client, [&] { return heard.size() == 5; });
  EXPECT_THAT(heard, testing::ElementsAre("ok", "ok", "ok", "CODE_ABORTED STALE_TURN turn", "ok"));
  EXPECT_EQ(client->poll(), 0);
}

TEST_P(Async, RenewsATokenAndStreamsAsTheBlockingFormDoes) {
  const v1::Player player = ok(client->sign_in(secret_of("first"))).player();
  server.clock().advance(48h);
  EXPECT_SAME(ok(finish(*client, client->async().get_player())), player);

  std::string blocking;
  std::string polled;
  ok(client->export_board("birds.all-time", [&](std::string_view part) { blocking += part; }));
  ok(finish(*client, client->async().export_board("birds.all-time",
                                                  [&](std::string_view part) { polled += part; })));
  EXPECT_THAT(polled, testing::HasSubstr("birds.all-time"));
  EXPECT_EQ(polled.size(), blocking.size());
}

TEST_P(Async, ACanceledCallIsSilentAndLetsTheNextGo) {
  Ticket lost = start_a_lost_call();
  Ticket queued = client->async().sign_in(secret_of("queued")).then(kNever);
  queued.cancel();
  lost.cancel();
  proxy.set(Proxy::Mode::kPass);
  proxy.cut();
  EXPECT_TRUE(ok(finish(*client, client->async().sign_in(secret_of("queued")))).created());
}

TEST_P(Async, ACallCanceledAfterItsReplyCameIsSilentToo) {
  Ticket ticket = client->async().list_boards({}).then(kNever);
  client->async().sign_in(secret_of("first")).then(nullptr);
  wait_until([&] { return client->get_player().has_value(); });
  ticket.cancel();
  ok(finish(*client, client->async().get_player()));
}

TEST_P(Async, CancelAllEndsACallThatBlocksAnotherThread) {
  proxy.set(Proxy::Mode::kLoseRequests);
  auto blocked = std::async(std::launch::async, [&] { return client->list_boards({}); });
  wait_until([&] { return proxy.reads_lost() > 0; });
  client->cancel_all();
  EXPECT_EQ(refusal(blocked.get()), "CODE_CANCELED ");
  proxy.set(Proxy::Mode::kPass);
  proxy.cut();
  ok(client->list_boards({}));
}

TEST_P(Async, DestroyingAClientEndsItsCallsAndFreesTheirCallbacks) {
  const auto held = std::make_shared<int>();
  proxy.set(Proxy::Mode::kLoseRequests);
  client->async().export_board("birds.all-time", [held](std::string_view) {}).then(kNever);
  Ticket ticket = start_a_lost_call();
  client->async().get_player().then([held, api = client->async()](const auto&) { FAIL(); });
  auto unstarted = client->async().get_player();
  client.reset();
  EXPECT_EQ(held.use_count(), 1);
  ticket.cancel();
  std::move(unstarted).then(kNever);
}

TEST_P(Async, DestroyingAClientEndsItsPauses) {
  proxy.set(Proxy::Mode::kFlaky);
  Options options = endless_patience(2);
  options.first_pause = 10min;
  client = ok(Client::connect(proxy.url(), options));
  for (int call = 0; call < 200; ++call) client->async().list_boards({}).then(kNever);
  wait_until([&] { return proxy.reads_lost() > 0; });
  client.reset();
}

TEST_P(Async, ACallbackMayDestroyItsClient) {
  client->async().list_boards({}).then([&](const auto&) { client.reset(); });
  client->async().sign_in(secret_of("first")).then(kNever);
  wait_until([&] { return client->get_player().has_value(); });
  client->poll();
  EXPECT_FALSE(client.has_value());
}

TEST_P(Async, RefusesCallsPastItsLimit) {
  start_a_lost_call();
  for (int call = 1; call < 256; ++call) client->async().get_player().then(kNever);
  EXPECT_THAT(finish(*client, client->async().get_player()).error().message,
              testing::HasSubstr("256 calls"));
}

// Takes all the time that it is given.
class Dawdling final : public Transport {
 public:
  Result<std::string> send(const Call& call) override {
    std::this_thread::sleep_for(call.timeout * 2);
    return tl::unexpected(Error{v1::CODE_DEADLINE_EXCEEDED, "sent"});
  }
};

TEST(AsyncDeadline, CountsTheWaitBehindEarlierCalls) {
  Client client(std::make_unique<Dawdling>(), {.deadline = 100ms});
  std::vector<std::string> errors;
  for (int call = 0; call < 20; ++call) {
    client.async().get_player().then(
        [&](const auto& result) { errors.push_back(result.error().message); });
  }
  poll_until(client, [&] { return errors.size() == 20; });
  EXPECT_THAT(errors, testing::Contains("the deadline passed before the call could be sent"));
}

}  // namespace
}  // namespace stonecutter::test
