#include <future>

#include "net/bare_server.h"
#include "net/grpc/grpc_server.h"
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

using Reflection = testing::TestWithParam<std::string>;

TEST_P(Reflection, ListsAndDescribesEveryService) {
  const TestServer server;
  const auto reflect = [&](char tag, const std::string& text) {
    const std::string path =
        "/grpc.reflection." + GetParam() + ".ServerReflection/ServerReflectionInfo";
    return ok(ask(server, path.c_str(), text_field(tag, text)));
  };
  const std::string listed = reflect('\x3a', "");
  const std::vector<std::pair<std::string, std::string>> services{
      {"stonecutter.v1.PlayService", "SubmitMove"},
      {"stonecutter.v1.PlayerService", "SignIn"},
      {"stonecutter.v1.LevelService", "CheckMove"},
      {"stonecutter.v1.LeaderboardService", "ExportBoard"},
      {"stonecutter.v1.AdminService", "ImportLevels"},
      {"grpc.health.v1.Health", "HealthCheckRequest"},
      {"grpc.reflection.v1.ServerReflection", "ExtensionRequest"},
      {"grpc.reflection.v1alpha.ServerReflection", "ExtensionRequest"}};
  for (const auto& [service, part] : services) {
    EXPECT_THAT(listed, HasSubstr(service));
    EXPECT_THAT(reflect('\x22', service), HasSubstr(part));
  }
  EXPECT_THAT(reflect('\x22', "stonecutter.v1.Shot"), HasSubstr("releaseTick"));
  EXPECT_THAT(reflect('\x22', "stonecutter.v1.PlayService.SubmitMove"), HasSubstr("releaseTick"));
  EXPECT_THAT(reflect('\x1a', "google/protobuf/duration.proto"), HasSubstr("nanos"));
  for (const char tag : {'\x1a', '\x22', '\x32'})
    EXPECT_THAT(reflect(tag, "other"), HasSubstr("has this name"));
  EXPECT_THAT(reflect('\x2a', text_field('\x0a', "stonecutter.v1.Shot")), HasSubstr("no file"));
}

INSTANTIATE_TEST_SUITE_P(Grpc, Reflection, testing::Values("v1", "v1alpha"));

struct HeldHandler {
  service::Task<v1::ListBoardsResponse> list(const service::Caller&, const v1::ListBoardsRequest&) {
    co_await service::suspend(
        [this](service::Resume resume) { held.set_value(std::move(resume)); });
    co_return v1::ListBoardsResponse();
  }

  std::promise<service::Resume> held;
};

TEST(Grpc, StoppingWaitsForAHandlerWhoseClientHasGone) {
  using namespace std::chrono_literals;
  HeldHandler handler;
  BareServer bare;
  bare.api.add(service::Access::kAnyone, handler, &HeldHandler::list);
  bare.context.lifecycle.open(bare.api, [] { return true; });
  std::string url;
  net::GrpcServer grpc(bare.context, bare.listen("grpc", url));
  service::Resume resume;
  {
    const std::jthread client([&](const std::stop_token& stop) {
      EXPECT_FALSE(
          ok(open_transport(url))
              ->send({"/stonecutter.v1.LeaderboardService/ListBoards", "", {}, 1min, {}, stop}));
    });
    resume = handler.held.get_future().get();
  }
  auto stopped =
      std::async(std::launch::async, [&] { grpc.drain(std::chrono::steady_clock::now()); });
  EXPECT_EQ(stopped.wait_for(300ms), std::future_status::timeout);
  std::exchange(resume, nullptr)();
  stopped.get();
  bare.context.loops.join();
}

}  // namespace
}  // namespace stonecutter::test
