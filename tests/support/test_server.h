#pragma once

#include <functional>
#include <optional>

#include "cli/serve/server.h"
#include "support/fake_clock.h"
#include "support/messages.h"
#include "support/temp_folder.h"

namespace stonecutter::test {

enum class Protocol : std::uint8_t { kGrpc, kHttp };

// A real server in this process, on free loopback ports, with a fake clock. Its generator and its
// rate limits are off unless `configure` turns them on. All such servers begin with one signing
// key.
class TestServer {
 public:
  explicit TestServer(const std::function<void(cli::ServerOptions&)>& configure = {});

  void restart(const std::function<void()>& while_stopped = {});

  // Imports easy levels.
  void stock(v1::Game game, int count) const;
  [[nodiscard]] std::vector<v1::Level> catalogue(v1::Game game) const;
  [[nodiscard]] v1::GetCatalogueStatsResponse catalogue_stats() const;
  // The stored solution, from the database itself.
  [[nodiscard]] v1::Move win(const v1::Level& level) const;

  [[nodiscard]] const std::string& url(Protocol protocol) const;
  // None of these retries, so that a test sees each refusal.
  [[nodiscard]] Channel channel(Protocol protocol) const;
  [[nodiscard]] Client visitor(Protocol protocol) const;
  [[nodiscard]] Client player(Protocol protocol, const std::string& name = "first") const;
  [[nodiscard]] std::string token(const std::string& name = "first") const;
  [[nodiscard]] std::string admin_token() const;

  template <typename Response>
  Result<Response> admin(const std::string& method, const google::protobuf::MessageLite& request,
                         Protocol protocol = Protocol::kHttp) const {
    return channel(protocol).call<Response>("AdminService/" + method, request, admin_token());
  }

  // The bytes of any method's reply; a stream's messages are joined.
  [[nodiscard]] Result<std::string> raw_reply(Protocol protocol,
                                              const google::protobuf::MethodDescriptor& method,
                                              const std::string& request,
                                              const std::string& token) const;

  // For the next restart.
  cli::ServerOptions& options() { return options_; }
  FakeClock& clock() { return clock_; }
  [[nodiscard]] const TempFolder& folder() const { return folder_; }

 private:
  TempFolder folder_;
  FakeClock clock_;
  cli::ServerOptions options_;
  std::optional<cli::Server> server_;
};

std::string secret_of(const std::string& name);

// For suites that run once for each protocol.
using OverBothProtocols = testing::TestWithParam<Protocol>;
std::ostream& operator<<(std::ostream& out, Protocol protocol);

}  // namespace stonecutter::test

#define RUN_OVER_BOTH_PROTOCOLS(suite)                                                     \
  INSTANTIATE_TEST_SUITE_P(Over, suite, testing::Values(Protocol::kGrpc, Protocol::kHttp), \
                           testing::PrintToStringParamName())
