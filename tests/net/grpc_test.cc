#include "support/test_server.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;

// These requests are small enough to spell out as bytes.
Result<std::string> ask(const TestServer& server, const char* method, const std::string& request) {
  return ok(open_transport(server.url(Protocol::kGrpc)))
      ->send({method, request, {}, std::chrono::minutes(1)});
}

std::string text_field(char tag, const std::string& text) {
  return std::string{tag, static_cast<char>(text.size())} + text;
}

TEST(Grpc, ReportsHealth) {
  const TestServer server;
  constexpr const char* kCheck = "/grpc.health.v1.Health/Check";
  constexpr const char* kServing = "\x08\x01";
  EXPECT_EQ(ok(ask(server, kCheck, "")), kServing);
  EXPECT_EQ(ok(ask(server, kCheck, text_field('\x0a', "stonecutter.v1.PlayService"))), kServing);
  EXPECT_EQ(ask(server, kCheck, text_field('\x0a', "other")).error().code, v1::CODE_NOT_FOUND);
}

TEST(Grpc, ReflectionListsAndDescribesEveryService) {
  const TestServer server;
  constexpr const char* kReflect = "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";
  const std::string listed = ok(ask(server, kReflect, text_field('\x3a', "")));
  const std::vector<std::pair<std::string, std::string>> services{
      {"stonecutter.v1.PlayService", "SubmitMove"},
      {"stonecutter.v1.PlayerService", "SignIn"},
      {"stonecutter.v1.LevelService", "CheckMove"},
      {"stonecutter.v1.LeaderboardService", "ExportBoard"},
      {"stonecutter.v1.AdminService", "ImportLevels"},
      {"grpc.health.v1.Health", "HealthCheckRequest"}};
  for (const auto& [service, part] : services) {
    EXPECT_THAT(listed, HasSubstr(service));
    EXPECT_THAT(ok(ask(server, kReflect, text_field('\x22', service))), HasSubstr(part));
  }
  EXPECT_THAT(ok(ask(server, kReflect, text_field('\x22', "stonecutter.v1.Shot"))),
              HasSubstr("releaseTick"));
}

}  // namespace
}  // namespace stonecutter::test
