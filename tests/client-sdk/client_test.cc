#include "polling.h"
#include "support/proxy.h"
#include "support/test_server.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;

// A real transport that loses so many of the next replies, after the server has acted.
class LosingReplies final : public Transport {
 public:
  LosingReplies(const std::string& url, int& to_lose)
      : real_(ok(open_transport(url))), to_lose_(&to_lose) {}

  Result<std::string> send(const Call& call) override {
    auto reply = real_->send(call);
    if (*to_lose_ == 0) return reply;
    return tl::unexpected(
        Error{--*to_lose_ % 2 == 0 ? v1::CODE_UNAVAILABLE : v1::CODE_DEADLINE_EXCEEDED, "lost"});
  }

  Result<void> stream(const Call& call, const OnMessage& on_message) override {
    const auto result = real_->stream(call, on_message);
    return *to_lose_ == 0 ? result : tl::unexpected(Error{v1::CODE_UNAVAILABLE, "lost"});
  }

 private:
  std::unique_ptr<Transport> real_;
  int* to_lose_;
};

class Sdk : public OverBothProtocols {
 protected:
  Sdk() {
    server.stock(v1::GAME_BIRDS, 2);
    ok(client.sign_in(new_device_secret()));
  }

  TestServer server{[](cli::ServerOptions& options) {
    options.service.rate_limit = true;
    options.service.player_rate = {1, 4};
  }};
  int replies_to_lose = 0;
  std::vector<std::chrono::milliseconds> pauses;
  Client client{std::make_unique<LosingReplies>(server.url(GetParam()), replies_to_lose),
                {.deadline = 1min, .attempt_timeout = 1min, .pause = [this](auto time) {
                   pauses.push_back(time);
                   server.clock().advance(time);
                 }}};
};
RUN_OVER_BOTH_PROTOCOLS(Sdk);

TEST_P(Sdk, AMoveWhoseRepliesAreLostIsAppliedOnce) {
  replies_to_lose = 3;
  const auto reply = ok(client.submit_move(v1::GAME_BIRDS, 1, skip()));
  EXPECT_TRUE(reply.replayed());
  EXPECT_EQ(reply.progress().turn(), 2);
  const auto between = [](auto least, auto most) {
    return testing::AllOf(testing::Ge(least), testing::Le(most));
  };
  EXPECT_THAT(pauses, testing::ElementsAre(between(25ms, 50ms), between(50ms, 100ms),
                                           between(100ms, 200ms)));
}

TEST_P(Sdk, GivesUpAfterItsAttemptsAndNeverRetriesARefusal) {
  EXPECT_EQ(refusal(client.submit_move(v1::GAME_BIRDS, 9, skip())), "CODE_ABORTED STALE_TURN turn");
  EXPECT_TRUE(pauses.empty());
  replies_to_lose = 100;
  EXPECT_EQ(client.get_player().error().message, "lost");
  EXPECT_EQ(replies_to_lose, 80);
}

TEST_P(Sdk, NeverRestartsAStreamThatHasBegun) {
  replies_to_lose = 1;
  int parts = 0;
  EXPECT_EQ(
      client.export_board("birds.all-time", [&](std::string_view) { ++parts; }).error().message,
      "lost");
  EXPECT_EQ(parts, 1);
}

TEST_P(Sdk, WaitsAsLongAsTheServerAsks) {
  for (int call = 0; call < 5; ++call) ok(client.get_player());
  EXPECT_THAT(pauses, testing::ElementsAre(testing::Ge(1s)));
}

TEST_P(Sdk, RenewsAnExpiredToken) {
  const v1::Player before = ok(client.get_player());
  server.clock().advance(48h);
  EXPECT_SAME(ok(client.get_player()), before);
}

TEST_P(Sdk, StopsAtItsDeadlineWhenTheServerIsSilent) {
  Proxy silent(server.url(GetParam()));
  silent.set(Proxy::Mode::kLoseRequests);
  Client waiting = ok(Client::connect(silent.url(), {.deadline = 100ms}));
  EXPECT_EQ(waiting.get_level("any").error().code, v1::CODE_DEADLINE_EXCEEDED);
  EXPECT_EQ(waiting.export_board("any", [](std::string_view) {}).error().code,
            v1::CODE_DEADLINE_EXCEEDED);
}

TEST_P(Sdk, LeavesAConnectionThatHasFallenSilent) {
  Proxy proxy(server.url(GetParam()));
  Options options = endless_patience(1'000);
  options.attempt_timeout = 200ms;
  options.pause = [&](auto) { proxy.set(Proxy::Mode::kPass); };
  Client moving = ok(Client::connect(proxy.url(), options));
  ok(moving.list_boards({}));
  proxy.set(Proxy::Mode::kLoseRequests);
  ok(moving.list_boards({}));
  EXPECT_GT(proxy.reads_lost(), 0);
}

TEST_P(Sdk, FindsItsServerByName) {
  std::string url = server.url(GetParam());
  url.replace(url.find("127.0.0.1"), 9, "localhost");
  ok(ok(Client::connect(url + "/")).list_boards({}));
}

TEST_P(Sdk, ReadsAFriendsBoard) {
  v1::ListEntriesRequest request;
  request.set_board("birds.all-time");
  for (const char* name : {"amy", "bob"}) {
    Client player = server.player(GetParam(), name);
    const v1::Progress progress = ok(player.get_current_level(v1::GAME_BIRDS));
    ok(player.submit_move(v1::GAME_BIRDS, 1, server.win(progress.level())));
    ok(player.submit_move(v1::GAME_BIRDS, 2, resign()));
    request.clear_player_ids();
    request.add_player_ids(player.player_id());
  }
  const auto friends = ok(client.list_entries(request));
  EXPECT_EQ(friends.total_size(), 2);
  ASSERT_EQ(friends.entries_size(), 1);
  EXPECT_EQ(friends.entries(0).display_name(), "bob");
}

TEST(SdkInput, IsCheckedBeforeAnythingIsSent) {
  for (const char* url : {"", "127.0.0.1:1", "grpc://127.0.0.1:", "http://127.0.0.1:99999",
                          "ftp://127.0.0.1:1", "http://:1", "https://", "grpc://127.0.0.1:1/x",
                          "http://::1", "http://a\r\nb:1", "https://me@localhost"}) {
    EXPECT_EQ(refusal(Client::connect(url)), "CODE_INVALID_ARGUMENT ") << url;
  }
  // Nothing is sent until the first call.
  for (const char* url :
       {"http://localhost", "https://localhost/", "grpc://[::1]", "grpcs://[::1]:1"})
    EXPECT_EQ(refusal(Client::connect(url)), "ok") << url;
  const TestServer server;
  EXPECT_EQ(refusal(server.channel(Protocol::kGrpc)
                        .call<v1::Player>("Any/Method", v1::Player(), "two\nlines")),
            "CODE_INVALID_ARGUMENT ");
  EXPECT_NE(new_device_secret(), new_device_secret());
}

}  // namespace
}  // namespace stonecutter::test
