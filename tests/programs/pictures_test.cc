// Pictures that a game's program draws, and what operators see of its health.
#include <future>

#include "programs/studio.h"
#include "service/limits.h"
#include "stonecutter/v1/level_service.pb.h"
#include "support/waiting.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* kDrawingFailed = "CODE_FAILED_PRECONDITION GAME_FAILED";
constexpr const char* kCannotDraw = "CODE_FAILED_PRECONDITION CANNOT_DRAW";

class ProgramPictures : public testing::Test, protected Studio {
 protected:
  ProgramPictures()
      : Studio(Protocol::kHttp, R"(can: ["draw"])"), id(ok(import_sums(12, 1)).results(0).id()) {}

  [[nodiscard]] Result<std::string> drawn(const std::string& attempt = {}) const {
    v1::DrawLevelRequest request;
    request.set_id(id);
    if (!attempt.empty()) *request.mutable_move() = custom_move(attempt);
    return server.visitor(protocol).draw_level(request);
  }
  [[nodiscard]] v1::GameProgram health() const {
    const auto reply = ok(server.admin<v1::ListGameProgramsResponse>(
        "ListGamePrograms", v1::ListGameProgramsRequest()));
    EXPECT_EQ(reply.programs_size(), 1);
    return reply.programs().at(0);
  }

  std::string id;
};

TEST_F(ProgramPictures, AreOfLegalTriesAloneAndAreDrawnOnce) {
  const std::string bare = ok(drawn());
  EXPECT_THAT(bare, StartsWith("<svg>12: ,"));
  EXPECT_THAT(ok(drawn("4 4")), StartsWith("<svg>12: 4 4,"));
  EXPECT_EQ(ok(drawn()), bare);
  EXPECT_EQ(refusal(drawn("ten")), invalid("move.custom.text"));

  deploy(R"(can: ["draw"], neverDraws: "12")");
  EXPECT_EQ(refusal(drawn()), kCannotDraw);
  deploy("");
  EXPECT_EQ(refusal(drawn()), kCannotDraw);
  EXPECT_EQ(drawn().error().message, "the game sums cannot draw levels");
}

TEST_F(ProgramPictures, ThatFailShutTheirAddressOutOfPicturesAndNotOfPlay) {
  deploy(R"(can: ["draw"], flaw: "draw crashes")");
  EXPECT_THAT(drawn().error().message, testing::Not(HasSubstr("TypeError")));
  for (int failures = 1; failures < service::kMostFailuresByAddress; ++failures)
    ASSERT_EQ(refusal(drawn(failures % 2 == 0 ? "crash" : "")), kDrawingFailed);
  const int starts = health().starts();
  EXPECT_EQ(refusal(drawn("4")), "CODE_RESOURCE_EXHAUSTED RATE_LIMITED");
  win("newcomer");
  EXPECT_EQ(std::tuple(health().starts(), health().state()),
            std::tuple(starts, v1::PROGRAM_STATE_ANSWERING));

  v1::AdminServiceDrawLevelRequest request;
  request.set_id(id);
  EXPECT_THAT(server.admin<v1::AdminServiceDrawLevelResponse>("DrawLevel", request).error().message,
              HasSubstr("TypeError"));
}

TEST_F(ProgramPictures, OneThatHangsHoldsUpNoMoveNorImportAndIsGivenUp) {
  const std::string sign = folder / "hanging";
  deploy(R"(can: ["draw"], flaw: "draw hangs", sign: ")" + sign + "\"");
  auto picture = std::async(std::launch::async, [&] { return refusal(drawn()); });
  wait_until([&] { return std::filesystem::exists(sign); });
  win();
  ok(server.visitor(protocol).check_move(progress().level(), custom_move("4")));
  ok(import_sums(13, 1));
  EXPECT_FALSE(health().has_last_failure());
  EXPECT_EQ(picture.get(), kDrawingFailed);
  EXPECT_THAT(health().last_failure().detail(), HasSubstr("did not answer draw within 5 s"));
}

using ProgramHealth = ProgramPictures;

TEST_F(ProgramHealth, CountsItsWorkAndFailuresAndSaysWhenItIsDownOrAbsent) {
  win();
  v1::GameProgram now = health();
  EXPECT_EQ(std::tuple(now.game_name(), now.rules_version(), now.state(), now.tries_judged()),
            std::tuple("sums", 1, v1::PROGRAM_STATE_ANSWERING, 1));
  EXPECT_GE(now.starts(), 2);
  EXPECT_GE(now.processes(), 1);
  EXPECT_FALSE(now.has_last_failure());

  write_program(folder, "sums", "#!/bin/sh\necho 'a bad deploy' >&2\n");
  EXPECT_FALSE(submit("crash"));
  wait_until([&] { return health().state() == v1::PROGRAM_STATE_FAILING; });
  now = health();
  EXPECT_EQ(std::tuple(now.failures(0).cause(), now.failures(0).count()), std::tuple("crash", 1));
  EXPECT_EQ(now.last_failure().cause(), "no_start");
  EXPECT_THAT(now.last_failure().detail(), HasSubstr("a bad deploy"));
  sums_program(folder);
  wait_until([&] { return health().state() == v1::PROGRAM_STATE_ANSWERING; });

  server.restart([&] { server.options().programs.files.clear(); });
  EXPECT_SAME(health(),
              parse<v1::GameProgram>(R"({"gameName": "sums", "state": "PROGRAM_STATE_ABSENT"})"));
  EXPECT_EQ(refusal(drawn()), "CODE_UNAVAILABLE GAME_UNAVAILABLE");
}

}  // namespace
}  // namespace stonecutter::test
