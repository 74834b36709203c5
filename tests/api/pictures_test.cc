// Pictures of the built-in games' levels, and one level as an operator sees it.
#include "stonecutter/v1/level_service.pb.h"
#include "support/contest.h"
#include "support/threads.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

class Pictures : public Contest {
 protected:
  [[nodiscard]] Result<std::string> drawn(const std::string& id,
                                          const v1::Move* move = nullptr) const {
    v1::DrawLevelRequest request;
    request.set_id(id);
    if (move != nullptr) *request.mutable_move() = *move;
    return visitor().draw_level(request);
  }
  [[nodiscard]] Result<std::string> drawn_for_operator(const std::string& id,
                                                       const std::string& json = "{}") const {
    auto request = parse<v1::AdminServiceDrawLevelRequest>(json);
    request.set_id(id);
    return server.admin<v1::AdminServiceDrawLevelResponse>("DrawLevel", request, GetParam())
        .map([](const auto& reply) { return reply.svg(); });
  }
  [[nodiscard]] Result<v1::AdminServiceGetLevelResponse> got(const std::string& id) const {
    v1::AdminServiceGetLevelRequest request;
    request.set_id(id);
    return server.admin<v1::AdminServiceGetLevelResponse>("GetLevel", request, GetParam());
  }
  // Latest first.
  [[nodiscard]] std::vector<std::string> looks_logged() const {
    std::vector<std::string> looks;
    const auto log = ok(
        server.admin<v1::ListAuditEventsResponse>("ListAuditEvents", v1::ListAuditEventsRequest()));
    for (const v1::AuditEvent& event : log.events()) {
      if (event.action() != "ImportLevels") looks.push_back(event.action() + ": " + event.detail());
    }
    return looks;
  }
};
RUN_OVER_BOTH_PROTOCOLS(Pictures);

TEST_P(Pictures, ShowATryOnlyIfItIsGivenOrAnOperatorAsksForTheSolution) {
  for (const v1::Game own : {v1::GAME_BIRDS, v1::GAME_SHAPES}) {
    const v1::Level level = server.catalogue(own).at(0);
    const std::string bare = ok(drawn(level.id()));
    const std::string solved = ok(drawn(level.id(), &level.solution()));
    EXPECT_THAT(bare,
                testing::AllOf(testing::StartsWith("<svg xmlns="), testing::EndsWith("</svg>\n")));
    const char* caption = own == v1::GAME_BIRDS ? "release at tick" : "difference";
    EXPECT_THAT(bare, testing::Not(HasSubstr(caption)));
    EXPECT_THAT(solved, HasSubstr(caption));
    EXPECT_EQ(ok(drawn_for_operator(level.id())), bare);
    EXPECT_EQ(ok(drawn_for_operator(level.id(), R"({"withSolution": true})")), solved);
    EXPECT_FALSE(ok(got(level.id())).secret());
  }
  EXPECT_THAT(looks_logged(), testing::IsEmpty());
}

TEST_P(Pictures, ABadIdOrMoveIsNamed) {
  const std::string id = server.catalogue(v1::GAME_BIRDS).at(0).id();
  EXPECT_EQ(refusal(drawn("")), invalid("id"));
  EXPECT_EQ(refusal(drawn("none")), "CODE_NOT_FOUND NOT_FOUND id");
  EXPECT_EQ(refusal(got("none")), "CODE_NOT_FOUND NOT_FOUND id");
  for (const v1::Move& move :
       {robot(), v1::Move(), miss(v1::GAME_SHAPES), parse<v1::Move>(R"({"shot": {"vx": 99999}})")})
    EXPECT_THAT(refusal(drawn(id, &move)), testing::StartsWith(invalid("move")));
  EXPECT_EQ(refusal(drawn_for_operator(id, R"({"withSolution": true, "move": {"shot": {}}})")),
            invalid("withSolution"));
}

TEST_P(Pictures, OfASecretLevelAreForOperatorsAndLoggedOnceAnHour) {
  auto import = parse<v1::ImportLevelsRequest>(R"({"reserve": true})");
  *import.add_levels() = easy_level(v1::GAME_BIRDS, 7);
  const std::string id =
      ok(server.admin<v1::ImportLevelsResponse>("ImportLevels", import)).results(0).id();
  EXPECT_EQ(refusal(drawn(id)), "CODE_NOT_FOUND NOT_FOUND id");
  EXPECT_THAT(all_at_once(8, [&](int) { return refusal(drawn_for_operator(id)); }),
              testing::Each("ok"));

  const auto shown = ok(got(id));
  EXPECT_SAME(shown.level().solution(), server.win(shown.level()));
  EXPECT_EQ(std::tuple(shown.secret(), shown.stats().id(), shown.stats().use()),
            std::tuple(true, id, v1::LEVEL_USE_RESERVED));
  server.clock().advance(1h - 1ms);
  ok(got(id));
  EXPECT_THAT(looks_logged(),
              ElementsAre("GetLevel: secret levels of birds", "DrawLevel: secret levels of birds"));
  server.clock().advance(1ms);
  ok(got(id));
  EXPECT_EQ(looks_logged().size(), 3);
}

}  // namespace
}  // namespace stonecutter::test
