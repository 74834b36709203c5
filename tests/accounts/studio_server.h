#pragma once

#include <memory>

#include "cli/serve/key_sources.h"
#include "support/database.h"
#include "support/issuer.h"
#include "support/postgres.h"
#include "support/test_server.h"

namespace stonecutter::test {

enum class StoreKind : std::uint8_t { kSqlite, kPostgres };

inline std::ostream& operator<<(std::ostream& out, StoreKind kind) {
  return out << (kind == StoreKind::kSqlite ? "Sqlite" : "Postgres");
}

inline Result<v1::SignInResponse> sign_in_with(const TestServer& server, const std::string& token) {
  v1::SignInRequest request;
  request.set_identity_token(token);
  return server.channel(Protocol::kHttp).call<v1::SignInResponse>("PlayerService/SignIn", request);
}

// The first value that it gives, as text. `postgres` is null for a server on SQLite.
inline std::string query_store(const TestServer& server, const Postgres* postgres,
                               const std::string& sql) {
  if (postgres != nullptr) return postgres->query(sql);
  store::SqliteConnection database = write_database(server);
  const auto values = database.values<std::int64_t>(sql);
  return values.empty() ? "" : std::to_string(values.front());
}

// A server that requires the identities of the test's provider, on either store. It has one level.
class StudioServer : public testing::TestWithParam<StoreKind> {
 protected:
  StudioServer() {
    server.stock(v1::GAME_BIRDS, 1);
    winning = server.catalogue(v1::GAME_BIRDS).at(0).solution();
  }

  template <typename Response, typename Request>
  Result<Response> call(const std::string& method, const std::string& json,
                        const std::string& token) const {
    return server.channel(Protocol::kHttp).call<Response>(method, parse<Request>(json), token);
  }

  [[nodiscard]] v1::SignInResponse known(const std::string& subject) const {
    return ok(sign_in_with(server, identity_token(subject)));
  }
  [[nodiscard]] Result<v1::LinkIdentityResponse> link(const std::string& token,
                                                      const std::string& subject) const {
    return call<v1::LinkIdentityResponse, v1::LinkIdentityRequest>(
        "PlayerService/LinkIdentity", R"({"identityToken": ")" + identity_token(subject) + "\"}",
        token);
  }
  [[nodiscard]] Result<v1::GetPlayerResponse> get_player(const std::string& token) const {
    return call<v1::GetPlayerResponse, v1::GetPlayerRequest>("PlayerService/GetPlayer", "{}",
                                                             token);
  }
  [[nodiscard]] std::string id_of(const std::string& token) const {
    return ok(get_player(token)).player().id();
  }
  void delete_player(const std::string& token) const {
    ok(call<v1::DeletePlayerResponse, v1::DeletePlayerRequest>("PlayerService/DeletePlayer", "{}",
                                                               token));
  }

  [[nodiscard]] Result<v1::Progress> progress(const std::string& token,
                                              v1::Mode mode = v1::MODE_ENDLESS) const {
    return call<v1::GetCurrentLevelResponse, v1::GetCurrentLevelRequest>(
               "PlayService/GetCurrentLevel",
               R"({"game": "GAME_BIRDS", "mode": ")" + v1::Mode_Name(mode) + "\"}", token)
        .map([](const auto& response) { return response.progress(); });
  }
  Result<v1::SubmitMoveResponse> play(const std::string& token, const v1::Move& move,
                                      v1::Mode mode = v1::MODE_ENDLESS) {
    auto request = parse<v1::SubmitMoveRequest>(R"({"game": "GAME_BIRDS"})");
    request.set_mode(mode);
    request.set_turn(ok(progress(token, mode)).turn());
    *request.mutable_move() = move;
    return server.channel(Protocol::kHttp)
        .call<v1::SubmitMoveResponse>("PlayService/SubmitMove", request, token);
  }

  // With the server's own token, unless another is given.
  template <typename Response, typename Request>
  Result<Response> admin(const std::string& method, const std::string& json,
                         const std::string& token = {}) const {
    return call<Response, Request>("AdminService/" + method, json,
                                   token.empty() ? server.admin_token() : token);
  }
  static std::string about(const std::string& player, const std::string& more = {}) {
    return R"({"playerId": ")" + player + "\"" + more + "}";
  }
  [[nodiscard]] v1::GetPlayerSummaryResponse summary(const std::string& player) const {
    return ok(admin<v1::GetPlayerSummaryResponse, v1::GetPlayerSummaryRequest>("GetPlayerSummary",
                                                                               about(player)));
  }
  void ban(const std::string& player, const std::string& token = {}) const {
    ok(admin<v1::BanPlayerResponse, v1::BanPlayerRequest>(
        "BanPlayer", about(player, R"(, "reason": "a test")"), token));
  }

  std::string query(const std::string& sql) const {  // NOLINT(modernize-use-nodiscard)
    return query_store(server, postgres.get(), sql);
  }

  TempFolder files;
  std::unique_ptr<Postgres> postgres =
      GetParam() == StoreKind::kPostgres ? std::make_unique<Postgres>() : nullptr;
  TestServer server{[this](cli::ServerOptions& options) {
    if (postgres) options.database = postgres->url();
    options.service.identity_provider = {
        cli::keys_in_file(files.write("keys.json", jwks_of({0}))), "studio", {"game"}};
    options.service.require_identity = true;
  }};
  v1::Move winning;
};

}  // namespace stonecutter::test

#define RUN_ON_BOTH_STORES(suite)                                                                \
  INSTANTIATE_TEST_SUITE_P(On, suite, testing::Values(StoreKind::kSqlite, StoreKind::kPostgres), \
                           testing::PrintToStringParamName())
