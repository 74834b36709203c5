#include <list>

#include "net/callers.h"
#include "net/client_address.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;
using Limits = OverBothProtocols;

// Each address has one call, since the clock stands still.
auto one_call_each(std::vector<std::string> proxies) {
  return [proxies = std::move(proxies)](cli::ServerOptions& options) {
    options.service.rate_limit = true;
    options.service.address_rate = {1, 1};
    options.trusted_proxies = proxies;
  };
}

void impatient(cli::ServerOptions& options) { options.request_timeout_ms = 1'000; }

TEST_P(Limits, ARequestThatNeverArrivesIsTimedOut) {
  const TestServer server(impatient);
  const OddReply reply = call_oddly(server.url(GetParam()), {.withhold_request = true});
  EXPECT_EQ(reply.outcome, "REQUEST_TIMEOUT");
  EXPECT_THAT(reply.message, HasSubstr("limit of 1000 ms"));
  EXPECT_EQ(call_oddly(server.url(GetParam())).outcome, "ok");
}

TEST_P(Limits, ASilentConnectionIsClosed) {
  const TestServer server([](cli::ServerOptions& options) {
    options.request_timeout_ms = options.http_idle_timeout_ms = 200;
  });
  EXPECT_EQ(RawHttp(server.url(GetParam())).reply(), "");
}

TEST_P(Limits, ACompressedRequestIsRefusedRatherThanInflated) {
  const TestServer server;
  EXPECT_THAT(call_oddly(server.url(GetParam()), {.gzip = true}).outcome,
              testing::AnyOf("UNSUPPORTED_ENCODING", "CODE_UNIMPLEMENTED"));
}

TEST_P(Limits, ARequestThatNoMethodWouldTakeNamesALimit) {
  const TestServer server;
  const auto reply = ok(open_transport(server.url(GetParam())))
                         ->send({"/stonecutter.v1.LevelService/GetLevel",
                                 std::string(17 << 20, 'x'),
                                 {},
                                 std::chrono::minutes(1)});
  EXPECT_EQ(reply.error().code, v1::CODE_RESOURCE_EXHAUSTED);
  EXPECT_THAT(reply.error().message, HasSubstr("larger than"));
}

TEST_P(Limits, ForwardedAddressesCountOnlyBehindATrustedProxy) {
  const auto from = [](const TestServer& server, const std::vector<std::string>& lines) {
    OddCall call;
    for (const std::string& line : lines) call.headers.emplace("x-forwarded-for", line);
    return call_oddly(server.url(GetParam()), call).outcome;
  };
  const TestServer exposed(one_call_each({"10.0.0.0/8"}));
  EXPECT_EQ(from(exposed, {"192.0.2.1"}), "ok");
  EXPECT_EQ(from(exposed, {"192.0.2.2"}), "RATE_LIMITED");

  const TestServer behind(one_call_each({"127.0.0.1"}));
  EXPECT_EQ(from(behind, {"192.0.2.1"}), "ok");
  EXPECT_EQ(from(behind, {"192.0.2.2"}), "ok");
  EXPECT_EQ(from(behind, {"192.0.2.3, 192.0.2.1"}), "RATE_LIMITED");
  EXPECT_EQ(from(behind, {"192.0.2.3", "192.0.2.1"}), "RATE_LIMITED");
}

TEST_P(Limits, AWrongTokenSpendsItsAddressesCallsButNotThoseOfARightOne) {
  const TestServer server(one_call_each({}));
  const auto with = [&](const std::string& token) {
    return refusal(server.channel(GetParam())
                       .call<v1::GetCatalogueStatsResponse>("AdminService/GetCatalogueStats",
                                                            v1::GetCatalogueStatsRequest(), token));
  };
  EXPECT_THAT(with("wrong"), HasSubstr("TOKEN_INVALID"));
  EXPECT_THAT(with("wrong"), HasSubstr("RATE_LIMITED"));
  EXPECT_EQ(with(server.admin_token()), "ok");
}

TEST_P(Limits, APlayerIsServedAmongHundredsOfSlowAndIdleClients) {
  TestServer server;
  server.stock(v1::GAME_BIRDS, 1);
  std::list<RawHttp> crowd;
  for (int i = 0; i < 100; ++i) {
    crowd.emplace_back(server.url(Protocol::kGrpc)).send("PRI * HTTP/2.0");
    crowd.emplace_back(server.url(Protocol::kHttp));
    crowd.emplace_back(server.url(Protocol::kHttp)).send(post_head("PlayerService/SignIn", 65'000));
  }
  EXPECT_EQ(ok(server.player(GetParam()).submit_move(v1::GAME_BIRDS, 1, skip())).progress().turn(),
            2);
}

TEST_P(Limits, IdleConnectionsMakeRoomOnceANewOneIsTurnedAway) {
  const TestServer server([](cli::ServerOptions& options) {
    options.max_connections = 20;
    options.request_timeout_ms = 1'000;
    options.http_idle_timeout_ms = 3'600'000;
  });
  std::list<RawHttp> idle;
  // One at a time, since this side's sockets take descriptors from the same process.
  while (idle.emplace_back(server.url(Protocol::kHttp))
             .send(get("/healthz"))
             .reply()
             .starts_with("HTTP/1.1 200"))
    ASSERT_LT(idle.size(), 70);
  EXPECT_EQ(idle.front().reply(), "");
  idle.pop_front();
  wait_until([&] { return call_oddly(server.url(GetParam())).outcome == "ok"; });
}

RUN_OVER_BOTH_PROTOCOLS(Limits);

TEST(SlowReader, IsCutOffOnceTheRepliesBackUp) {
  const TestServer server(impatient);
  constexpr const char* kOpen = "stonecutter_http_connections";
  RawHttp reader(server.url(Protocol::kHttp));
  const std::string request = get("/metrics", bearer(server.admin_token()));
  ASSERT_THAT(reader.send(request).reply(), is_reply(200));
  ASSERT_EQ(metric(kOpen), 1);
  // The replies come to more than the sockets' buffers can hold.
  std::string requests;
  for (int i = 0; i < 4'000; ++i) requests += request;
  reader.send(requests);
  wait_until([&] { return metric(kOpen) == 0; });
}

TEST(SlowReader, HasItsGrpcCallCancelled) {
  const TestServer server(impatient);
  const std::string stalls = R"(stonecutter_errors_total{method="LeaderboardService/ExportBoard",)"
                             R"(code="deadline_exceeded",reason="REQUEST_TIMEOUT"})";
  const double before = metric(stalls);
  const OddCall call{
      .method = "/stonecutter.v1.LeaderboardService/ExportBoard",
      .request = parse<v1::ExportBoardRequest>(R"({"board": "birds.weekly"})").SerializeAsString(),
      .before_reading = [&] { wait_until([&] { return metric(stalls) > before; }); }};
  EXPECT_NE(call_oddly(server.url(Protocol::kGrpc), call).outcome, "ok");
}

TEST(ClientAddresses, OnlyLoopbackIsThisHost) {
  for (const char* near : {"127.0.0.1", "::ffff:127.0.0.2", "::1"})
    EXPECT_TRUE(net::is_this_host(net::address_in(near))) << near;
  for (const char* far : {"192.0.2.1", "::ffff:10.0.0.1", "fe80::1", "::"})
    EXPECT_FALSE(net::is_this_host(net::address_in(far))) << far;
}

TEST(ClientAddresses, BelieveOnlyWhatTrustedProxiesWrote) {
  const net::ClientAddresses addresses({"10.1.2.3/16", "fd00::/8"});
  const auto of = [&](const char* peer, const char* forwarded_for = "") {
    return addresses.of(boost::asio::ip::make_address(peer), forwarded_for);
  };
  EXPECT_EQ(of("2001:db8:1:2:3:4:5:6"), "2001:db8:1:2::");
  EXPECT_EQ(of("::ffff:192.0.2.1"), "192.0.2.1");
  EXPECT_EQ(of("10.2.0.1", "192.0.2.1"), "10.2.0.1");
  EXPECT_EQ(of("::ffff:10.1.0.1", "192.0.2.9, 192.0.2.1:443 ,fd00::1"), "192.0.2.1");
  EXPECT_EQ(of("fd00::1", "[2001:db8::7]:443"), "2001:db8::");
  EXPECT_EQ(of("10.1.0.1", "192.0.2.9, unknown, 10.1.0.2"), "10.1.0.2");
  EXPECT_EQ(of("10.1.0.1", ",10.1.0.2"), "10.1.0.2");
  for (const char* wrong : {"", "proxy", "10.0.0.0/", "10.0.0.0/33", "::/129", "10.0.0.0/8x"})
    EXPECT_THROW(net::ClientAddresses({wrong}), std::runtime_error) << wrong;
}

}  // namespace
}  // namespace stonecutter::test
