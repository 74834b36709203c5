#include <future>
#include <map>

#include "accounts/studio_server.h"
#include "store/postgres/pg_connection.h"
#include "support/database.h"
#include "support/programs.h"
#include "support/threads.h"
#include "support/waiting.h"
#include "wire/codec/json.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

class MoveExport : public StudioServer {
 protected:
  [[nodiscard]] Result<v1::ExportMovesResponse> page_after(const std::string& after,
                                                           bool skip_removed = false) const {
    v1::ExportMovesRequest request;
    request.set_after(after);
    request.set_skip_removed(skip_removed);
    return server.admin<v1::ExportMovesResponse>("ExportMoves", request);
  }

  // From `cursor`, which it moves on.
  std::vector<v1::ExportedMove> catch_up() {
    std::vector<v1::ExportedMove> moves;
    for (bool more = true; more;) {
      const v1::ExportMovesResponse page = ok(page_after(cursor));
      moves.insert(moves.end(), page.moves().begin(), page.moves().end());
      cursor = page.cursor();
      more = page.has_more();
    }
    return moves;
  }
  std::vector<int> new_turns() {
    std::vector<int> turns;
    for (const v1::ExportedMove& move : catch_up()) turns.push_back(move.turn());
    return turns;
  }

  void miss_times(const std::string& name, int times) {
    Client client = server.player(Protocol::kHttp, name);
    for (int turn = ok(client.get_current_level(v1::GAME_BIRDS)).turn(); times-- > 0; ++turn)
      ok(client.submit_move(v1::GAME_BIRDS, turn, miss(v1::GAME_BIRDS)));
  }

  std::string cursor;
};
RUN_ON_BOTH_STORES(MoveExport);

TEST_P(MoveExport, GivesEveryMoveOnceWhilePlayersPlay) {
  constexpr int kPlayers = 16;
  constexpr int kMovesEach = 65;
  auto playing = std::async(std::launch::async, [&] {
    all_at_once(kPlayers, [&](int i) {
      miss_times("player " + std::to_string(i), kMovesEach);
      return 0;
    });
  });
  Words cursors;
  std::map<std::string, int> turns;
  for (bool ended = false; !ended;) {
    ended = playing.wait_for(20ms) == std::future_status::ready;
    for (const v1::ExportedMove& move : catch_up()) {
      ASSERT_EQ(move.turn(), ++turns[move.player_id()]);
      cursors.push_back(move.cursor());
    }
  }
  playing.get();
  ASSERT_EQ(cursors.size(), kPlayers * kMovesEach);
  EXPECT_TRUE(std::ranges::is_sorted(cursors));
  const v1::ExportMovesResponse first = ok(page_after(""));
  EXPECT_EQ(std::tuple(first.moves_size(), first.has_more(), first.cursor()),
            std::tuple(1'000, true, cursors[999]));
  const v1::ExportMovesResponse last = ok(page_after(cursors[39]));
  EXPECT_EQ(std::tuple(last.moves(0).cursor(), last.moves_size(), last.has_more()),
            std::tuple(cursors[40], 1'000, false));
}

TEST_P(MoveExport, ACursorOutlastsDeletionsAndIsRefusedByNameBehindWhatIsKept) {
  EXPECT_THAT(new_turns(), ElementsAre());
  miss_times("amy", 2);
  miss_times("zed", 3);
  EXPECT_THAT(new_turns(), ElementsAre(1, 2, 1, 2, 3));
  // The last numbers are free again, and must not be given.
  delete_player(server.token("zed"));
  server.restart();
  EXPECT_THAT(new_turns(), ElementsAre());
  const v1::SubmitMoveResponse won = ok(play(server.token("amy"), winning));
  const v1::ExportedMove move = catch_up().at(0);
  EXPECT_EQ(
      std::tuple(move.player_id(), move.game_name(), move.mode(), move.turn(), move.run_id(),
                 move.level_id(), move.difficulty()),
      std::tuple(id_of(server.token("amy")), "birds", v1::MODE_ENDLESS, 3, won.progress().run_id(),
                 won.progress().level().id(), won.progress().level().difficulty()));
  EXPECT_SAME(move.outcome(), won.outcome());
  EXPECT_SAME(move.move(), winning);

  const std::string behind = cursor;
  miss_times("kim", 2);
  ok(play(server.token("amy"), winning));
  EXPECT_THAT(new_turns(), ElementsAre(1, 2, 4));
  server.options().service.keep_moves_days = 1;
  server.restart();
  server.clock().advance(48h);
  wait_until([&] { return query("SELECT count(*) FROM moves") == "2"; });
  EXPECT_THAT(new_turns(), ElementsAre());
  EXPECT_EQ(refusal(page_after(behind)), "CODE_OUT_OF_RANGE CURSOR_EXPIRED after");
  EXPECT_EQ(ok(page_after(behind, true)).moves_size(), 1);
  // An export that begins now has lost nothing, wherever it stops.
  cursor = ok(page_after("")).moves(0).cursor();
  EXPECT_THAT(new_turns(), ElementsAre(4));

  for (const std::string& wrong :
       {std::string("12"), behind + " ", "-" + behind, behind.substr(0, 15)})
    EXPECT_EQ(refusal(page_after(wrong)), invalid("after")) << wrong;
}

using MoveExportOnPostgres = MoveExport;
INSTANTIATE_TEST_SUITE_P(On, MoveExportOnPostgres, testing::Values(StoreKind::kPostgres),
                         testing::PrintToStringParamName());

TEST_P(MoveExportOnPostgres, NeverOvertakesACommitThatFinishesLate) {
  miss_times("amy", 1);
  // As another replica's group is, between its writes and its commit.
  store::postgres::PgConnection slow(postgres->url(), [](auto) { return true; });
  const auto begin_move = [&](int turn) {
    slow.run("BEGIN");
    slow.run(R"(
        INSERT INTO moves (player, game, mode, turn, level, tries, move, outcome, time)
        SELECT 7, game, mode, ?1, level, tries, move, outcome, time FROM moves LIMIT 1)",
             turn);
  };
  begin_move(100);
  miss_times("amy", 2);
  EXPECT_THAT(new_turns(), ElementsAre(1));
  EXPECT_TRUE(ok(page_after(cursor)).held_back());
  slow.run("COMMIT");
  EXPECT_THAT(new_turns(), ElementsAre(100, 2, 3));

  // Neither a number that is never used nor a long transaction on another table holds it up.
  begin_move(101);
  miss_times("amy", 1);
  slow.run("ROLLBACK");
  slow.run_script("BEGIN; CREATE TABLE other AS SELECT * FROM moves");
  EXPECT_THAT(new_turns(), ElementsAre(4));
}

using MoveExportOnSqlite = MoveExport;
INSTANTIATE_TEST_SUITE_P(On, MoveExportOnSqlite, testing::Values(StoreKind::kSqlite),
                         testing::PrintToStringParamName());

TEST_P(MoveExportOnSqlite, ACursorFromAfterARestoredBackupIsRefused) {
  const std::string file = database_file(server);
  miss_times("amy", 1);
  catch_up();
  const std::string before = cursor;
  server.restart([&] { std::filesystem::copy(file, files / "backup"); });
  miss_times("amy", 1);
  catch_up();
  server.restart([&] { std::filesystem::rename(files / "backup", file); });
  server.clock().advance(1min);
  for (int moves = 0; moves < 3; ++moves, miss_times("amy", 1))
    EXPECT_EQ(refusal(page_after(cursor)), "CODE_OUT_OF_RANGE CURSOR_UNKNOWN after");
  cursor = before;
  EXPECT_THAT(new_turns(), ElementsAre(2, 3, 4));
}

TEST_P(MoveExportOnPostgres, TheManualsQueryGivesFirstTryWins) {
  ok(play(server.token("amy"), winning));
  miss_times("zed", 1);
  ok(play(server.token("zed"), winning));
  ok(play(server.token("kim"), skip()));
  std::string lines;
  for (const v1::ExportedMove& move : catch_up()) lines += wire::to_json(move) + "\n";
  const std::string manual = contents_of("docs/data.md");
  const std::size_t start = manual.find("```sql\n") + 7;
  std::string script = manual.substr(start, manual.find("```", start) - start);
  script.replace(script.find("'moves.jsonl'"), 13, "pstdin");
  const Exit exit = Process({"psql", "-qAt", "-v", "ON_ERROR_STOP=1", "-f",
                             files.write("query.sql", script), postgres->url()},
                            lines, {path_variable()})
                        .wait();
  const v1::Level level = server.catalogue(v1::GAME_BIRDS).at(0);
  EXPECT_EQ(exit.err + exit.out,
            "birds|" + std::to_string(level.difficulty() / 100 * 100) + "|2|0.50\n");
}

}  // namespace
}  // namespace stonecutter::test
