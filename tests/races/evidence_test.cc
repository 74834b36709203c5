#include "evidence/receipt.h"
#include "races/racing.h"

namespace stonecutter::test {
namespace {

// Line 0 is the header, and lines 1 to 3 are amy's, zed's and idle's entries.
class RaceEvidence : public Racing {
 protected:
  RaceEvidence() : race(match({"amy", "zed", "idle"})) {
    pass_countdown();
    play("amy", miss(game));
    win("amy", 2);
    server.clock().advance(30s);
    win("zed", 2);
    server.clock().advance(5min);
  }

  std::string problem_after(const std::function<void(Lines&)>& change) {
    return verified(changed(ok(exported(board_of(race))), change, true)).problem;
  }

  v1::Race race;
};
INSTANTIATE_TEST_SUITE_P(Over, RaceEvidence, testing::Values(Protocol::kHttp),
                         testing::PrintToStringParamName());

TEST_P(RaceEvidence, ARaceAndTheRatingBoardVerifyOffline) {
  for (const std::string& board : {board_of(race), std::string("birds.rating")}) {
    const evidence::ExportReport report = verified(ok(exported(board)));
    EXPECT_EQ(std::tuple(report.problem, report.board, report.entries, report.moves),
              std::tuple("", board, 3, 5));
  }
  for (const char* name : {"zed", "idle"}) {
    EXPECT_THAT(verified(ok(exported(board_of(race))), latest_run(name).receipt()).about_receipt,
                testing::HasSubstr("place " + std::to_string(latest_run(name).place())));
  }
  v1::GetReplayRequest request;
  request.set_run_id(latest_run("amy").id());
  EXPECT_EQ(ok(visitor().get_replay(request)).moves_size(), 3);
  EXPECT_EQ(refusal(entries(board_of(race))), invalid("board"));
  EXPECT_EQ(refusal(exported("shapes.race." + race.id())), "CODE_NOT_FOUND NOT_FOUND board");
}

TEST_P(RaceEvidence, AResultThatTheMovesDoNotGiveIsCaughtEvenIfSigned) {
  using testing::HasSubstr;
  const auto racer = [](Lines& lines, int index) -> auto& {
    return lines[0]["header"]["race"]["racers"][static_cast<std::size_t>(index)];
  };
  EXPECT_EQ(problem_after([](Lines&) {}), "");
  EXPECT_THAT(problem_after([&](Lines& lines) { racer(lines, 1)["place"] = 1; }),
              HasSubstr("places do not follow"));
  EXPECT_THAT(problem_after([&](Lines& lines) { racer(lines, 0)["levelsBeaten"] = 3; }),
              HasSubstr("beat 2 levels"));
  EXPECT_THAT(problem_after([&](Lines& lines) {
                racer(lines, 0)["lastWinTime"] = lines[1]["entry"]["entry"]["reachTime"] =
                    lines[1]["entry"]["moves"][2]["time"];
              }),
              HasSubstr("not timed as the rules"));
  EXPECT_THAT(
      problem_after([](Lines& lines) { lines[0]["header"]["race"]["levelIds"][1] = "other"; }),
      HasSubstr("not the race's next"));
  EXPECT_THAT(problem_after([](Lines& lines) {
                lines[0]["header"]["race"]["startTime"] = "2027-01-15T08:01:00Z";
              }),
              HasSubstr("within the race's time"));
  EXPECT_THAT(problem_after([&](Lines& lines) {
                auto& ids = lines[4]["playerIds"]["ids"];
                ids.erase(std::find(ids.begin(), ids.end(), racer(lines, 2)["playerId"]));
                lines.erase(lines.begin() + 3);
              }),
              HasSubstr("neither an entry nor an omission"));
}

TEST_P(RaceEvidence, AnOperatorSeesTheReplayOfAVoidedRun) {
  const std::string run = latest_run("amy").id();
  EXPECT_EQ(moderate<v1::VoidRunRequest>("VoidRun", "runId", run), "ok");
  const std::string json = R"({"runId": ")" + run + "\"}";
  EXPECT_EQ(refusal(visitor().get_replay(parse<v1::GetReplayRequest>(json))),
            "CODE_NOT_FOUND NOT_FOUND runId");
  EXPECT_EQ(ok(server.admin<v1::AdminServiceGetReplayResponse>(
                   "GetReplay", parse<v1::AdminServiceGetReplayRequest>(json)))
                .page()
                .moves_size(),
            3);
}

}  // namespace
}  // namespace stonecutter::test
