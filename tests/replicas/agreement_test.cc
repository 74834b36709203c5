// Two servers in this process, with one fake clock and one real PostgreSQL.
#include <future>

#include "cli/serve/server.h"
#include "stonecutter/v1/race_service.pb.h"
#include "support/exports.h"
#include "support/fake_clock.h"
#include "support/messages.h"
#include "support/postgres.h"
#include "support/threads.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;

constexpr v1::Game kGame = v1::GAME_BIRDS;

class Replicas : public testing::Test {
 protected:
  Replicas() {
    // Together, on an empty database.
    servers = all_at_once(2, [&](int i) {
      cli::ServerOptions options{folder / std::to_string(i), "127.0.0.1:0", "127.0.0.1:0"};
      options.database = database.url();
      options.service.generator = false;
      options.service.rate_limit = false;
      return std::make_shared<cli::Server>(options, clock);
    });
    v1::ImportLevelsRequest request;
    *request.add_levels() = easy_level(kGame, 0);
    ok(admin<v1::ImportLevelsResponse>(0, "ImportLevels", request));
    const auto listed = [&] {
      return ok(admin<v1::ExportLevelsResponse>(
                    1, "ExportLevels", parse<v1::ExportLevelsRequest>(R"({"game": "GAME_BIRDS"})")))
          .levels();
    };
    wait_until([&] { return !listed().empty(); });
    win = listed().at(0).solution();
  }

  [[nodiscard]] const std::string& url(int replica) const {
    return servers.at(static_cast<std::size_t>(replica))->http_url();
  }
  [[nodiscard]] Channel channel(int replica) const {
    return Channel(ok(open_transport(url(replica))), {5min, 5min, 1});
  }
  [[nodiscard]] Client at(int replica, const std::string& name) const {
    Client client = ok(Client::connect(url(replica), {5min, 5min, 1}));
    ok(client.sign_in("the device secret of " + name, name));
    return client;
  }
  // With the token that the other replica wrote down.
  template <typename Response>
  Result<Response> admin(int replica, const std::string& method,
                         const google::protobuf::MessageLite& request) const {
    const std::string token =
        lines_of(contents_of(folder / (std::to_string(1 - replica) + "/admin.token"))).at(0);
    return channel(replica).call<Response>("AdminService/" + method, request, token);
  }
  [[nodiscard]] int entries(int replica, const std::string& board) const {
    return ok(at(replica, "reader")
                  .list_entries(parse<v1::ListEntriesRequest>(R"({"board": ")" + board + "\"}")))
        .total_size();
  }

  Postgres database;
  TempFolder folder;
  FakeClock clock;
  std::vector<std::shared_ptr<cli::Server>> servers;
  v1::Move win;
};

TEST_F(Replicas, ANamedTokenFollowsTheMovesOfBothUntilItIsRevoked) {
  constexpr int kPlayers = 8;
  constexpr int kMovesEach = 60;
  const std::string token = ok(admin<v1::CreateAdminTokenResponse>(
                                   0, "CreateAdminToken",
                                   parse<v1::CreateAdminTokenRequest>(
                                       R"({"name": "warehouse", "role": "ADMIN_ROLE_FULL"})")))
                                .token();
  v1::ExportMovesRequest request;
  const auto next_page = [&] {
    return channel(1).call<v1::ExportMovesResponse>("AdminService/ExportMoves", request, token);
  };
  wait_until([&] { return next_page().has_value(); });

  auto playing = std::async(std::launch::async, [&] {
    return all_at_once(kPlayers, [&](int i) {
      Client client = at(i % 2, std::to_string(i));
      for (int turn = 1; turn <= kMovesEach; ++turn)
        ok(client.submit_move(kGame, turn, miss(kGame)));
      return i;
    });
  });
  std::map<std::string, int> turns;
  for (bool ended = false; !ended;) {
    ended = playing.wait_for(0s) == std::future_status::ready;
    const v1::ExportMovesResponse page = ok(next_page());
    for (const v1::ExportedMove& move : page.moves())
      ASSERT_EQ(move.turn(), ++turns[move.player_id()]);
    request.set_after(page.cursor());
  }
  EXPECT_THAT(turns, testing::AllOf(testing::SizeIs(playing.get().size()),
                                    testing::Each(testing::Pair(testing::_, kMovesEach))));

  ok(admin<v1::RevokeAdminTokenResponse>(
      0, "RevokeAdminToken", parse<v1::RevokeAdminTokenRequest>(R"({"name": "warehouse"})")));
  wait_until([&] { return refusal(next_page()) == "CODE_UNAUTHENTICATED TOKEN_INVALID"; });
}

TEST_F(Replicas, ShareTokensKeysMovesBansAndDeletions) {
  Client amy = at(0, "amy");
  const v1::SignInResponse session = ok(amy.sign_in("the device secret of amy"));
  const auto called_elsewhere = [&] {
    return refusal(channel(1).call<v1::GetCurrentLevelResponse>(
        "PlayService/GetCurrentLevel",
        parse<v1::GetCurrentLevelRequest>(R"({"game": "GAME_BIRDS"})"), session.token()));
  };
  ASSERT_EQ(called_elsewhere(), "ok");
  for (int turn = 1; turn <= 5; ++turn) {
    const auto replies =
        all_at_once(8, [&](int i) { return ok(at(i % 2, "amy").submit_move(kGame, turn, win)); });
    EXPECT_EQ(std::ranges::count(replies, false, &v1::SubmitMoveResponse::replayed), 1);
  }
  // Replica 1 has turn 6 in its cache.
  ok(amy.submit_move(kGame, 6, resign()));
  EXPECT_EQ(refusal(at(1, "amy").submit_move(kGame, 6, win)), "CODE_ABORTED STALE_TURN turn");
  wait_until([&] { return entries(0, "birds.all-time") + entries(1, "birds.all-time") == 2; });

  const auto leader_elsewhere = [&] {
    const auto request = parse<v1::ListEntriesRequest>(R"({"board": "birds.all-time"})");
    return ok(at(1, "reader").list_entries(request)).entries(0).display_name();
  };
  EXPECT_EQ(leader_elsewhere(), "amy");
  ok(amy.update_player("ada"));
  wait_until([&] { return leader_elsewhere() == "ada"; });

  const std::string key =
      ok(admin<v1::RotateKeysResponse>(0, "RotateKeys", v1::RotateKeysRequest())).key_id();
  wait_until([&] { return keys_at(url(1)).find(key) != std::string::npos; });
  v1::BanPlayerRequest ban;
  ban.set_player_id(session.player().id());
  ban.set_reason(std::string("a NUL \0 in it", 13));
  ok(admin<v1::BanPlayerResponse>(0, "BanPlayer", ban));
  wait_until([&] { return called_elsewhere() == "CODE_PERMISSION_DENIED PLAYER_BANNED"; });
  wait_until([&] { return entries(1, "birds.all-time") == 0; });
  ok(amy.delete_player());
  wait_until([&] { return called_elsewhere() == "CODE_UNAUTHENTICATED TOKEN_INVALID"; });
  EXPECT_EQ(database.query("SELECT count(*) FROM moves"), "0");
}

TEST_F(Replicas, DealOneDailySet) {
  const auto firsts = all_at_once(2, [&](int i) {
    return ok(at(i, std::to_string(i)).get_current_level(kGame, v1::MODE_DAILY)).level();
  });
  EXPECT_SAME(firsts[0], firsts[1]);
}

TEST_F(Replicas, MatchRaceAndStreamAcrossEachOther) {
  const auto search = parse<v1::FindRaceRequest>(R"({"game": "GAME_BIRDS", "size": 4})");
  const auto name = [](int i) { return "racer " + std::to_string(i); };
  all_at_once(4, [&](int i) { return ok(at(i % 2, name(i)).find_race(search)); });
  v1::WatchRaceRequest watch;
  watch.set_race_id(ok(at(0, name(1)).find_race(search)).race().id());
  const std::string token =
      ok(at(0, "spectator").sign_in("the device secret of spectator")).token();
  const auto follow = [&](int replica) {
    std::string story;
    ok(channel(replica).stream<v1::WatchRaceResponse>(
        "RaceService/WatchRace", watch,
        [&](const auto& message) {
          story += message.has_event() ? message.event().ShortDebugString() + "\n" : "";
        },
        token));
    return story;
  };
  auto first = std::async(std::launch::async, follow, 0);
  auto second = std::async(std::launch::async, follow, 1);
  clock.advance(5s);
  all_at_once(4, [&](int i) {
    for (int turn = 1; turn <= 8; ++turn)
      ok(at((i + turn) % 2, name(i))
             .submit_move(kGame, turn, turn % 2 == 0 ? win : miss(kGame), v1::MODE_RACE));
    return true;
  });
  // Both replicas find it due.
  clock.advance(5min);
  const std::string story = first.get();
  EXPECT_EQ(second.get(), story);
  EXPECT_EQ(lines_of(story).size(), 4 + 1 + 32 + 1);
  EXPECT_EQ(database.query("SELECT sum(races) FROM ratings"), "4");
  wait_until([&] { return entries(0, "birds.rating") + entries(1, "birds.rating") == 8; });
}

TEST_F(Replicas, OneThatHasFallenBehindTheTrimLoadsItsViewsAgain) {
  Client amy = at(0, "amy");
  ok(amy.submit_move(kGame, 1, win));
  ok(at(0, "zed").submit_move(kGame, 1, win));
  wait_until([&] { return entries(1, "birds.all-time") == 2; });
  // A ban whose change is trimmed before either replica has read it.
  database.query(R"(DO $$ BEGIN
      INSERT INTO restrictions (player, banned) SELECT id, 1 FROM players WHERE display_name = 'amy';
      INSERT INTO changes (kind, subject) SELECT 3, player FROM restrictions;
      INSERT INTO changes (kind, subject) VALUES (3, 1);
      DELETE FROM changes WHERE position < (SELECT max(position) FROM changes); END $$)");
  for (const int replica : {0, 1})
    wait_until([&] { return entries(replica, "birds.all-time") == 1; });
  EXPECT_THAT(refusal(amy.get_current_level(kGame)), testing::HasSubstr("PLAYER_BANNED"));
  ok(at(0, "bob").submit_move(kGame, 1, win));
  wait_until([&] { return entries(1, "birds.all-time") == 2; });
}

TEST_F(Replicas, CatchUpAfterTheirConnectionsAreLostAndHaveOneLeader) {
  const auto leaders = [&] {
    return database.query(
        "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND objid = 2 AND objsubid = 2");
  };
  EXPECT_EQ(leaders(), "1");
  ok(at(0, "amy").submit_move(kGame, 1, win));
  wait_until([&] { return entries(1, "birds.all-time") == 1; });
  // A ban of which no replica is notified.
  database.query(R"(DO $$ BEGIN
      PERFORM pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'stonecutter' AND pid != pg_backend_pid();
      INSERT INTO restrictions (player, banned) SELECT player, 1 FROM progress;
      INSERT INTO changes (kind, subject) SELECT 3, player FROM progress; END $$)");
  Client patient = ok(Client::connect(url(1)));
  wait_until([&] {
    return ok(patient.list_entries(parse<v1::ListEntriesRequest>(R"({"board": "birds.all-time"})")))
               .total_size() == 0;
  });
  wait_until([&] { return leaders() == "1"; });
}

}  // namespace
}  // namespace stonecutter::test
