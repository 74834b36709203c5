// The SDK and the commands, through a reverse proxy with a firewall.
#include "polling.h"
#include "support/certificates.h"
#include "support/exports.h"
#include "support/process.h"
#include "support/test_server.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;

class Gateway : public testing::Test {
 protected:
  // Gives its URL. `options` is the members of a JSON object: see gateway.cjs.
  std::string start(const std::string& options, Protocol protocol = Protocol::kHttp) {
    gateway.emplace(
        Words{"node", "tests/client-sdk/gateway.cjs", server.url(protocol), "{" + options + "}"});
    return lines_of(gateway->read_line()).at(0);
  }

  static std::string exported(Client& client) { return ok(export_text(client, "birds.all-time")); }

  TestServer server;
  std::optional<Process> gateway;
};

TEST_F(Gateway, CallsStreamsAndTheProbePassAFirewallThatWantsAUserAgent) {
  const std::string url = start("");
  Client client = ok(Client::connect(url, endless_patience()));
  ok(client.sign_in(secret_of("first")));
  EXPECT_THAT(exported(client), HasSubstr("birds.all-time"));
  EXPECT_EQ(stonecutter({"health", "--server", url, "--timeout", "60"}).out, "ok\n");
}

TEST_F(Gateway, ItsPassingFailuresAreRetriedInCallsAndStreams) {
  const std::string statuses =
      R"("statuses": [408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524, 525, 527, 530])";
  for (const Protocol protocol : {Protocol::kHttp, Protocol::kGrpc}) {
    int pauses = 0;
    Options options = endless_patience(100);
    options.pause = [&](auto) { ++pauses; };
    ok(ok(Client::connect(start(statuses, protocol), options)).sign_in(secret_of("first")));
    EXPECT_EQ(pauses, 15) << protocol;
    Client client = ok(Client::connect(start(statuses, protocol), options));
    EXPECT_THAT(exported(client), HasSubstr("birds.all-time"));
    EXPECT_EQ(pauses, 30) << protocol;
  }
}

TEST_F(Gateway, ItsLastingRefusalsAreNotRetried) {
  for (const Protocol protocol : {Protocol::kHttp, Protocol::kGrpc}) {
    Client client = ok(Client::connect(start(R"("statuses": [400, 403, 413, 501, 505])", protocol),
                                       endless_patience(100)));
    for (const char* status : {"400", "403", "413", "501", "505"}) {
      const auto boards = client.list_boards({});
      ASSERT_FALSE(boards.has_value()) << protocol;
      EXPECT_THAT(boards.error().message, HasSubstr(status));
    }
  }
  // The server's own 500 is a fault, which asking again would only repeat.
  EXPECT_EQ(error_of_http_reply(500, R"({"code": "internal"})").code, v1::CODE_INTERNAL);
}

TEST_F(Gateway, ServesTheSdkAndTheCommandsUnderAPath) {
  server.stock(v1::GAME_BIRDS, 2);
  const CertificateFiles files = make_certificates(server.folder());
  const std::string origin = start(R"("prefix": "/my/game", "cert": ")" + files.certificate +
                                   R"(", "key": ")" + files.key + '"');
  Options options = endless_patience();
  options.trust.ca_file = files.authority;
  for (const std::string& url : {origin + "/my/game", origin + "/my/game/"}) {
    Client client = ok(Client::connect(url, options));
    ok(client.sign_in(secret_of("first")));
    EXPECT_THAT(exported(client), HasSubstr("birds.all-time"));
    EXPECT_EQ(stonecutter({"health", "--server", url, "--timeout", "60"}).out, "ok\n");
    EXPECT_THAT(stonecutter({"board", "list", "--server", url, "--ca-file", files.authority}).out,
                HasSubstr("birds.all-time"));
    EXPECT_THAT(stonecutter({"bot", "--game", "birds", "--levels", "1", "--server", url,
                             "--ca-file", files.authority})
                    .out,
                HasSubstr(R"("wins":1,)"));
  }
}

TEST_F(Gateway, APathThatCannotWorkIsExplained) {
  const std::string http = server.url(Protocol::kHttp);
  for (const auto& [url, why] :
       {std::pair{server.url(Protocol::kGrpc) + "/game", "gRPC cannot be served under a path"},
        {http + "/game", "is there a proxy that takes /game off the path?"},
        {http + "/game?key=1", "no query or fragment"},
        {http + "/game#top", "no query or fragment"},
        {http + "/my game", "must be percent-encoded"},
        {http + "/a\r\nb", "must be percent-encoded"}}) {
    EXPECT_THAT(stonecutter({"board", "list", "--server", url}).err, HasSubstr(why));
    EXPECT_THAT(stonecutter({"health", "--server", url}).err, HasSubstr(why));
  }
}

}  // namespace
}  // namespace stonecutter::test
