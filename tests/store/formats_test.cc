// See tests/formats/README.md.
#include <nlohmann/json.hpp>

#include "store/sqlite/backup.h"
#include "store/sqlite/schema.h"
#include "support/exports.h"
#include "support/process.h"
#include "support/raw_http.h"
#include "support/test_server.h"

namespace stonecutter::test {
namespace {

class StoredFormat : public testing::TestWithParam<std::size_t> {};
INSTANTIATE_TEST_SUITE_P(Schema, StoredFormat,
                         testing::Range<std::size_t>(1, store::sqlite_migrations().size() + 1));

TEST_P(StoredFormat, OpensWholeAndCanBePlayedOn) {
  const std::filesystem::path fixture = "tests/formats/" + std::to_string(GetParam());
  TestServer server([&](cli::ServerOptions& options) {
    store::restore_backup(fixture / "data.backup", options.data_dir);
  });
  server.clock().advance(std::chrono::seconds(5));
  const std::string& url = server.url(Protocol::kHttp);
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
  // Schema 1 had no playlists.
  if (GetParam() > 1) {
    const auto playlist = verify_export(contents_of(fixture / "playlist.jsonl"), keys_at(url));
    EXPECT_EQ(std::tuple(playlist.problem, playlist.entries), std::tuple("", 1));
  }

  Client client = server.player(Protocol::kHttp, "Zoë");
  const v1::Progress before = ok(client.get_current_level(v1::GAME_BIRDS));
  EXPECT_EQ(ok(client.submit_move(v1::GAME_BIRDS, before.turn(), server.win(before.level())))
                .progress()
                .levels_beaten(),
            3);
  std::string file;
  ok(client.export_board("birds.all-time", [&](std::string_view part) { file += part; }));
  const evidence::ExportReport report = verify_export(file, keys_at(url));
  EXPECT_EQ(std::tuple(report.problem, report.entries, report.omissions), std::tuple("", 2, 2));
}

}  // namespace
}  // namespace stonecutter::test
