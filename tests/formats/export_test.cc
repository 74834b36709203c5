// A released verifier refuses a member that it does not know, so format 1 can never gain one.
#include <set>

#include <nlohmann/json.hpp>

#include "support/process.h"
#include "support/test_server.h"

namespace stonecutter::test {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kRace = "birds.race.4e4e8d66573af22f";

// Each form of object that release 1 wrote of this data: what it is called, and its members.
constexpr const char* kReleasedObjects = R"(
a: x y
b: x y
birds: birds
birds: x y speed left right
board: name game mode final
board: name game mode final startTime endTime
cuts: lines rotation scale
entry: entry startTries moves levels chain
entry: rank playerId displayName score runId reachTime
goal: x y
header: formatVersion rulesVersion issuer board levelIds asOf
header: formatVersion rulesVersion issuer board levelIds race asOf
hits: bird tick
level: id rulesVersion difficulty grade birds
level: id rulesVersion difficulty grade shapes
line: entry
line: header
line: level
line: omission
line: playerIds
line: signature
lines: a b
move: cuts
move: shot
moves: turn levelId move outcome time runId
newRating: rating deviation volatility races
omission: runId reason
outcome: won points hits difference perfect piece
piece: x y
playerIds: ids
race: id code game state rated hostId size racers fromCatalogue levelIds lastEvent createTime startTime endTime
racers: playerId displayName place levelsBeaten misses left runId rating newRating
racers: playerId displayName place levelsBeaten misses left runId rating newRating lastWinTime
rating: rating deviation volatility races
shapes: start goal par rotate scale
shot: releaseTick vx vy
start: x y
)";

void note_objects(const std::string& name, const Json& value, std::set<std::string>& objects) {
  if (!value.is_structured()) return;
  std::string members = name + ":";
  for (const auto& member : value.items()) {
    members += " " + member.key();
    note_objects(value.is_object() ? member.key() : name, member.value(), objects);
  }
  if (value.is_object()) objects.insert(members);
}

class ExportFormat1 : public testing::Test {
 protected:
  ExportFormat1() {
    server.restart([&] {
      const std::string data = server.folder() / "data";
      std::filesystem::remove_all(data);
      const Exit exit = stonecutter({"restore", "tests/formats/1/data.backup", "--data-dir", data});
      EXPECT_EQ(exit.status, 0) << exit.err;
    });
    // To the moment at which it was recorded.
    server.clock().advance(std::chrono::seconds(5));
  }

  [[nodiscard]] std::string exported(const std::string& board) const {
    std::string file;
    ok(server.visitor(Protocol::kHttp).export_board(board, [&](std::string_view part) {
      file += part;
    }));
    return file;
  }

  TestServer server;
};

TEST_F(ExportFormat1, TheRecordedBoardComesOutByteForByte) {
  EXPECT_EQ(exported(kRace), contents_of("tests/formats/1/board.jsonl"));
}

TEST_F(ExportFormat1, EveryKindOfBoardHasExactlyTheReleasedMembers) {
  // A day's board is secret until the day has ended.
  server.clock().advance(std::chrono::days(1));
  std::set<std::string> objects;
  for (const char* board :
       {"birds.all-time", "shapes.all-time", "birds.weekly.2027-W02", "shapes.weekly.2027-W02",
        "birds.daily.2027-01-15", "birds.rating", kRace}) {
    const std::string file = exported(board);
    EXPECT_THAT(file, testing::HasSubstr(R"({"entry":)")) << board;
    for (const std::string& line : lines_of(file)) note_objects("line", Json::parse(line), objects);
  }
  std::string listed = "\n";
  for (const std::string& object : objects) listed += object + "\n";
  EXPECT_EQ(listed, kReleasedObjects);
}

}  // namespace
}  // namespace stonecutter::test
