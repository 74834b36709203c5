#include <list>

#include "net/callers.h"
#include "net/http/cors.h"

namespace stonecutter::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Http : public testing::Test {
 protected:
  [[nodiscard]] const std::string& url() const { return server.url(Protocol::kHttp); }
  [[nodiscard]] std::string ask(const std::string& request) const {
    return RawHttp(url()).send(request).reply();
  }

  TestServer server{
      [](cli::ServerOptions& options) { options.cors_origins = {"https://game.example"}; }};
};

TEST_F(Http, JsonRepliesPrintZeroValuesAndNoSolution) {
  server.stock(v1::GAME_BIRDS, 1);
  const std::string reply = ask(post("PlayService/GetCurrentLevel", R"({"game": "GAME_BIRDS"})",
                                     "authorization: bearer " + server.token() + "\r\n"));
  EXPECT_THAT(reply,
              is_reply(200, R"({"progress":{"turn":1,"phase":"PHASE_WARM_UP","triesLeft":0,)"));
  EXPECT_THAT(reply, AllOf(HasSubstr("Content-Type: application/json"), Not(HasSubstr("sol"))));
}

TEST_F(Http, AMisspeltFieldIsNamedInConnectsFormAndCostsNoStone) {
  server.stock(v1::GAME_BIRDS, 1);
  const std::string reply = ask(post(
      "PlayService/SubmitMove", R"({"game": 1, "turn": 1, "move": {"shot": {"vx": 1, "v_y": 1}}})",
      bearer(server.token())));
  EXPECT_THAT(
      reply,
      is_reply(400, R"({"code":"invalid_argument","message":"move.shot.v_y: unknown field;)"));
  EXPECT_THAT(reply, HasSubstr(R"("debug":{"reason":"INVALID_FIELD","field":"move.shot.v_y"})"));
  EXPECT_EQ(ok(server.player(Protocol::kGrpc).get_current_level(v1::GAME_BIRDS)).turn(), 1);
}

TEST_F(Http, GetServesOnlyMethodsWithoutSideEffects) {
  server.stock(v1::GAME_BIRDS, 1);
  const std::string find = "/stonecutter.v1.LevelService/FindLevels?connect=v1&";
  EXPECT_THAT(ask(get(find + "encoding=json&message=%7B%22game%22:+1%7d")),
              is_reply(200, R"("levels":[{"id")"));
  EXPECT_THAT(ask(get(find + "message=CAE%3D&base64=1&encoding=proto")),
              is_reply(200, "application/proto"));
  EXPECT_THAT(ask(get(find + "message=%2&base64=1&encoding=proto")), is_reply(400, "base64url"));
  EXPECT_THAT(ask(get(find + "message={}")), is_reply(415, "encoding=json"));
  EXPECT_THAT(ask(get("/stonecutter.v1.PlayService/SubmitMove?encoding=json&message={}")),
              is_reply(405, "Allow: POST\r\n"));
}

TEST_F(Http, SaysWhatIsWrongWithARequest) {
  constexpr const char* kSignIn = "PlayerService/SignIn";
  EXPECT_THAT(ask(post(kSignIn, "{")), is_reply(400, "MALFORMED_REQUEST"));
  EXPECT_THAT(ask(post(kSignIn, std::string(60'000, '['))), is_reply(400, "MALFORMED_REQUEST"));
  EXPECT_THAT(ask(post(kSignIn, "{}", "Content-Type: text/plain\r\n")),
              is_reply(415, "curl --json"));
  EXPECT_THAT(ask(post(kSignIn, "{}", "Content-Encoding: gzip\r\n")), is_reply(501, "identity"));
  EXPECT_THAT(ask(post("PlayerService/GetPlayer", "")), is_reply(401, "WWW-Authenticate: Bearer"));
  EXPECT_THAT(ask(post("No/Such", "{}")), is_reply(404, "UNKNOWN_METHOD"));
  EXPECT_THAT(ask("PRI * HTTP/2.0\r\n\r\n"), is_reply(400, "gRPC has a port of its own"));
  EXPECT_THAT(ask(get("/healthz", "X: " + std::string(8'100, 'x') + "\r\n")), is_reply(200));
  EXPECT_THAT(ask(get("/healthz", "X: " + std::string(8'200, 'x') + "\r\n")),
              is_reply(431, "8192"));
}

TEST_F(Http, AnOversizedBodyIsRefusedBeforeItIsRead) {
  EXPECT_THAT(ask(post_head("PlayerService/SignIn", 65'537, "Expect: 100-continue\r\n")),
              is_reply(429, "65536"));
  const std::string chunk = "8000\r\n" + std::string(0x8000, ' ') + "\r\n";
  const std::string head =
      "POST /stonecutter.v1.PlayerService/SignIn HTTP/1.1\r\nContent-Type: "
      "application/json\r\nTransfer-Encoding: chunked\r\n\r\n";
  EXPECT_THAT(ask(head + chunk + "2\r\n{}\r\n0\r\n\r\n"), is_reply(400, "deviceSecret"));
  EXPECT_THAT(ask(head + chunk + chunk + chunk), is_reply(429, "REQUEST_TOO_LARGE"));
}

TEST_F(Http, KeepsAConnectionForPipelinedRequestsUntilAskedToClose) {
  RawHttp connection(url());
  connection.send(get("/healthz") + post("No/Such", "{}") +
                  get("/readyz", "Connection: close\r\n"));
  for (const int status : {200, 404, 200}) EXPECT_THAT(connection.reply(), is_reply(status));
  EXPECT_EQ(connection.reply(), "");
  EXPECT_EQ(body_of(ask("HEAD /healthz HTTP/1.0\r\n\r\n")), "");
}

TEST_F(Http, StreamsJsonInConnectsEnvelopesAndEndsWithAnyError) {
  using namespace std::string_literals;
  const auto streamed = [&](const std::string& body) {
    RawHttp connection(url());
    const std::string head = connection
                                 .send(post("LeaderboardService/ExportBoard", body,
                                            "Content-Type: application/connect+json\r\n"))
                                 .reply();
    EXPECT_THAT(head, is_reply(200, "Transfer-Encoding: chunked"));
    // A chunked body ends in a blank line, as a head does.
    return connection.reply();
  };
  EXPECT_THAT(streamed("\0\0\0\0\x18"s + R"({"board":"birds.weekly"})"),
              AllOf(HasSubstr(R"({"text":"{\"header)"), HasSubstr("\2\0\0\0\2{}\r\n0\r\n"s)));
  EXPECT_THAT(streamed("\0\0\0\0\2{}"s),
              HasSubstr(R"({"error":{"code":"invalid_argument","message":"board: )"));
  EXPECT_THAT(streamed("\0\0\0\0\3{}"s), HasSubstr("MALFORMED_REQUEST"));
  EXPECT_THAT(ask(post("LeaderboardService/ExportBoard", "{}")),
              is_reply(415, "application/connect+json"));
}

TEST_F(Http, AnswersCorsForConfiguredOriginsOnly) {
  const std::string preflight =
      "OPTIONS /stonecutter.v1.PlayService/SubmitMove HTTP/1.1\r\nOrigin: https://";
  const std::string allowed = "Access-Control-Allow-Origin: https://game.example\r\n";
  EXPECT_THAT(ask(preflight + "game.example\r\n\r\n"),
              AllOf(is_reply(204, allowed), HasSubstr("Authorization")));
  EXPECT_THAT(ask(preflight + "game.example.org\r\n\r\n"), Not(HasSubstr("Access-Control")));
  EXPECT_THAT(ask(post("PlayerService/GetPlayer", "{}", "Origin: https://game.example\r\n")),
              is_reply(401, allowed));
}

TEST_F(Http, HeadWorksWhereverGetDoes) {
  for (const std::string target :
       {"/", "/readyz", "/.well-known/jwks.json",
        "/stonecutter.v1.LevelService/ListGames?encoding=json&message={}"}) {
    const std::string length = std::to_string(body_of(ask(get(target))).size());
    EXPECT_THAT(
        RawHttp(url()).send("HEAD " + target + " HTTP/1.1\r\nConnection: close\r\n\r\n").rest(),
        AllOf(is_reply(200, "Content-Length: " + length + "\r\n"), testing::EndsWith("\r\n\r\n")));
  }
  EXPECT_THAT(ask("PUT /stonecutter.v1.LevelService/ListGames HTTP/1.1\r\n\r\n"),
              is_reply(405, "Allow: GET, HEAD, POST\r\n"));
}

TEST_F(Http, TakesAWholeUrlAsTheTarget) {
  EXPECT_THAT(ask(get("http://game.example:80/healthz")), is_reply(200, "ok\n"));
  EXPECT_THAT(
      ask(get("HTTPS://[::1]/stonecutter.v1.LevelService/ListGames?encoding=json&message={}")),
      is_reply(200, "birds"));
  for (const char* root : {"http://game.example", "http://game.example?to=/healthz"})
    EXPECT_EQ(body_of(ask(get(root))), body_of(ask(get("/"))));
  EXPECT_THAT(ask(get("//game.example/healthz")), is_reply(404));
}

TEST_F(Http, AStreamToHttp10EndsWithItsConnectionEvenIfThatWasToBeKept) {
  using namespace std::string_literals;
  std::string request =
      post("LeaderboardService/ExportBoard", "\0\0\0\0\x18"s + R"({"board":"birds.weekly"})",
           "Content-Type: application/connect+json\r\nConnection: keep-alive\r\nExpect: "
           "100-continue\r\n");
  request.replace(request.find("HTTP/1.1"), 8, "HTTP/1.0");
  const std::string reply = RawHttp(url()).send(request).rest();
  EXPECT_THAT(reply, AllOf(is_reply(200, "Connection: close"), Not(HasSubstr("chunked")),
                           testing::EndsWith("\2\0\0\0\2{}"s)));
  EXPECT_EQ(body_of(reply).at(0), '\0');
}

TEST_F(Http, ACompressedStreamIsUnimplemented) {
  using namespace std::string_literals;
  const auto with = [&](const std::string& coding, char flags) {
    return RawHttp(url())
        .send(post("LeaderboardService/ExportBoard", flags + "\0\0\0\2{}"s,
                   "Content-Type: application/connect+json\r\nConnection: "
                   "close\r\nConnect-Content-Encoding: " +
                       coding + "\r\n"))
        .rest();
  };
  EXPECT_THAT(with("gzip", 1), AllOf(is_reply(200, R"({"error":{"code":"unimplemented")"),
                                     HasSubstr("Connect-Accept-Encoding: identity")));
  EXPECT_THAT(with("identity", 0), HasSubstr("board: "));
  EXPECT_THAT(with("identity", 1), HasSubstr("MALFORMED_REQUEST"));
}

TEST_F(Http, EveryReplyHasADate) {
  for (const std::string& request :
       {get("/healthz"), get("/none"), std::string("nonsense\r\n\r\n")}) {
    EXPECT_THAT(ask(request),
                testing::ContainsRegex(
                    "\r\nDate: [A-Z][a-z]{2}, [0-9]{2} [A-Z][a-z]{2} 2[0-9]{3} [0-9:]{8} GMT\r\n"));
  }
}

TEST(Cors, AnOriginIsWrittenAsABrowserWouldOrIsNone) {
  for (const char* text :
       {"https://game.example/", "HTTPS://Game.Example", "https://game.example:443/"})
    EXPECT_EQ(net::tidy_origin(text), "https://game.example");
  EXPECT_EQ(net::tidy_origin("http://[::1]:80"), "http://[::1]");
  for (const char* tidy : {"*", "null", "http://game.example:443", "capacitor://localhost"})
    EXPECT_EQ(net::tidy_origin(tidy), tidy);
  for (const char* wrong :
       {"", "game.example", "https://", "https://game.example/play", "https://*.example",
        "https://a@b", "https://a:65536", "https://a:", "https://a b", "https://spël.example"})
    EXPECT_EQ(net::tidy_origin(wrong), std::nullopt) << wrong;
}

TEST(Cors, RefusalsOfRequestsThatWereNotReadHaveTheHeadersToo) {
  const std::string origin = "Origin: https://game.example\r\n";
  for (const bool several : {false, true}) {
    TestServer server([&](cli::ServerOptions& options) {
      options.cors_origins = {"https://game.example"};
      if (several) options.cors_origins.emplace_back("https://other.example");
      options.request_timeout_ms = 500;
    });
    const auto allows = [](int status, const std::string& allowed) {
      return AllOf(is_reply(status, "Access-Control-Allow-Origin: " + allowed + "\r\n"),
                   HasSubstr("Expose-Headers: Retry-After"), HasSubstr("Date: "));
    };
    const std::string unread = several ? "*" : "https://game.example";
    const std::string& url = server.url(Protocol::kHttp);
    RawHttp large(url);
    RawHttp slow_head(url);
    RawHttp slow_body(url);
    large.send(get("/healthz", origin + "X: " + std::string(8'200, 'x') + "\r\n"));
    slow_head.send("GET /healthz HTTP/1.1\r\n" + origin);
    slow_body.send(post_head("PlayerService/SignIn", 10, origin));
    EXPECT_THAT(large.reply(), allows(431, unread));
    EXPECT_THAT(slow_head.reply(), allows(408, unread));
    EXPECT_THAT(slow_body.reply(), allows(408, "https://game.example"));

    server.options().max_connections = 1;
    server.restart();
    const RawHttp only(server.url(Protocol::kHttp));
    EXPECT_THAT(RawHttp(server.url(Protocol::kHttp)).reply(), allows(503, unread));
  }
}

TEST(HttpLimits, ARequestThatNeverArrivesWholeIsTimedOut) {
  const TestServer server([](cli::ServerOptions& options) { options.request_timeout_ms = 200; });
  for (const std::string& part :
       {std::string("POST /"), post_head("PlayerService/SignIn", 10) + "{"}) {
    EXPECT_THAT(RawHttp(server.url(Protocol::kHttp)).send(part).reply(),
                is_reply(408, "REQUEST_TIMEOUT"));
  }
}

TEST(HttpLimits, PastTheLimitOfConnectionsANewOneIsTurnedAwayAndOldOnesAreServed) {
  const TestServer server([](cli::ServerOptions& options) { options.max_connections = 20; });
  std::list<RawHttp> held;
  std::string reply;
  do {
    ASSERT_LT(held.size(), 70);
    reply = held.emplace_back(server.url(Protocol::kHttp)).send(get("/healthz")).reply();
  } while (reply.starts_with("HTTP/1.1 200"));
  EXPECT_THAT(reply, AllOf(is_reply(503, "OVERLOADED"), HasSubstr("Retry-After: 1")));
  EXPECT_THAT(held.front().send(get("/healthz")).reply(), is_reply(200));
}

}  // namespace
}  // namespace stonecutter::test
