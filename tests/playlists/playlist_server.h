#pragma once

#include "accounts/studio_server.h"
#include "evidence/verify/export_check.h"
#include "support/sums_game.h"

namespace stonecutter::test {

// An operator and players of the game "sums", whose levels are made in no time, on any server.
class PlaylistCalls {
 public:
  using Json = nlohmann::json;

  // From the members of a playlist, which is named "cup" unless they say otherwise.
  static std::string playlist_json(const std::string& members);

  Result<v1::CreatePlaylistResponse> create(const std::string& members);
  Result<v1::UpdatePlaylistResponse> update(const std::string& members);
  Result<v1::ClosePlaylistResponse> close();
  Result<v1::PreviewPlaylistResponse> preview(const std::string& day = {});
  Result<v1::ReplacePlaylistLevelResponse> replace(const std::string& id,
                                                   const std::string& new_id = {},
                                                   const std::string& day = {});
  // Their ids. Each is new. `use` is a member such as "private".
  Words import_levels(int count, const std::string& use = {}, int difficulty = 100);
  // The member "fixed".
  static std::string fixed(const Words& ids);

  // Each of these is as the player of that name, who is created on first use.
  Result<v1::GetCurrentLevelResponse> look(const std::string& player = "amy");
  v1::Progress progress(const std::string& player = "amy") { return ok(look(player)).progress(); }
  // At the current turn, unless one is given.
  Result<v1::SubmitMoveResponse> send(const v1::Move& move, const std::string& player = "amy",
                                      int turn = 0);
  v1::SubmitMoveResponse win(const std::string& player = "amy", int times = 1);
  v1::ListRunsResponse runs(const std::string& player = "amy");

  static v1::Move winning(const v1::Level& level);
  static v1::Move wrong() { return custom_move(""); }
  static v1::Move restart() { return parse<v1::Move>(R"({"restart": {}})"); }

  Result<v1::ListEntriesResponse> entries(const std::string& board = "sums.playlist.cup");
  // Such as "amy:200 zed:100".
  std::string scores(const std::string& board = "sums.playlist.cup");
  [[nodiscard]] Result<std::string> exported(const std::string& board = "sums.playlist.cup") const;
  [[nodiscard]] evidence::ExportReport verified(const std::string& file,
                                                const std::string& receipt = {}) const;
  [[nodiscard]] bool is_public(const std::string& level);

  template <typename Response, typename Request>
  Result<Response> call(const std::string& method, const Json& request,
                        const std::string& player = {}) {
    const std::string token = method.starts_with("Admin") ? admin_token : token_of(player);
    return channel().call<Response>(method, parse<Request>(request.dump()), token);
  }

  void talk_to(const TestServer& server) {
    url = server.url(Protocol::kHttp);
    admin_token = server.admin_token();
  }

  SumsGame game;
  std::string playlist = "cup";  // The one that is played and looked after.
  std::string url;
  std::string admin_token;
  std::map<std::string, std::string> tokens;  // Of those who do not sign in as guests.

 private:
  [[nodiscard]] Channel channel() const;
  std::string token_of(const std::string& player);
  [[nodiscard]] Json play_key() const { return {{"gameName", "sums"}, {"playlist", playlist}}; }

  int last_sum_ = 40'000;  // The game generates none above this.
};

// One of several servers on a PostgreSQL, each with a clock of its own.
struct SumsReplica : PlaylistCalls {
  explicit SumsReplica(const Postgres& database)
      : server([&](cli::ServerOptions& options) {
          options.database = database.url();
          options.service.games.push_back(game.parts());
        }) {
    talk_to(server);
  }

  void restart_server() {
    server.restart();
    talk_to(server);
  }

  TestServer server;
};

// With one server, on either store, that trusts the test's provider.
class PlaylistServer : public testing::TestWithParam<StoreKind>, protected PlaylistCalls {
 protected:
  PlaylistServer() { talk_to(server); }

  void restart_server() {
    server.restart();
    talk_to(server);
  }
  std::string query(const std::string& sql) const {  // NOLINT(modernize-use-nodiscard)
    return query_store(server, postgres.get(), sql);
  }
  // The clock starts at 2027-01-15T08:00:00Z, a Friday.
  void wait_for(const std::string& time, std::chrono::milliseconds more = {});

  TempFolder files;
  std::unique_ptr<Postgres> postgres =
      GetParam() == StoreKind::kPostgres ? std::make_unique<Postgres>() : nullptr;
  TestServer server{[this](cli::ServerOptions& options) {
    if (postgres) options.database = postgres->url();
    options.service.games.push_back(game.parts());
    options.service.identity_provider = {
        cli::keys_in_file(files.write("keys.json", jwks_of({0}))), "studio", {"game"}};
  }};
};

std::string text_of(const google::protobuf::Timestamp& time);
Words ids_in(const v1::PreviewPlaylistResponse& preview);

inline std::string frozen(const std::string& field) {
  return "CODE_FAILED_PRECONDITION PLAYLIST_FROZEN " + field;
}

}  // namespace stonecutter::test

#define RUN_ON_SQLITE(suite)                                               \
  INSTANTIATE_TEST_SUITE_P(On, suite, testing::Values(StoreKind::kSqlite), \
                           testing::PrintToStringParamName())
