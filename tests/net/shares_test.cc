// Who gives way at the limit of connections.
#include <future>
#include <list>

#include "net/callers.h"
#include "net/connection_limit.h"

namespace stonecutter::test {
namespace {

constexpr const char* kHeavy = "127.0.0.2";
constexpr const char* kLight = "127.0.0.3";

double counted(const std::string& listener, const std::string& outcome) {
  return metric("stonecutter_connections_total{listener=\"" + listener + "\",outcome=\"" + outcome +
                "\"}");
}

class Shares : public OverBothProtocols {
 protected:
  static constexpr int kMost = 6;

  static double accepted() {
    double sum = 0;
    for (const std::string listener : {"http", "grpc", "ops"}) sum += counted(listener, "accepted");
    return sum;
  }

  static double displaced() { return counted(testing::PrintToString(GetParam()), "displaced"); }

  // Each is counted by the time that this returns.
  static std::list<RawHttp> hold(const std::string& url, const char* from, std::size_t count) {
    const double wanted = accepted() + static_cast<double>(count);
    std::list<RawHttp> held;
    while (held.size() < count) held.emplace_back(url, from);
    wait_until([&] { return accepted() == wanted; });
    return held;
  }

  static std::string ask(RawHttp& connection) { return connection.send(get("/healthz")).reply(); }

  const double displaced_before = displaced();
  TestServer server{[](cli::ServerOptions& options) {
    options.max_connections = kMost;
    options.request_timeout_ms = 600'000;
    options.trusted_proxies = {"127.0.0.9"};
  }};
  const std::string& http = server.url(Protocol::kHttp);
};

TEST_P(Shares, TheHeaviestAddressGivesWayUntilTheSharesAreEven) {
  std::list<RawHttp> heavy = hold(server.url(GetParam()), kHeavy, kMost);
  EXPECT_THAT(RawHttp(http, kHeavy).reply(), is_reply(503));
  EXPECT_EQ(displaced(), displaced_before);

  std::list<RawHttp> light;
  while (light.size() < kMost / 2) {
    EXPECT_THAT(ask(light.emplace_back(http, kLight)), is_reply(200));
    heavy.front().rest();
    heavy.pop_front();
    // The place is not there to be taken back.
    EXPECT_THAT(RawHttp(http, kHeavy).reply(), is_reply(503));
  }
  EXPECT_THAT(RawHttp(http, kLight).reply(), is_reply(503));
  EXPECT_EQ(displaced() - displaced_before, kMost / 2);
  EXPECT_EQ(call_oddly(server.url(GetParam())).outcome, "ok");
}

TEST_P(Shares, AClosedConnectionFreesItsPlace) {
  hold(server.url(GetParam()), "127.0.0.1", kMost);
  std::list<RawHttp> held;
  wait_until([&] {
    if (!ask(held.emplace_back(http)).starts_with("HTTP/1.1 200")) held.pop_back();
    return held.size() == kMost;
  });
  EXPECT_EQ(displaced(), displaced_before);
}

TEST_P(Shares, ABusyConnectionGivesWayToo) {
  const double before = accepted();
  auto waiting = std::async(std::launch::async, [&] {
    return call_oddly(server.url(GetParam()), {.withhold_request = true}).outcome;
  });
  wait_until([&] { return accepted() > before; });
  const std::list<RawHttp> others = hold(http, "127.0.0.1", kMost - 1);
  RawHttp light(http, kLight);
  EXPECT_THAT(ask(light), is_reply(200));
  EXPECT_EQ(waiting.get(), "CODE_UNAVAILABLE");
}

TEST_P(Shares, ATrustedProxyNeverGivesWayAndOthersGiveWayToIt) {
  constexpr const char* kProxy = "127.0.0.9";
  const std::list<RawHttp> proxied = hold(server.url(GetParam()), kProxy, kMost - 2);
  std::list<RawHttp> heavy = hold(server.url(GetParam()), kHeavy, 2);
  RawHttp one_more(http, kProxy);
  EXPECT_THAT(ask(one_more), is_reply(200));
  heavy.front().rest();
  EXPECT_THAT(RawHttp(http, kLight).reply(), is_reply(503));
  EXPECT_EQ(displaced() - displaced_before, 1);
}

TEST_P(Shares, OperatorsKeepAFewWhateverPlayersHold) {
  cli::ServerOptions options = server.options();
  options.data_dir = server.folder() / "other";
  options.ops = "127.0.0.1:0";
  options.max_connections = 1;
  const cli::Server with_ops(options, server.clock());
  const std::string& players =
      GetParam() == Protocol::kGrpc ? with_ops.grpc_url() : with_ops.http_url();
  const std::list<RawHttp> player = hold(players, kLight, 1);
  std::list<RawHttp> operators =
      hold(with_ops.ops_url(), kHeavy, net::kConnectionsKeptForOperators);
  EXPECT_THAT(RawHttp(with_ops.http_url()).reply(), is_reply(503));
  EXPECT_THAT(RawHttp(with_ops.ops_url(), kHeavy).reply(), is_reply(503));
  EXPECT_THAT(ask(operators.front()), is_reply(200));
}

RUN_OVER_BOTH_PROTOCOLS(Shares);

}  // namespace
}  // namespace stonecutter::test
