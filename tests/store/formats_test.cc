// See tests/formats/README.md.
#include <nlohmann/json.hpp>

#include "store/sqlite/backup.h"
#include "store/sqlite/schema.h"
#include "support/exports.h"
#include "support/process.h"
#include "support/programs.h"
#include "support/raw_http.h"
#include "support/sums_game.h"
#include "support/test_server.h"

namespace stonecutter::test {
namespace {

class StoredFormat : public testing::TestWithParam<std::size_t> {
 protected:
  // To the moment at which it was recorded.
  StoredFormat() { server.clock().advance(std::chrono::seconds(5)); }

  // Its problem, if any, and how many entries and omissions it has.
  [[nodiscard]] std::tuple<std::string, int, int> verified(const std::string& file) const {
    const SumsGame sums;
    const evidence::ExportReport report =
        verify_export(file, keys_at(url), {}, {sums.parts().export_reader});
    return {report.problem, report.entries, report.omissions};
  }

  [[nodiscard]] std::string exported(const std::string& board) const {
    return ok(export_text(server.visitor(Protocol::kHttp), board));
  }

  const std::filesystem::path fixture = "tests/formats/" + std::to_string(GetParam());
  const TempFolder programs;
  TestServer server{[this](cli::ServerOptions& options) {
    store::restore_backup(fixture / "data.backup", options.data_dir);
    options.programs.files = {sums_program(programs, "version: 3, can: []")};
  }};
  const std::string url = server.url(Protocol::kHttp);
};
INSTANTIATE_TEST_SUITE_P(Schema, StoredFormat,
                         testing::Range<std::size_t>(1, store::sqlite_migrations().size() + 1));

// Schema 1 had neither playlists nor studios' games.
class StoredFormatFrom2 : public StoredFormat {};
INSTANTIATE_TEST_SUITE_P(Schema, StoredFormatFrom2,
                         testing::Range<std::size_t>(2, store::sqlite_migrations().size() + 1));

TEST_P(StoredFormat, OpensWholeAndCanBePlayedOn) {
  const Words calls = lines_of(contents_of(fixture / "calls.jsonl"));
  ASSERT_FALSE(calls.empty());
  for (const std::string& line : calls) {
    const auto call = nlohmann::json::parse(line);
    const std::string token = call["token"].get<std::string>().empty()
                                  ? server.admin_token()
                                  : call["token"].get<std::string>();
    const auto reply = nlohmann::json::parse(body_of(
        RawHttp(url).send(post(call["method"], call["request"].dump(), bearer(token))).reply()));
    // A later build may say more, and nothing else.
    for (const auto& change : nlohmann::json::diff(call["reply"], reply))
      EXPECT_EQ(change["op"], "add") << call["method"] << change;
  }
  EXPECT_EQ(verify_export(contents_of(fixture / "board.jsonl"), keys_at(url)).problem, "");

  Client client = server.player(Protocol::kHttp, "Zoë");
  const v1::Progress before = ok(client.get_current_level(v1::GAME_BIRDS));
  EXPECT_EQ(ok(client.submit_move(v1::GAME_BIRDS, before.turn(), server.win(before.level())))
                .progress()
                .levels_beaten(),
            3);
  EXPECT_EQ(verified(exported("birds.all-time")), std::tuple("", 2, 2));
}

// A released verifier refuses a member that it does not know, so format 2 can never gain one.
TEST_P(StoredFormatFrom2, ExportsVerifyAndComeOutByteForByte) {
  EXPECT_EQ(keys_at(url), contents_of(fixture / "keys.json"));
  for (const auto& [name, board, entries] :
       {std::tuple("playlist.jsonl", "shapes.playlist.closed", 1),
        std::tuple("studio.jsonl", "sums.all-time", 2),
        std::tuple("studio-playlist.jsonl", "sums.playlist.campaign", 1)}) {
    const std::string recorded = contents_of(fixture / name);
    EXPECT_EQ(verified(recorded), std::tuple("", entries, 0)) << name;
    EXPECT_EQ(exported(board), recorded);
  }
}

TEST_P(StoredFormatFrom2, AStudiosGameAndAPlaylistCanBePlayedOn) {
  Client client = server.player(Protocol::kHttp, "bob");
  const v1::Progress before = ok(client.get_current_level("sums"));
  const v1::Move win = custom_move(SumsGame::solution_of(before.level().custom().text()));
  EXPECT_EQ(ok(client.submit_move("sums", before.turn(), win)).progress().levels_beaten(), 3);
  EXPECT_EQ(verified(exported("sums.all-time")), std::tuple("", 2, 0));

  const v1::Progress last = ok(client.get_current_level("birds", "cup"));
  const auto ended = ok(client.submit_move("birds", last.turn(), server.win(last.level()), "cup"));
  EXPECT_EQ(std::tuple(ended.progress().phase(), ended.progress().levels_beaten()),
            std::tuple(v1::PHASE_FINISHED, 2));
}

}  // namespace
}  // namespace stonecutter::test
