#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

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

// A loopback port that takes connections and never answers.
class SilentPort {
 public:
  SilentPort() {
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* any = reinterpret_cast<sockaddr*>(&address);
    EXPECT_TRUE(bind(socket_, any, size) == 0 && listen(socket_, 8) == 0 &&
                getsockname(socket_, any, &size) == 0);
    port_ = ntohs(address.sin_port);
  }
  ~SilentPort() { close(socket_); }

  [[nodiscard]] std::string url(Protocol protocol) const {
    return testing::PrintToString(protocol) + "://127.0.0.1:" + std::to_string(port_);
  }

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  int port_ = 0;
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
  const SilentPort silent;
  Client waiting = ok(Client::connect(silent.url(GetParam()), {.deadline = 100ms}));
  EXPECT_EQ(waiting.get_level("any").error().code, v1::CODE_DEADLINE_EXCEEDED);
  EXPECT_EQ(waiting.export_board("any", [](std::string_view) {}).error().code,
            v1::CODE_DEADLINE_EXCEEDED);
}

TEST(SdkInput, IsCheckedBeforeAnythingIsSent) {
  for (const char* url : {"", "127.0.0.1:1", "grpc://127.0.0.1", "http://127.0.0.1:99999",
                          "ftp://127.0.0.1:1", "http://:1", "http://127.0.0.1:1/x"}) {
    EXPECT_EQ(refusal(Client::connect(url)), "CODE_INVALID_ARGUMENT ") << url;
  }
  const SilentPort silent;
  Channel channel(ok(open_transport(silent.url(Protocol::kGrpc) + "/")));
  EXPECT_EQ(refusal(channel.call<v1::Player>("Any/Method", v1::Player(), "two\nlines")),
            "CODE_INVALID_ARGUMENT ");
  EXPECT_NE(new_device_secret(), new_device_secret());
}

}  // namespace
}  // namespace stonecutter::test
