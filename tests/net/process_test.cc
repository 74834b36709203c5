// What can be seen only of the real program: signals, its log and its descriptors.
#include "support/process.h"

#include <csignal>
#include <fstream>
#include <list>

#include <sys/stat.h>

#include "net/callers.h"
#include "support/certificates.h"
#include "web/assets.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Program : public testing::Test {
 protected:
  // `prelude` is run by the shell that then becomes the server.
  void start(const Words& flags, const std::string& prelude = "true") {
    Words command{"/bin/sh",
                  "-c",
                  prelude + R"( && exec "$@")",
                  "sh",
                  built("stonecutter"),
                  "serve",
                  "--data-dir",
                  folder / "data",
                  "--generator",
                  "off",
                  "--http",
                  "127.0.0.1:0",
                  "--grpc",
                  "127.0.0.1:0"};
    command.insert(command.end(), flags.begin(), flags.end());
    const std::string line = process.emplace(command).read_line();
    if (line.empty()) throw std::runtime_error(process->wait().err);
    std::istringstream(line.substr(line.find("http"))) >> http >> grpc;
    std::istringstream(line.substr(line.rfind("http"))) >> ops;
  }

  [[nodiscard]] std::string admin_token() const {
    return lines_of(contents_of(folder / "data/admin.token")).at(0);
  }

  static Exit health(const std::string& url) { return stonecutter({"health", "--server", url}); }

  TempFolder folder;
  std::optional<Process> process;
  std::string http;
  std::string grpc;
  std::string ops;
};

TEST_F(Program, OperatorsThingsMoveToTheirOwnPort) {
  start({"--ops", "127.0.0.1:0"});
  const OddCall stats{"/stonecutter.v1.AdminService/GetCatalogueStats",
                      {{"authorization", "Bearer " + admin_token()}}};
  // One is for support too, and one for a full token alone.
  const OddCall rotate{"/stonecutter.v1.AdminService/RotateKeys",
                       {{"authorization", "Bearer " + admin_token()}}};
  for (const std::string& url : {http, grpc}) {
    for (const OddCall& call : {stats, rotate})
      EXPECT_THAT(call_oddly(url, call).message, HasSubstr("only at the server's --ops"));
  }
  EXPECT_THAT(fetch(http, "/metrics", bearer(admin_token())), is_reply(404, "--ops"));
  EXPECT_EQ(call_oddly(ops, stats).outcome, "ok");
  EXPECT_EQ(call_oddly(ops, {stats.method}).outcome, "TOKEN_MISSING");
  EXPECT_THAT(fetch(ops, "/metrics"), is_reply(200, "process_resident_memory_bytes"));
  for (const std::string& url : {http, grpc, ops}) EXPECT_EQ(call_oddly(url).outcome, "ok");
  for (const web::Asset& asset : web::assets()) {
    const std::string path(asset.path);
    EXPECT_THAT(fetch(http, path), is_reply(asset.for_operators ? 404 : 200)) << path;
    EXPECT_TRUE(body_of(fetch(ops, path)) == asset.bytes) << path;
  }
  if (web::assets().empty()) return;
  EXPECT_THAT(fetch(http, "/admin/"), is_reply(404, "--ops"));
  EXPECT_THAT(fetch(ops, "/admin/"), is_reply(308, "Location: ../admin\r\n"));
  for (const char* path : {"//", "/admin//", "/admin.js/"})
    EXPECT_THAT(fetch(ops, path), is_reply(404)) << path;
}

TEST_F(Program, WithTlsOnlyTheOperatorsPortAlsoTakesPlainHttpFromThisHost) {
  const CertificateFiles files = make_certificates(folder);
  start({"--ops", "127.0.0.1:0", "--tls-cert", files.certificate, "--tls-key", files.key});
  EXPECT_EQ(call_oddly(ops, {.authority = files.authority}).outcome, "ok");
  EXPECT_EQ(call_oddly(ops).outcome, "ok");
  EXPECT_EQ(call_oddly(http).outcome, "MALFORMED_REQUEST");
  EXPECT_EQ(stonecutter({"health", "--server", grpc, "--ca-file", files.authority}).out, "ok\n");
  EXPECT_EQ(stonecutter({"health", "--server", http, "--ca-file", files.authority}).status, 2);
}

TEST_F(Program, SigtermTurnsProbesAwayAndServesOnThroughTheDelay) {
  start({"--drain-delay", "3600"});
  for (const std::string& url : {http, grpc}) EXPECT_EQ(health(url).out, "ok\n");
  process->signal(SIGTERM);
  wait_until([&] { return health(grpc).status == 1; });
  EXPECT_THAT(health(http).err, HasSubstr("is not ready: draining"));
  for (const std::string& url : {http, grpc}) EXPECT_EQ(call_oddly(url).outcome, "ok");
  process->signal(SIGTERM);
  EXPECT_EQ(process->wait().status, 0);
  EXPECT_THAT(health(http).err, HasSubstr("Connection refused"));
}

TEST_F(Program, WhatIsStillInFlightAtTheDrainsDeadlineIsToldToTryAgain) {
  start({"--drain-delay", "1", "--drain-timeout", "1"});
  RawHttp stalled(http);
  ASSERT_THAT(
      stalled.send(post_head("PlayerService/SignIn", 9, "Expect: 100-continue\r\n")).reply(),
      is_reply(100));
  process->signal(SIGTERM);
  EXPECT_THAT(stalled.reply(), is_reply(503, "SHUTTING_DOWN"));
  EXPECT_EQ(process->wait().status, 0);
}

TEST_F(Program, HealthFindsTheServerByItsEnvironmentWithOrWithoutTls) {
  const CertificateFiles files = make_certificates(folder);
  for (const Words& flags :
       {Words(), Words{"--tls-cert", files.certificate, "--tls-key", files.key}}) {
    start(flags);
    const std::string variable = "STONECUTTER_HTTP=" + http.substr(http.find("127"));
    EXPECT_EQ(stonecutter({"health"}, {}, {variable}).out, "ok\n");
    EXPECT_EQ(health(http).status, 0);
  }
  process->signal(SIGSTOP);
  EXPECT_THAT(stonecutter({"health", "--server", http, "--timeout", "1"}).err,
              HasSubstr("no answer in 1 s"));
}

TEST_F(Program, TheLogHasEachCallsRequestIdAndNoSecret) {
  const std::string secret = secret_of("first");
  for (const std::string format : {"text", "json"}) {
    start({"--log-level", "debug", "--log-format", format});
    std::string token;
    Words ids;
    for (const std::string& url : {http, grpc}) {
      token = ok(ok(Client::connect(url)).sign_in(secret)).token();
      for (const std::string& given : {token, token + "x", admin_token()}) {
        ids.push_back(call_oddly(url, {"/stonecutter.v1.PlayerService/GetPlayer",
                                       {{"authorization", "Bearer " + given}}})
                          .request_id);
      }
    }
    RawHttp(http).send(post("PlayerService/SignIn", R"({")" + secret + R"(": 1})")).reply();
    fetch(http, "/" + secret + "?token=" + token);
    process->signal(SIGTERM);
    const std::string log = process->wait().err;
    for (const std::string& hidden : {secret, token, admin_token()})
      EXPECT_THAT(log, Not(HasSubstr(hidden)));
    if (format == "text") {
      EXPECT_THAT(log, HasSubstr(" debug call request_id=" + ids[1] +
                                 " method=PlayerService/GetPlayer protocol=http"
                                 " code=unauthenticated reason=TOKEN_INVALID "));
      continue;
    }
    const Exit found =
        Process({"jq", "-r", R"(select(.method == "PlayerService/GetPlayer").request_id)"}, log)
            .wait();
    EXPECT_EQ(found.status, 0) << found.err;
    EXPECT_EQ(lines_of(found.out), ids);
  }
}

TEST_F(Program, CorsSettingsAreTidiedOrRefusedByName) {
  start({"--cors-origin", "HTTPS://Game.Example:443/", "--cors-header", "X-Build", "--cors-header",
         "sentry-trace", "--http-idle-timeout", "620"});
  EXPECT_THAT(
      RawHttp(http).send("OPTIONS / HTTP/1.1\r\nOrigin: https://game.example\r\n\r\n").reply(),
      is_reply(204, "traceparent, tracestate, baggage, X-Build, sentry-trace\r\n"));
  for (const std::string flag : {"--cors-header", "--http-idle-timeout"}) {
    const Exit exit = stonecutter({"serve", flag, "game.example/"});
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.err, testing::AllOf(HasSubstr(flag + " must be"), HasSubstr("game.example/")));
  }
}

TEST_F(Program, AnOriginThatNoBrowserSendsIsWarnedOfAndStopsNoStart) {
  start({"--cors-origin", "https://*.example"});
  process->signal(SIGTERM);
  EXPECT_THAT(process->wait().err, testing::AllOf(HasSubstr("no browser sends this --cors-origin"),
                                                  HasSubstr("https://*.example")));
}

TEST_F(Program, PastTheLimitOnAFilesSizeWritesAreRefusedAndItLivesOn) {
  start({"--rate-limit", "off"}, "ulimit -f 2048");
  Client client = ok(Client::connect(http, {.max_attempts = 1}));
  std::string outcome = "ok";
  for (int i = 0; i < 10'000 && outcome == "ok"; ++i)
    outcome = refusal(client.sign_in(secret_of(std::to_string(i))));
  EXPECT_THAT(outcome, HasSubstr("STORE_UNAVAILABLE"));
  EXPECT_EQ(call_oddly(grpc).outcome, "ok");
  process->signal(SIGTERM);
  EXPECT_EQ(process->wait().status, 0);
}

TEST_F(Program, ASignalEndsAStartThatIsWaitingAndTheNextStartWorks) {
  // The token is read once the database is open, and reading a pipe waits for its writer to close.
  const std::string pipe = folder / "token";
  ASSERT_EQ(mkfifo(pipe.c_str(), S_IRUSR | S_IWUSR), 0);
  for (const int signal : {SIGTERM, SIGINT}) {
    Process starting({built("stonecutter"), "serve", "--data-dir", folder / "data", "--http",
                      "127.0.0.1:0", "--grpc", "127.0.0.1:0", "--admin-token-file", pipe});
    const std::ofstream held_open(pipe);
    starting.signal(signal);
    const Exit exit = starting.wait();
    EXPECT_EQ(exit.status, 0);
    EXPECT_EQ(exit.out, "");
    EXPECT_THAT(exit.err, HasSubstr("before the start was over"));
  }
  start({});
  EXPECT_EQ(call_oddly(http).outcome, "ok");
}

TEST_F(Program, OutOfDescriptorsItServesThoseItHasAndOperatorsAndThenRecovers) {
  start({"--ops", "127.0.0.1:0"}, "ulimit -n 128");
  Client early = ok(Client::connect(grpc, {.max_attempts = 1}));
  ok(early.sign_in(secret_of("first")));
  std::list<RawHttp> crowd;
  for (int i = 0; i < 200; ++i) crowd.emplace_back(http);
  EXPECT_THAT(crowd.back().reply(), is_reply(503, "OVERLOADED"));
  EXPECT_EQ(call_oddly(grpc).outcome, "CODE_UNAVAILABLE");
  EXPECT_TRUE(early.sign_in(secret_of("second")));
  EXPECT_THAT(fetch(ops, "/metrics"), is_reply(200, R"({listener="grpc",outcome="refused"})"));
  crowd.clear();
  for (const std::string& url : {http, grpc})
    wait_until([&] { return call_oddly(url).outcome == "ok"; });
}

}  // namespace
}  // namespace stonecutter::test
