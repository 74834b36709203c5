#include "net/bare_server.h"
#include "net/callers.h"
#include "net/grpc/grpc_server.h"
#include "net/http/http_server.h"

namespace stonecutter::test {
namespace {

using Observing = OverBothProtocols;

TEST_P(Observing, CallsErrorsAndTimesAreCountedByMethod) {
  const TestServer server;
  const std::string method = R"({method="PlayerService/GetPlayer")";
  const std::vector<std::string> series{
      "stonecutter_calls_total" + method + ",protocol=\"" + testing::PrintToString(GetParam()) +
          "\"}",
      "stonecutter_errors_total" + method + R"(,code="unauthenticated",reason="TOKEN_MISSING"})",
      "stonecutter_call_duration_seconds_count" + method + "}"};
  std::vector<double> counts(series.size());
  for (std::size_t i = 0; i < series.size(); ++i) counts[i] = -metric(series[i]);
  ok(server.player(GetParam()).get_player());
  call_oddly(server.url(GetParam()), {"/stonecutter.v1.PlayerService/GetPlayer"});
  for (std::size_t i = 0; i < series.size(); ++i) counts[i] += metric(series[i]);
  EXPECT_THAT(counts, testing::ElementsAre(2, 1, 2));
  EXPECT_EQ(metric("stonecutter_calls_in_flight"), 0);
}

TEST_P(Observing, AReplyCarriesTheCallersRequestIdOrANewOne) {
  const TestServer server;
  const auto id_for = [&](const std::string& offered) {
    return call_oddly(server.url(GetParam()), {.headers = {{"x-request-id", offered}}}).request_id;
  };
  EXPECT_EQ(id_for("from-the_proxy-1"), "from-the_proxy-1");
  for (const std::string& unfit : {std::string(), std::string("a=\"b\""), std::string(65, 'a')})
    EXPECT_THAT(id_for(unfit), testing::MatchesRegex("[0-9a-f]{15}"));
  EXPECT_NE(id_for(""), id_for(""));
  EXPECT_NE(
      call_oddly(server.url(GetParam()), {"/stonecutter.v1.PlayerService/GetPlayer"}).request_id,
      "");
}

RUN_OVER_BOTH_PROTOCOLS(Observing);

TEST(Metrics, NeedTheAdminToken) {
  const TestServer server;
  const std::string& url = server.url(Protocol::kHttp);
  EXPECT_THAT(fetch(url, "/metrics"), is_reply(401, "the admin token"));
  EXPECT_THAT(fetch(url, "/metrics", bearer(server.token())), is_reply(403));
  EXPECT_THAT(fetch(url, "/metrics", bearer(server.admin_token())),
              is_reply(200, "\nstonecutter_ready 1\n"));
}

TEST(Readiness, IsFalseWhileStartingUnableToWriteOrDraining) {
  using namespace std::chrono_literals;
  std::atomic<bool> writable = true;
  BareServer bare;
  net::ServerContext& site = bare.context;
  std::string http_url;
  std::string grpc_url;
  net::HttpServer http(site, bare.listen("http", http_url));
  RawHttp early(http_url);
  early.send(get("/.well-known/jwks.json"));
  EXPECT_THAT(fetch(http_url, "/healthz"), is_reply(200));
  EXPECT_THAT(fetch(http_url, "/readyz"), is_reply(503, "starting"));

  site.lifecycle.open(bare.api, [&] { return writable.load(); });
  EXPECT_THAT(early.reply(), is_reply(200, "keys"));
  net::GrpcServer grpc(site, bare.listen("grpc", grpc_url));
  const auto state = [&] {
    grpc.tend();
    const auto health =
        ok(open_transport(grpc_url))->send({"/grpc.health.v1.Health/Check", "", {}, 1min});
    return body_of(fetch(http_url, "/readyz")) + (ok(health) == "\x08\x01" ? "serving" : "not");
  };
  EXPECT_EQ(state(), "ok\nserving");
  writable = false;
  EXPECT_EQ(state(), "unable to write\nnot");
  writable = true;
  EXPECT_EQ(state(), "ok\nserving");
  site.lifecycle.drain();
  EXPECT_EQ(state(), "draining\nnot");
  EXPECT_THAT(fetch(http_url, "/healthz"), is_reply(200));
  http.drain(std::chrono::steady_clock::now());
  grpc.drain(std::chrono::steady_clock::now());
  site.loops.join();
}

TEST(Readiness, ACallThatASlowStartOutlastsIsToldToTryAgain) {
  using namespace std::chrono_literals;
  BareServer bare(1s);
  std::string url;
  net::HttpServer http(bare.context, bare.listen("http", url));
  EXPECT_THAT(RawHttp(url).send(post("LeaderboardService/ListBoards", "")).reply(),
              testing::AllOf(is_reply(503, "STARTING_UP"), testing::HasSubstr("Retry-After: 1")));
  http.drain(std::chrono::steady_clock::now());
  bare.context.loops.join();
}

}  // namespace
}  // namespace stonecutter::test
